//! What the tables beside the journal are asked, and what they answer.

use crate::session::{GameId, Millis};

/// Where a game stands in a user's list. It never changes, so pages neither skip nor repeat a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub created_at: Millis,
    /// Orders the games of one millisecond.
    pub number: i64,
}

impl Place {
    pub const AFTER_ALL: Self = Self { created_at: Millis::MAX, number: i64::MAX };
}

#[derive(Clone, Copy)]
pub struct Listed {
    pub id: GameId,
    pub place: Place,
}

/// A queue as one user finds it.
pub struct QueueState {
    /// The game on which the user has a claim.
    pub claimed: Option<GameId>,
    /// The game that waits for players.
    pub waiting: Option<GameId>,
    /// In how many queues the user waits.
    pub users_waits: u32,
}
