//! The small neural network that guesses who stands better, and which moves deserve a look.
//!
//! Each free cell has *features*, from both players' shapes there. Their sum over the board passes
//! through a hidden layer, which gives the evaluation, and a *query* that says which features matter
//! now. A move's *appeal* is how well its cell's features match the query, and a few terms besides.

mod evaluator;
pub mod file;
pub mod parameters;
mod vectors;
mod weights;

pub use evaluator::{Evaluator, MAX_GUESS, SCORE_UNIT};
pub use weights::{UNIT, Weights};

/// How many features a cell has, and how many units the hidden layer has.
pub const WIDTH: usize = 32;
