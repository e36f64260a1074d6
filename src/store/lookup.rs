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
    /// The time of the user's fifth-latest abort or their address's thirtieth-latest, whichever is later.
    pub nth_abort_at: Option<Millis>,
}

impl QueueState {
    pub(super) const USERS_ABORTS: u32 = 5;
    pub(super) const ADDRESS_ABORTS: u32 = 30;
}

/// A stretch of time in which some server's heartbeat went on.
#[derive(Clone, Copy)]
pub struct Span {
    pub number: i64,
    pub first_beat: Millis,
    pub last_beat: Millis,
}

pub struct Uptime {
    /// Oldest first.
    pub spans: Vec<Span>,
    /// Whether any game has a deadline.
    pub is_time_running: bool,
}
