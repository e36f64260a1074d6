//! The real binary, driven over HTTP on loopback.

mod analysis;
mod bodies;
mod bots;
mod browser;
mod clocks;
mod crashes;
mod flags;
mod following;
mod games;
mod harness;
mod limits;
mod manual;
mod offers;
mod records;
mod replicas;
mod retries;
mod seats;
mod spellings;
mod storage;
mod tournament;
mod validate;
mod winner;
mod winning_move;
