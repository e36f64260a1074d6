//! What a client asks of a game, and why it may be refused.

use super::IdempotencyKey;
use crate::{
    engine::{Choice, MoveError, OpeningError, Player, Point},
    session::identity::{Applicant, Caller, GameId, Hash, Requester},
    session::time::Millis,
};

#[derive(Clone, Debug)]
pub struct Command {
    pub action: Action,
    pub caller: Caller,
    pub requester: Requester,
    /// The player that the sender names.
    pub player: Option<Player>,
    pub expected: Expected,
    pub key: Option<IdempotencyKey>,
}

impl Command {
    pub fn adjudicate(ruling: Ruling, expected: Expected) -> Self {
        Self {
            action: Action::Adjudicate(ruling),
            caller: Caller::default(),
            requester: Requester::Nobody,
            player: None,
            expected,
            key: None,
        }
    }

    pub fn join(admission: Admission, applicant: Applicant, expected: Expected) -> Self {
        let caller = applicant.holder.clone().into();
        Self {
            action: Action::Join(admission, applicant),
            caller,
            requester: Requester::Nobody,
            player: None,
            expected,
            key: None,
        }
    }
}

/// The state that the sender expects the game to be in.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub version: Option<u64>,
    pub position: Option<u64>,
    /// The versions in `If-Match`, of which one must be the game's.
    pub tagged: Option<Vec<u64>>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Move {
        row: Option<i64>,
        col: i64,
    },
    Pass,
    Choose(Choice),
    /// How many fifth moves will be offered.
    Declare(u64),
    OfferFifths(Vec<Point>),
    Undo {
        accept: bool,
    },
    Draw {
        accept: bool,
    },
    Resign,
    Abort,
    /// Takes a game from an opponent who has not been connected since this time.
    Claim {
        gone_since: Option<Millis>,
    },
    /// `next` is the id for the new game, should this offer be the last.
    Rematch {
        accept: bool,
        next: GameId,
    },
    Join(Admission, Applicant),
    /// Only the operator may ask for this, and the route checks that.
    Adjudicate(Ruling),
}

#[derive(Clone, Copy, Debug)]
pub enum Ruling {
    Winner(Player),
    Draw,
    Abort,
}

impl Action {
    /// Whether it can do nothing but end the game, and so is taken even when there is no room for more.
    pub fn only_ends(&self) -> bool {
        matches!(self, Self::Resign | Self::Abort | Self::Claim { .. } | Self::Adjudicate(_))
    }
}

/// What lets someone take a seat.
#[derive(Clone, Copy, Debug)]
pub enum Admission {
    Invite(Hash),
    /// A join code, which the store has found to be this game's.
    Code,
    /// A place in this game's queue. The random number picks the seat.
    Queue(u32),
    /// Being the user that the game challenges.
    Challenge,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Refusal {
    #[error(
        "this game has seats; send your seat's token, or its user's, as `Authorization: Bearer TOKEN`"
    )]
    Unauthorized,
    #[error("you cannot act for that player; leave `player` out")]
    NotYourSeat,
    #[error("that is not this game's invite; ask its creator for the right one")]
    InvalidInvite,
    #[error("the body needs the field `invite`")]
    InviteNeeded,
    #[error("this challenge is for another user; send their credential")]
    NotYourChallenge,
    #[error(
        "a claim needs a fast game of two that is not official and in which both have moved, on the turn of an opponent who has been gone for 30 seconds"
    )]
    CannotClaim,
    #[error("every seat is taken; you can still watch")]
    GameFull,
    #[error("play starts when every seat is taken; send the invite to the others")]
    WaitingForPlayers,
    #[error("a game whose seats have all been taken cannot be deleted; resign if it is not over")]
    GameInPlay,
    #[error("everyone has moved, so the game cannot be aborted; resign, or offer a draw")]
    TooLateToAbort,
    #[error("a rematch follows a finished game; finish this one first")]
    TooEarlyForRematch,
    #[error("this is only for a game with seats; create one with `\"access\": \"seats\"`")]
    NeedsSeats,
    #[error(
        "an official game that has started has no abort, undo or rematch; play on, resign, or offer a draw"
    )]
    OfficialGame,
    #[error("an open game can be resigned only with two players; offer a draw")]
    ResignationNeedsTwo,
    #[error("your seat has made or declined 50 offers since the last move; wait for the next")]
    TooManyOffers,
    #[error(
        "this Idempotency-Key was accepted with another request; use a new key for each action"
    )]
    KeyReused,
    #[error("the game has changed since that version; fetch it again before you act")]
    StaleVersion,
    #[error("the game is not at the version in If-Match; fetch it again before you act")]
    PreconditionFailed,
    #[error("there is no move of yours that can be taken back; make one first")]
    NothingToUndo,
    #[error("a game holds up to 2,000,000 changes; start a new one")]
    MoveLimit,
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error(transparent)]
    Opening(#[from] OpeningError),
}
