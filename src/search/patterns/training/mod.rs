//! Makes the weights: games against itself, and a fit to them. `examples/train` runs both.

mod fit;
mod model;
mod samples;
mod self_play;

pub use fit::{Losses, fit};
pub use self_play::{Judgement, PlayedGame, opening, self_play};

use super::weights;

/// The file that training starts from, in which every number is 0.
pub fn blank_weights() -> Vec<u8> {
    weights::write(std::iter::repeat_n(0, weights::count()))
}
