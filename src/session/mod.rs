//! One game's life, with no I/O. A command is judged and becomes a change. The change and its
//! effects are stored, and only then is it applied.

mod actions;
mod apply;
mod bot;
mod clock;
mod code;
mod command;
mod deadline;
mod decide;
mod effects;
mod id;
mod idempotency;
mod journal;
mod metadata;
mod offers;
mod outage;
mod queue;
mod rematch;
mod seating;
mod seats;
mod secret;
mod settings;
mod swap2;
mod time;
mod user;
mod view;

pub use bot::{BotTask, BotTurn};
pub use clock::TimeControl;
pub use code::JoinCode;
pub use command::{Action, Admission, Command, Expected, Refusal, Ruling};
pub use decide::Decision;
pub use effects::{Announce, Effect, Milestone};
pub use id::GameId;
pub use idempotency::IdempotencyKey;
pub use journal::{Bot, Change, CorruptJournal, Event, GameCreated, Stored, Terms};
pub use metadata::{InvalidMetadata, Metadata};
pub use offers::Proposal;
pub use outage::Outage;
pub use queue::Queue;
pub use secret::{GUEST_TOKEN_START, Hash, Secret};
pub use settings::{Access, BotOptions, GameSettings, SettingsError};
pub use swap2::{Choice, Opening, Step, Swap2};
pub use time::{Millis, now, system_time};
pub use user::{Applicant, Caller, Holder, InvalidName, InvalidUserId, Name, Requester, UserId};
pub use view::{Participant, View};

use self::{
    clock::Clock,
    idempotency::{IdempotencyRecord, IdempotencyRecords},
    journal::StoredStone,
    offers::Offers,
    seating::Seating,
    seats::{Occupant, Seat, SeatSet, Seats},
};
use crate::{
    engine::{Game, Player},
    notation::GameResult,
};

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
    created_at: Millis,
    /// How many stones the creator gave.
    setup: u32,
    /// Those stones, for a rematch. An open game has none, and does not keep them.
    setup_stones: Box<[StoredStone]>,
    /// None where they are empty.
    terms: Option<Box<Terms>>,
    game: Game,
    state: State,
    idempotency: IdempotencyRecords,
}

/// The part of a session that does not grow, and so is cheap to copy.
#[derive(Clone, Debug)]
struct State {
    phase: Phase,
    version: u32,
    /// The last version that was not just time given back.
    acted_version: u32,
    /// The version at which the stones last changed.
    position: u32,
    /// The version at which the game ended for good.
    final_version: Option<u32>,
    changes: u32,
    changed_at: Millis,
    /// When `version` last grew. A change that only stores a key leaves it be.
    updated_at: Millis,
    /// After an outage, nothing runs out before this.
    grace_ends_at: Millis,
    ended_by: Option<Seat>,
    offers: Offers,
    /// None in an open game.
    seating: Option<Box<Seating>>,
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

    pub fn result(&self) -> Option<GameResult> {
        if let Phase::Over(result) = self.state.phase { Some(result) } else { None }
    }

    pub fn is_over(&self) -> bool {
        self.result().is_some()
    }

    /// Whether a stone is what comes next, and not a choice or nothing at all.
    pub fn takes_a_stone(&self) -> bool {
        !self.is_over() && !self.swap2().is_some_and(Swap2::awaits_a_choice)
    }

    /// The player for whom a caller acts.
    pub fn player_for(&self, caller: &Caller) -> Option<Player> {
        Some(self.player_in(self.seating()?.seats.held_by(caller)?))
    }

    /// An estimate of the memory that it takes.
    pub fn bytes(&self) -> usize {
        const TIMER: usize = 512;
        let terms = self.terms.as_ref().map_or(0, |terms| {
            size_of::<Terms>() + TIMER + terms.metadata.as_ref().map_or(0, Metadata::bytes)
        });
        let extras = self.seating().map_or(0, Seating::bytes)
            + self.state.clock.as_ref().map_or(0, |_| TIMER)
            + size_of_val(&*self.setup_stones)
            + terms;
        size_of::<Self>() + extras + self.game.heap_bytes() + self.idempotency.heap_bytes()
    }

    fn seating(&self) -> Option<&Seating> {
        self.state.seating.as_deref()
    }

    fn swap2(&self) -> Option<Swap2> {
        self.seating()?.swap2
    }

    /// Whether it is over, and no undo can reopen it.
    fn is_final(&self) -> bool {
        let is_by_stones = self.game.outcome().is_some();
        self.is_over() && (!is_by_stones || (self.seating().is_some() && self.open_seats() == 0))
    }

    fn free_seats(&self) -> impl Iterator<Item = Seat> {
        self.game.rules().all_players().map(Seat::starting_as).filter(|&seat| {
            self.seating().is_some_and(|seating| seating.seats.occupant(seat).is_none())
                && self.bots_seat() != Some(seat)
        })
    }

    pub fn open_seats(&self) -> usize {
        self.seating().map_or(0, |_| self.free_seats().count())
    }

    /// The colour that a seat plays.
    fn player_in(&self, seat: Seat) -> Player {
        self.swapped(seat.first_colour())
    }

    fn seat_of(&self, player: Player) -> Seat {
        Seat::starting_as(self.swapped(player))
    }

    fn swapped(&self, player: Player) -> Player {
        let is_swapped = self.swap2().is_some_and(|swap2| swap2.is_swapped);
        if is_swapped && player <= Player::SECOND { player.opponent() } else { player }
    }

    /// The seat whose turn it is, or will be once all are seated.
    fn next_seat(&self) -> Option<Seat> {
        let next = self.game.next()?;
        Some(self.swap2().and_then(Swap2::actor).unwrap_or(self.seat_of(next)))
    }

    /// The seat whose turn it is, in a game that is in play.
    fn to_act(&self) -> Option<Seat> {
        self.next_seat().filter(|_| self.state.phase == Phase::InPlay)
    }

    fn clock_at(&self, now: Millis) -> Option<Clock> {
        let mut clock = **self.state.clock.as_ref()?;
        if let Some((seat, flag_at)) = self.running().zip(self.flag_at()) {
            clock.charge(seat, (clock.remaining(seat) - (flag_at - now)).max(0));
        }
        Some(clock)
    }

    /// The seat whose clock runs.
    fn running(&self) -> Option<Seat> {
        self.state.clock.as_ref().filter(|clock| clock.is_started())?;
        self.to_act()
    }
}
