//! One game's life, with no I/O. A command is judged and becomes a change. The change and its
//! effects are stored, and only then is it applied.

mod apply;
mod clock;
mod command;
mod deadline;
mod decide;
mod effects;
mod idempotency;
mod journal;
mod offers;
mod seats;
mod secret;
mod settings;
mod view;

use std::time::{SystemTime, UNIX_EPOCH};

pub use clock::TimeControl;
pub use command::{Action, Command, Refusal};
pub use decide::Decision;
pub use effects::Effect;
pub use idempotency::IdempotencyKey;
pub use journal::{Bot, Change, CorruptJournal, Event, GameCreated, Stored};
pub use offers::Proposal;
pub use secret::{Hash, Secret};
pub use settings::{Access, BotOptions, GameSettings, SettingsError};
pub use view::View;

use self::{
    clock::Clock,
    idempotency::{IdempotencyRecord, IdempotencyRecords},
    offers::Offers,
    seats::{Occupant, Seat, Seats},
};
use crate::{
    engine::{Game, Player},
    notation::GameResult,
};

/// Milliseconds, as a length of time or since the Unix epoch.
pub type Millis = i64;

pub fn now() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Millis)
}

/// Where a game is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Some seats are free.
    Waiting,
    InPlay,
    Over(GameResult),
}

/// What a game's creation and its changes add up to.
#[derive(Debug)]
pub struct Session {
    game: Game,
    state: State,
    idempotency: IdempotencyRecords,
}

/// The part of a session that does not grow, and so is cheap to copy.
#[derive(Clone, Debug)]
struct State {
    phase: Phase,
    version: u32,
    changes: u32,
    changed_at: Millis,
    offers: Offers,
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
        self.state.version
    }

    /// How many changes have been applied, which is the next one's place in the journal.
    pub fn changes(&self) -> u32 {
        self.state.changes
    }

    pub fn changed_at(&self) -> Millis {
        self.state.changed_at
    }

    pub fn bot(&self) -> Option<Bot> {
        self.state.bot
    }

    pub fn result(&self) -> Option<GameResult> {
        if let Phase::Over(result) = self.state.phase { Some(result) } else { None }
    }

    pub fn is_over(&self) -> bool {
        self.result().is_some()
    }

    /// The player for whom this token acts.
    pub fn player_with(&self, token: Hash) -> Option<Player> {
        Some(self.player_in(self.state.seats.as_ref()?.held_by(token)?))
    }

    /// An estimate of the memory that it takes.
    pub fn bytes(&self) -> usize {
        // A deadline brings a timer with it.
        let extras = self.state.seats.as_ref().map_or(0, |_| 128)
            + self.state.clock.as_ref().map_or(0, |_| 512);
        size_of::<Self>() + extras + self.game.heap_bytes() + self.idempotency.heap_bytes()
    }

    /// Whether it is over, and no undo can reopen it.
    fn is_final(&self) -> bool {
        let is_by_stones = self.game.outcome().is_some();
        self.is_over() && (!is_by_stones || (self.state.seats.is_some() && self.open_seats() == 0))
    }

    fn open_seats(&self) -> usize {
        self.state.seats.as_ref().map_or(0, |seats| seats.free(self.game.rules()).count())
    }

    /// The colour that a seat plays.
    fn player_in(&self, seat: Seat) -> Player {
        seat.first_colour()
    }

    fn seat_of(&self, player: Player) -> Seat {
        Seat::starting_as(player)
    }

    /// The seat whose turn it is, in a game that is in play.
    fn to_act(&self) -> Option<Seat> {
        self.game
            .next()
            .filter(|_| self.state.phase == Phase::InPlay)
            .map(|next| self.seat_of(next))
    }

    fn clock_at(&self, now: Millis) -> Option<Clock> {
        let mut clock = **self.state.clock.as_ref()?;
        if let Some(seat) = self.running() {
            clock.charge(seat, (now - self.state.changed_at).max(0));
        }
        Some(clock)
    }

    /// The seat whose clock runs.
    fn running(&self) -> Option<Seat> {
        self.state.clock.as_ref().filter(|clock| clock.is_started())?;
        self.to_act()
    }
}
