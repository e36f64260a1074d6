//! The referee for k-in-a-row games.
//!
//! [`engine`] is the library: rules, games and verdicts, with no I/O. The rest of the crate is
//! the `inarow` HTTP service, whose interface is its routes and flags.

pub mod engine;

mod cli;
mod games;
mod http;
mod notation;
mod session;
mod store;

#[doc(hidden)]
pub use cli::run;
