//! Victory by continuous fours (VCF): each move threatens a line, so each reply is forced.

use super::{PatternSearch, shapes::Threat};
use crate::search::{budget::OutOfBudget, transpositions::Entry};

impl PatternSearch<'_> {
    /// The mover's cells in such a win, last first, if one needs at most `depth` fours.
    /// With `previous`, only fours in line with that cell are tried, which is quicker but may miss a win.
    pub fn vcf(
        &mut self,
        depth: i32,
        previous: Option<usize>,
        is_thorough: bool,
    ) -> Result<Option<Vec<usize>>, OutOfBudget> {
        let (field, me) = (&self.field, self.field.mover);
        if !field.can_make_a_four(me) || field.count(me.opponent(), Threat::Five) > 1 {
            return Ok(None);
        }
        self.budget.tick()?;
        // These entries share a table with the main search's, under other keys.
        let key = !field.key;
        if depth == 0
            || (is_thorough && self.table.get(key).is_some_and(|failure| failure.depth >= depth))
        {
            return Ok(None);
        }

        let first = self.moves.len();
        let ranked = |cell| {
            Some((field.threat(me, cell) as i32, cell))
                .filter(|&(threat, _)| threat >= Threat::Four as i32)
        };
        match (field.must_block(), previous) {
            (Some(cell), _) => self.moves.extend(ranked(cell)),
            (None, Some(cell)) if field.count(me, Threat::OpenFour) == 0 => {
                self.moves.extend(field.around(cell).filter_map(ranked))
            }
            (None, _) => self.moves.extend(
                field
                    .nearby()
                    .filter(|(_, own, _)| own.threat >= Threat::Four)
                    .filter_map(|(cell, ..)| ranked(cell)),
            ),
        }
        self.moves[first..].sort_unstable_by_key(|&(threat, _)| -threat);

        let mut win = Ok(None);
        for index in first..self.moves.len() {
            win = self.four(self.moves[index].1, depth, is_thorough);
            if !matches!(win, Ok(None)) {
                break;
            }
        }
        self.moves.truncate(first);
        if is_thorough && matches!(win, Ok(None)) {
            self.table.put(key, Entry::new(0, (0, 0), depth, 0));
        }
        win
    }

    fn four(
        &mut self,
        cell: usize,
        depth: i32,
        is_thorough: bool,
    ) -> Result<Option<Vec<usize>>, OutOfBudget> {
        let me = self.field.mover;
        if self.field.is_forbidden(cell) {
            return Ok(None);
        }
        if self.field.threat(me, cell) >= Threat::OpenFour {
            return Ok(Some(vec![cell]));
        }
        self.field.play(cell);
        let rest =
            match self.field.around(cell).find(|&near| self.field.threat(me, near) == Threat::Five)
            {
                Some(block) if self.field.is_forbidden(block) => Ok(Some(Vec::new())),
                Some(block) => {
                    self.field.play(block);
                    let rest = self.vcf(depth - 1, (!is_thorough).then_some(cell), is_thorough);
                    self.field.undo(block);
                    rest
                }
                None => Ok(None),
            };
        self.field.undo(cell);
        Ok(rest?.map(|cells| [cells, vec![cell]].concat()))
    }
}
