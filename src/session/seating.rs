//! The state that only a seated game has.

use super::{Change, Event, GameId, Millis, Seat, SeatSet, Seats, Swap2};
use crate::engine::Player;

const MAX_IDLE_REQUESTS: u8 = 50;

#[derive(Clone, Debug)]
pub(super) struct Seating {
    pub seats: Seats,
    /// Those with a move or a choice of their own. No undo takes a seat out again.
    pub moved: SeatSet,
    pub past_first_turn: SeatSet,
    /// These two are put off by the length of an outage.
    pub waiting_since: Millis,
    pub turn_started_at: Millis,
    /// Differs from one turn to the next, even where both start in one millisecond.
    pub turn: u32,
    pub swap2: Option<Swap2>,
    pub rematch: Option<GameId>,
    /// By seat, the requests since the last move or choice.
    idle_requests: [u8; Player::MAX as usize],
}

impl Seating {
    pub fn new(seats: Seats, swap2: Option<Swap2>, at: Millis) -> Self {
        Self {
            seats,
            moved: SeatSet::default(),
            past_first_turn: SeatSet::default(),
            waiting_since: at,
            turn_started_at: at,
            turn: 0,
            swap2,
            rematch: None,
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
        if let Some(Event::Move(_) | Event::Choice(_)) = change.events.first() {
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
