//! One game's life as plain code. A command is judged and becomes a change, which is stored
//! and only then applied.

mod apply;
mod clock;
mod command;
mod decide;
mod journal;
mod offers;
mod receipt;
mod seats;
mod secret;
mod view;

use std::time::{SystemTime, UNIX_EPOCH};

pub use clock::TimeControl;
pub use command::{Action, Command, Refusal};
pub use decide::Decision;
pub use journal::{Bot, Change, Damaged, Event, Origin, Stored};
pub use offers::Proposal;
pub use receipt::IdempotencyKey;
pub use seats::{Seat, Seats};
pub use secret::{Hash, Secret};
pub use view::View;

use self::{clock::Clock, offers::Offers, receipt::Receipts};
use crate::{
    engine::{Game, Player},
    notation::GameResult,
};

/// Milliseconds, as a length of time or since the Unix epoch.
pub type Millis = i64;

pub fn now() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Millis)
}

/// The state that a game's origin and its changes add up to.
#[derive(Debug)]
pub struct Session {
    game: Game,
    version: u32,
    changes: u32,
    changed_at: Millis,
    /// An end that no stone made. It cannot be undone.
    ending: Option<GameResult>,
    offers: Offers,
    receipts: Receipts,
    /// None in an open game.
    seats: Option<Box<Seats>>,
    clock: Option<Box<Clock>>,
    bot: Option<Bot>,
}

impl Session {
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// How many changes have been applied, which is the next one's place in the journal.
    pub fn changes(&self) -> u32 {
        self.changes
    }

    pub fn changed_at(&self) -> Millis {
        self.changed_at
    }

    pub fn bot(&self) -> Option<Bot> {
        self.bot
    }

    pub fn result(&self) -> Option<GameResult> {
        self.ending.or(self.game.outcome().map(GameResult::from))
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some() || self.game.outcome().is_some()
    }

    /// The player whose seat this token holds.
    pub fn seat_of(&self, token: Hash) -> Option<Player> {
        self.seats.as_ref()?.held_by(token)
    }

    /// When the running clock reaches zero.
    pub fn flag_at(&self) -> Option<Millis> {
        Some(self.changed_at + self.clock.as_ref()?.remaining[self.running()?.index()])
    }

    /// A time no later than the next flag can fall once `change` is applied, if there is a clock.
    pub fn alarm_after(&self, change: &Change) -> Option<Millis> {
        let clock = self.clock_at(change.at)?;
        let undos = change.events.iter().filter(|event| matches!(event, Event::Undo {})).count();
        Some(
            change.at + clock.remaining[0].min(clock.remaining[1])
                - undos as Millis * clock.control.increment_ms,
        )
    }

    /// An estimate of the memory that it takes.
    pub fn bytes(&self) -> usize {
        // A clock brings a timer with it.
        let extras =
            self.seats.as_ref().map_or(0, |_| 128) + self.clock.as_ref().map_or(0, |_| 512);
        size_of::<Self>() + extras + self.game.heap_bytes() + self.receipts.heap_bytes()
    }

    /// Whether it is over, and no undo can reopen it.
    fn is_final(&self) -> bool {
        self.ending.is_some() || (self.is_over() && self.seats.is_some() && self.open_seats() == 0)
    }

    fn open_seats(&self) -> usize {
        self.seats.as_ref().map_or(0, |seats| seats.free(self.game.rules()).count())
    }

    fn clock_at(&self, now: Millis) -> Option<Clock> {
        let mut clock = **self.clock.as_ref()?;
        if let Some(player) = self.running() {
            clock.charge(player, (now - self.changed_at).max(0));
        }
        Some(clock)
    }

    /// The player whose clock runs.
    fn running(&self) -> Option<Player> {
        self.clock.as_ref().filter(|clock| clock.is_started() && !self.is_over())?;
        self.game.next()
    }
}
