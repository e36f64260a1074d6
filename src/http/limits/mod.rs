//! The shares of memory, cores and requests that clients may use.

mod guesses;
mod memory;
mod rate;
mod workers;

pub use guesses::Guesses;
pub use memory::{MemoryBudget, MemoryPermit, UNCOUNTED_BYTES};
pub use rate::RateLimiter;
pub use workers::{Work, Workers};
