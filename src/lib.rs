//! The referee for k-in-a-row games.
//!
//! [`engine`] is the library: rules, games and verdicts, with no I/O. The rest of the crate is
//! the `inarow` HTTP service, whose interface is its routes and flags.

pub mod engine;

mod cli;
mod games;
mod http;
mod notation;
mod search;
mod session;
mod store;

#[doc(hidden)]
pub use cli::run;

/// For this repository's own benchmarks and tools. It may change in any release.
#[doc(hidden)]
pub mod unstable {
    pub use crate::search::{Searcher, opening_book};
}
