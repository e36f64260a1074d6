//! The state that only a seated game has.

use crate::{
    engine::{Opening, Player},
    session::{
        identity::GameId,
        journal::{Change, Event, Seat, Seats},
        time::Millis,
    },
};

const MAX_IDLE_REQUESTS: u8 = 50;

#[derive(Clone, Debug)]
pub struct Seating {
    pub seats: Seats,
    /// The seats that have moved or chosen. An undo does not remove one.
    pub moved: SeatSet,
    pub past_first_turn: SeatSet,
    /// An outage moves both of these times forward by its length.
    pub waiting_since: Millis,
    pub turn_started_at: Millis,
    /// Differs from one turn to the next, even where both start in one millisecond.
    pub turn: u32,
    pub opening: Option<Opening>,
    pub rematch: Option<GameId>,
    pub moved_to: Option<GameId>,
    /// By seat, the requests since the last move or choice.
    idle_requests: [u8; Player::MAX as usize],
}

impl Seating {
    pub fn new(mut seats: Seats, opening: Option<Opening>, at: Millis) -> Self {
        seats.taken.iter_mut().for_each(|occupant| occupant.seated_at = at);
        Self {
            seats,
            moved: SeatSet::default(),
            past_first_turn: SeatSet::default(),
            waiting_since: at,
            turn_started_at: at,
            turn: 0,
            opening,
            rematch: None,
            moved_to: None,
            idle_requests: Default::default(),
        }
    }

    pub fn start_turn(&mut self, at: Millis) {
        self.turn += 1;
        self.turn_started_at = at;
    }

    pub fn have_all_moved(&self) -> bool {
        self.seats.taken.iter().all(|occupant| self.moved.contains(occupant.seat))
    }

    /// Without this limit, one seat could use up the game's changes and so stop the others from moving.
    pub fn may_idle(&self, seat: Seat) -> bool {
        self.idle_requests[seat.index()] < MAX_IDLE_REQUESTS
    }

    pub fn count_request(&mut self, seat: Seat, change: &Change) {
        self.seats
            .occupant_mut(seat)
            .into_iter()
            .for_each(|occupant| occupant.acted_at = change.at);
        if change.events.first().is_some_and(Event::takes_a_turn) {
            self.moved.insert(seat);
            self.idle_requests = Default::default();
        } else {
            let count = &mut self.idle_requests[seat.index()];
            *count = count.saturating_add(1);
        }
    }

    /// An estimate, which allows for each user's place in the lists of the `memory` store.
    pub fn bytes(&self) -> usize {
        let users = self.seats.taken.iter().filter(|occupant| occupant.user.is_some()).count();
        size_of::<Self>() + 128 * self.seats.taken.len() + 320 * users
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SeatSet(u16);

impl SeatSet {
    pub fn contains(self, seat: Seat) -> bool {
        self.0 & (1 << seat.index()) != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn insert(&mut self, seat: Seat) {
        self.0 |= 1 << seat.index();
    }

    pub fn keep_only(&mut self, seat: Seat) {
        self.0 &= 1 << seat.index();
    }
}
