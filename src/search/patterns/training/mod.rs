//! Makes the weights: games against itself, and a fit to them. `examples/train.rs` runs both.

mod fit;
mod model;
mod samples;
mod self_play;

pub use fit::{Losses, fit};
pub use self_play::{Judgement, PlayedGame, opening, self_play};
