//! What the journal knows of whether a seat is there. The rest of presence is not stored with a game.

use super::Session;
use crate::session::{
    identity::{Caller, UserId},
    journal::{Occupant, Seat},
    time::Millis,
};

#[derive(Clone)]
pub struct Attendee {
    pub seat: Seat,
    pub user: Option<UserId>,
    pub seated_at: Millis,
    /// Their last request that changed the game.
    pub acted_at: Millis,
}

impl Session {
    /// By player. A free seat and a bot's have nobody.
    pub fn attendees(&self) -> Vec<Option<Attendee>> {
        self.game
            .rules()
            .all_players()
            .map(|player| self.attendee_in(self.seat_of(player)))
            .collect()
    }

    pub fn attendee(&self, caller: &Caller) -> Option<Attendee> {
        self.attendee_in(self.seating()?.seats.held_by(caller)?)
    }

    fn attendee_in(&self, seat: Seat) -> Option<Attendee> {
        let &Occupant { ref user, seated_at, acted_at, .. } =
            self.seating()?.seats.occupant(seat)?;
        Some(Attendee { seat, user: user.clone(), seated_at, acted_at })
    }
}
