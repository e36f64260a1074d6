//! The shares of memory, cores and requests that clients may use.

mod guesses;
mod rate;
mod transit;
mod workers;

pub use guesses::Guesses;
pub use rate::RateLimiter;
pub use transit::{BLOCK, Hold, SMALL_BYTES, Transit};
pub use workers::Workers;
