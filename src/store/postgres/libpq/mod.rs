//! Connecting as libpq does. The driver knows only some of its parameters, and none of its files.

mod conninfo;
mod passfile;
mod servers;
mod tls;
mod verifier;

pub use servers::Servers;
