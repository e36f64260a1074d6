//! Who wants a draw, an undo or a rematch.

use super::SeatSet;
use crate::session::journal::{Proposal, Seat};

#[derive(Clone, Copy, Debug, Default)]
pub struct Offers {
    /// By proposal.
    wanted_by: [SeatSet; 3],
    first_to_ask_undo: Option<Seat>,
}

impl Offers {
    pub fn of(self, proposal: Proposal) -> SeatSet {
        self.wanted_by[proposal as usize]
    }

    pub fn first_to_ask_undo(self) -> Option<Seat> {
        self.first_to_ask_undo
    }

    pub fn add(&mut self, proposal: Proposal, seat: Seat) {
        self.wanted_by[proposal as usize].insert(seat);
        if proposal == Proposal::Undo {
            self.first_to_ask_undo.get_or_insert(seat);
        }
    }

    pub fn clear(&mut self, proposal: Proposal) {
        self.wanted_by[proposal as usize] = SeatSet::default();
        if proposal == Proposal::Undo {
            self.first_to_ask_undo = None;
        }
    }

    /// A move declines every offer, except the mover's own offer of a draw.
    pub fn after_move(&mut self, mover: Seat) {
        self.clear(Proposal::Undo);
        self.wanted_by[Proposal::Draw as usize].keep_only(mover);
    }
}
