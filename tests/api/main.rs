//! The real binary, driven over HTTP on loopback.

mod bodies;
mod crashes;
mod flags;
mod games;
mod harness;
mod limits;
mod manual;
mod replicas;
mod retries;
mod storage;
mod validate;
mod winner;
mod winning_move;
