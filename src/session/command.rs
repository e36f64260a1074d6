//! What a client asks of a game, and why it may be refused.

use super::{Hash, IdempotencyKey};
use crate::engine::{MoveError, Player};

#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub action: Action,
    pub token: Option<Hash>,
    /// The player that the sender names.
    pub player: Option<Player>,
    /// The version that the sender has seen.
    pub version: Option<u64>,
    pub key: Option<IdempotencyKey>,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move { row: Option<i64>, col: i64 },
    Undo { accept: bool },
    Draw { accept: bool },
    Resign,
    Join { invite: Hash, token: Hash },
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("this game has seats; send your seat's token as `Authorization: Bearer TOKEN`")]
    Unauthorized,
    #[error("you cannot act for that player; leave `player` out")]
    NotYourSeat,
    #[error("that is not this game's invite; ask its creator for the right one")]
    InvalidInvite,
    #[error("every seat is taken; you can still watch")]
    GameFull,
    #[error("play starts when every seat is taken; send the invite to the others")]
    WaitingForPlayers,
    #[error("a game whose seats have all been taken cannot be deleted; resign if it is not over")]
    GameInPlay,
    #[error("only a game of two players can be resigned; offer a draw")]
    ResignationNeedsTwo,
    #[error("your seat has made or declined 50 offers since the last move; wait for the next")]
    TooManyOffers,
    #[error(
        "this Idempotency-Key was accepted with another request; use a new key for each action"
    )]
    KeyReused,
    #[error("the game has changed since that version; fetch it again before you act")]
    StaleVersion,
    #[error("there is no move of yours to take back; make one first")]
    NothingToUndo,
    #[error("a game holds up to 2,000,000 changes; start a new one")]
    MoveLimit,
    #[error(transparent)]
    Illegal(#[from] MoveError),
}
