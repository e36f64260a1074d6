//! Starts servers and talks to them.

mod client;
mod server;

pub use client::Client;
pub use server::{Server, inarow};
