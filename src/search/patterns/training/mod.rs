//! Makes the weights: games against itself, and a fit to them. `examples/train` runs both.

mod fit;
mod model;
mod samples;
mod self_play;
#[cfg(test)]
mod tests;

pub use fit::{Losses, fit, untrained_weights};
pub use self_play::{Judgement, PlayedGame, opening, self_play};
