//! Who wants a draw or an undo.

use serde::{Deserialize, Serialize};

use super::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    Draw,
    Undo,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Offers {
    /// For each proposal, one bit a seat.
    wanted_by: [u16; 2],
    first_to_ask_undo: Option<Seat>,
}

impl Offers {
    pub fn has(self, proposal: Proposal, seat: Seat) -> bool {
        self.wanted_by[proposal as usize] & (1 << seat.index()) != 0
    }

    pub(super) fn count(self, proposal: Proposal) -> u32 {
        self.wanted_by[proposal as usize].count_ones()
    }

    pub(super) fn first_to_ask_undo(self) -> Option<Seat> {
        self.first_to_ask_undo
    }

    pub(super) fn add(&mut self, proposal: Proposal, seat: Seat) {
        self.wanted_by[proposal as usize] |= 1 << seat.index();
        if proposal == Proposal::Undo {
            self.first_to_ask_undo.get_or_insert(seat);
        }
    }

    pub(super) fn clear(&mut self, proposal: Proposal) {
        self.wanted_by[proposal as usize] = 0;
        if proposal == Proposal::Undo {
            self.first_to_ask_undo = None;
        }
    }

    /// A move declines every offer but the mover's own of a draw.
    pub(super) fn after_move(&mut self, mover: Seat) {
        self.clear(Proposal::Undo);
        self.wanted_by[Proposal::Draw as usize] &= 1 << mover.index();
    }
}
