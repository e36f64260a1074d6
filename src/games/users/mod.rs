//! What the service knows of its players, across their games.

mod bans;
mod blocks;
pub mod challenges;
pub mod erasure;
pub mod feed;
pub mod links;
pub mod lists;
pub mod presence;
pub mod table;
