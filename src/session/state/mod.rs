//! What a game's journal adds up to.

mod apply;
mod attendance;
mod bot;
mod clock;
mod deadline;
mod keys;
mod offers;
mod outage;
mod score;
mod seating;
mod summary;
mod view;

pub use attendance::Attendee;
pub use bot::BotTurn;
pub use clock::Clock;
pub use keys::IdempotencyRecords;
pub use offers::Offers;
pub use outage::Outage;
pub use score::Score;
pub use seating::{SeatSet, Seating};
pub use summary::{SeatedUser, Summary};
pub use view::{Participant, Source, View};

use crate::{
    engine::{Game, Opening, Player},
    notation::GameResult,
    session::{
        identity::Caller,
        journal::{Bot, Metadata, Seat, StoredPly, Terms},
        time::Millis,
    },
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
    pub(super) created_at: Millis,
    /// How many moves the creator gave.
    pub(super) setup: u32,
    /// Those moves, for a rematch. An open game has none, and does not keep them.
    pub(super) setup_moves: Box<[StoredPly]>,
    /// None where they are empty.
    pub(super) terms: Option<Box<Terms>>,
    pub(super) game: Game,
    pub(super) state: State,
    /// Of the newest moves. Any before them came with the game.
    move_times: Vec<Millis>,
    pub(super) idempotency: IdempotencyRecords,
}

/// The part of a session that does not grow, and so is cheap to copy.
#[derive(Clone, Debug)]
pub struct State {
    pub phase: Phase,
    pub version: u32,
    /// The last version that changed the game itself, and not just its time or who holds a seat.
    pub acted_version: u32,
    /// The version at which the stones last changed.
    pub position: u32,
    /// The version at which the game ended for good.
    pub final_version: Option<u32>,
    pub changes: u32,
    pub changed_at: Millis,
    /// When `version` last grew. A change that only stores a key leaves it be.
    pub updated_at: Millis,
    /// After an outage, nothing runs out before this.
    pub grace_ends_at: Millis,
    pub ended_by: Option<Seat>,
    pub offers: Offers,
    /// None in an open game.
    pub seating: Option<Box<Seating>>,
    pub clock: Option<Box<Clock>>,
    pub bot: Option<Bot>,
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

    pub fn created_at(&self) -> Millis {
        self.created_at
    }

    /// When the move with this index was made.
    pub fn time_of_move(&self, index: usize) -> Millis {
        let place = (index + self.move_times.len()).checked_sub(self.game.ply());
        place.and_then(|place| self.move_times.get(place).copied()).unwrap_or(self.created_at)
    }

    pub fn is_seated(&self) -> bool {
        self.seating().is_some()
    }

    pub fn is_fast(&self) -> bool {
        let clock = self.state.clock.as_ref().map(|clock| clock.control);
        self.terms.as_deref().unwrap_or(&Terms::default()).is_fast(clock)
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

    pub fn is_official(&self) -> bool {
        self.terms.as_ref().is_some_and(|terms| terms.is_official)
    }

    /// Whether it is an official game that has started.
    pub(super) fn is_binding(&self) -> bool {
        self.is_official() && self.open_seats() == 0
    }

    /// The opening, while it has steps left.
    pub fn opening_under_way(&self) -> Option<Opening> {
        self.opening().filter(|opening| opening.due().is_some())
    }

    /// How many of the first stones cannot be taken back.
    pub fn fixed_stones(&self) -> usize {
        let is_setup_fixed = self.terms.as_ref().is_some_and(|terms| terms.is_setup_fixed);
        if is_setup_fixed {
            self.setup as usize
        } else {
            self.opening().map_or(0, |opening| opening.stones())
        }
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
            + size_of_val(&*self.setup_moves)
            + terms;
        size_of::<Self>()
            + size_of::<Millis>() * self.move_times.capacity()
            + extras
            + self.game.heap_bytes()
            + self.idempotency.heap_bytes()
    }

    pub(super) fn seating(&self) -> Option<&Seating> {
        self.state.seating.as_deref()
    }

    pub(super) fn opening(&self) -> Option<Opening> {
        self.seating()?.opening
    }

    /// Whether it is over, and no undo can reopen it.
    pub(super) fn is_final(&self) -> bool {
        let is_by_stones = self.game.outcome().is_some();
        self.is_over() && (!is_by_stones || (self.seating().is_some() && self.open_seats() == 0))
    }

    pub(super) fn free_seats(&self) -> impl Iterator<Item = Seat> {
        self.game.rules().all_players().map(Seat::starting_as).filter(|&seat| {
            self.seating().is_some_and(|seating| seating.seats.occupant(seat).is_none())
                && self.bots_seat() != Some(seat)
        })
    }

    pub fn open_seats(&self) -> usize {
        self.seating().map_or(0, |_| self.free_seats().count())
    }

    /// The colour that a seat plays.
    pub(super) fn player_in(&self, seat: Seat) -> Player {
        self.swapped(seat.first_colour())
    }

    pub(super) fn seat_of(&self, player: Player) -> Seat {
        Seat::starting_as(self.swapped(player))
    }

    pub(super) fn swapped(&self, player: Player) -> Player {
        let is_swapped = self.opening().is_some_and(|opening| opening.is_swapped());
        if is_swapped && player <= Player::SECOND { player.opponent() } else { player }
    }

    /// The seat whose turn it is, or will be once all are seated.
    pub(super) fn next_seat(&self) -> Option<Seat> {
        let next = self.game.next()?;
        Some(self.seat_of(self.opening().and_then(|opening| opening.actor()).unwrap_or(next)))
    }

    /// The seat whose turn it is, in a game that is in play.
    pub(super) fn to_act(&self) -> Option<Seat> {
        self.next_seat().filter(|_| self.state.phase == Phase::InPlay)
    }

    pub(super) fn clock_at(&self, now: Millis) -> Option<Clock> {
        let mut clock = **self.state.clock.as_ref()?;
        if let Some((seat, flag_at)) = self.running().zip(self.flag_at()) {
            clock.charge(seat, (clock.remaining(seat) - (flag_at - now)).max(0));
        }
        Some(clock)
    }

    /// The seat whose clock runs.
    pub(super) fn running(&self) -> Option<Seat> {
        self.state.clock.as_ref().filter(|clock| clock.is_started())?;
        self.to_act()
    }
}
