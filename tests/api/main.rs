//! The real binary, driven over HTTP on loopback.

mod bodies;
mod flags;
mod games;
mod harness;
mod manual;
mod validate;
mod winner;
mod winning_move;
