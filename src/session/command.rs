//! What a client asks of a game, and why it may be refused.

use super::IdempotencyKey;
use crate::engine::{MoveError, Player};

#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub action: Action,
    /// The player that the sender names.
    pub player: Option<Player>,
    /// The version that the sender has seen.
    pub version: Option<u64>,
    pub key: Option<IdempotencyKey>,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move { row: Option<i64>, col: i64 },
    Undo,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Refusal {
    #[error(
        "this Idempotency-Key was accepted with another request; use a new key for each action"
    )]
    KeyReused,
    #[error("the game has changed since that version; fetch it again before you act")]
    StaleVersion,
    #[error("no stone is on the board, so there is nothing to take back")]
    NothingToUndo,
    #[error("a game holds up to 2,000,000 changes; start a new one")]
    MoveLimit,
    #[error(transparent)]
    Illegal(#[from] MoveError),
}
