//! The real binary, driven over HTTP on loopback.

mod access;
mod admin;
mod analysis;
mod bodies;
mod bot_turns;
mod bots;
mod browser;
mod clocks;
mod codes;
mod commands;
mod crashes;
mod crossing;
mod deadlines;
mod fairness;
mod files;
mod flags;
mod following;
mod games;
mod harness;
mod hints;
#[cfg(unix)]
mod hosted_postgres;
mod http;
mod http2;
mod kills;
mod limits;
#[cfg(unix)]
mod litestream;
mod manual;
mod model;
mod offers;
mod official;
#[cfg(unix)]
mod outages;
mod players;
mod proxies;
mod quick_match;
mod ranked;
mod records;
mod rematch;
mod renju_and_caro;
mod replicas;
mod retries;
mod review;
mod seats;
mod setups;
mod sign_in;
mod spellings;
mod storage;
mod swap2;
mod users;
mod validate;
mod variations;
mod webhooks;
mod winner;
mod winning_move;
