//! What the service knows of its players. On PostgreSQL, the two in a test use different replicas.

mod blocks;
mod challenges;
mod erasure;
mod feed;
mod links;
mod matching;
mod operators;
mod presence;

use serde_json::{Value, json};

use crate::harness::{Client, User};

/// Ada signed in through the first client, and Bo through the second.
fn ada_and_bo([one, two]: &[Client; 2]) -> [User; 2] {
    [User::signed_in(one, "ada"), User::signed_in(two, "bo")]
}

/// The settings of a fast game.
fn fast() -> Value {
    json!({"move_ms": 600_000, "first_move_ms": 600_000})
}

fn path_of(game: &Value) -> String {
    format!("/games/{}", game["id"].as_str().unwrap())
}
