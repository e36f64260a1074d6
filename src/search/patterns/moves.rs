//! The moves that are worth a look.

use super::{PatternSearch, crossing::Threat};

/// A cell, with its appeal in the high bits so that the better move compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(i32);

impl Candidate {
    const CELL_BITS: u32 = 14;

    #[inline]
    pub fn new(cell: usize, appeal: i32) -> Self {
        Self(appeal << Self::CELL_BITS | cell as i32)
    }

    #[inline]
    pub fn cell(self) -> usize {
        (self.0 & ((1 << Self::CELL_BITS) - 1)) as usize
    }

    #[inline]
    pub fn appeal(self) -> i32 {
        self.0 >> Self::CELL_BITS
    }
}

impl PatternSearch<'_> {
    /// Adds the cells near the stones, or against an open three only those that could meet it.
    /// Some may be forbidden. Neither player may have a five ready.
    #[inline]
    pub fn list_moves(&self, moves: &mut Vec<Candidate>) {
        let (field, me) = (&self.field, self.field.mover());
        let defences = field.defences();
        let appeal = self.evaluator.appeal(field, defences.is_some());
        let mut add = |cell| moves.push(Candidate::new(cell, appeal(cell)));
        match defences {
            Some(defences) => {
                defences
                    .into_iter()
                    .filter(|&cell| field.threat(me, cell) < Threat::Four)
                    .for_each(&mut add);
                field.cells_with(me, Threat::Four).for_each(add);
            }
            None => field.lively_cells().for_each(add),
        }
    }
}
