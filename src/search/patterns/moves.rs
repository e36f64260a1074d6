//! The moves that are worth a look.

use super::{PatternSearch, crossing::Threat};

/// A cell, with its appeal in the high bits so that the better move compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(i32);

impl Candidate {
    const CELL_BITS: u32 = 14;

    #[inline]
    pub fn new(cell: usize, appeal: i32) -> Self {
        Self(appeal.clamp(i16::MIN.into(), i16::MAX.into()) << Self::CELL_BITS | cell as i32)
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
    /// Adds the cells at which either player has at least this threat, or against an open three only those that could meet it.
    /// Some may be forbidden. Neither player may have a five ready.
    pub fn list_moves(&mut self, moves: &mut Vec<Candidate>, least: Threat) {
        let (field, me) = (&self.field, self.field.mover());
        let defences = field.defences();
        let mut add = |cell| moves.push(Candidate::new(cell, 0));
        match &defences {
            Some(defences) => {
                let defences = defences.iter().copied();
                defences.filter(|&cell| field.threat(me, cell) < Threat::Four).for_each(&mut add);
                field.cells_with(me, Threat::Four).for_each(add);
            }
            None => field.lively_cells(least).for_each(add),
        }
        self.evaluator.appraise(field, defences.is_some(), moves);
    }

    /// These moves with their appeals.
    pub fn appraised(
        &mut self,
        cells: impl IntoIterator<Item = usize>,
        is_threatened: bool,
    ) -> Vec<Candidate> {
        let mut moves = Vec::from_iter(cells.into_iter().map(|cell| Candidate::new(cell, 0)));
        self.evaluator.appraise(&self.field, is_threatened, &mut moves);
        moves
    }
}
