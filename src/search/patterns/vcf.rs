//! Victory by continuous fours (VCF): each move threatens a line, so each reply is forced.

use super::{PatternSearch, crossing::Threat, threats::Cells};
use crate::search::{budget::OutOfBudget, transpositions::Topic};

/// How many fours a quick search tries in a row.
const QUICK_FOURS: u32 = 12;

/// Both players' moves, last first. The last is an open four, or a four that may not be blocked.
pub type Fours = Vec<usize>;

#[derive(Clone, Copy)]
enum Scope {
    Thorough,
    /// Only fours that prepare another, each in line with the one before, if there is one.
    Quick(Option<usize>),
}

impl PatternSearch<'_> {
    /// The mover's win by fours, if it is easy to find. The mover must not be able to win at once.
    #[inline]
    pub fn quick_vcf(&mut self) -> Result<Option<Fours>, OutOfBudget> {
        self.vcf(QUICK_FOURS, Scope::Quick(None))
    }

    /// Likewise, trying every four, and short wins before long ones.
    pub fn thorough_vcf(&mut self) -> Result<Option<Fours>, OutOfBudget> {
        let mut wins = [1, 2, 3, 4, 6, 9, 14, 24, 100]
            .into_iter()
            .map(|depth| self.vcf(depth, Scope::Thorough));
        wins.find(|win| !matches!(win, Ok(None))).unwrap_or(Ok(None))
    }

    fn vcf(&mut self, depth: u32, scope: Scope) -> Result<Option<Fours>, OutOfBudget> {
        let (field, me, key) = (&self.field, self.field.mover(), self.field.key());
        let is_thorough = matches!(scope, Scope::Thorough);
        if depth == 0
            || !field.has(me, Threat::Four)
            || is_thorough && self.table.get(Topic::NoForcedWin, key) >= Some(depth.into())
        {
            return Ok(None);
        }
        // Against Black in Renju, any four may be one that cannot be blocked.
        let is_any_useful = is_thorough || field.shapes.win.restricts(me.opponent());
        let least = if is_any_useful { Threat::Four } else { Threat::FourPlus };
        let is = |least| move |&cell: &usize| field.threat(me, cell) >= least;
        let mut fours: Cells = match (field.five(me.opponent()), scope) {
            (Some(five), _) => field.blocks(five).into_iter().filter(is(Threat::Four)).collect(),
            _ if let Some(cell) = field.open_four(me) => return Ok(Some(vec![cell])),
            _ if !field.has(me, least) => return Ok(None),
            (None, Scope::Quick(Some(last))) => field.around(last).filter(is(least)).collect(),
            (None, _) => field.cells_with(me, least).collect(),
        };
        fours.sort_unstable_by_key(|&cell| !field.crossing(me, cell).rank());

        for cell in fours {
            let threat = self.field.threat(me, cell);
            let next = if is_thorough { scope } else { Scope::Quick(Some(cell)) };
            if self.field.is_allowed(me, cell)
                && let Some(mut win) =
                    self.after(cell, |search| search.answer_four(threat, depth, next))?
            {
                win.push(cell);
                return Ok(Some(win));
            }
        }
        if is_thorough {
            self.table.put(Topic::NoForcedWin, key, depth.into(), 0);
        }
        Ok(None)
    }

    /// The rest of the win, after a move that made this threat.
    fn answer_four(
        &mut self,
        threat: Threat,
        depth: u32,
        scope: Scope,
    ) -> Result<Option<Fours>, OutOfBudget> {
        let (field, defender) = (&self.field, self.field.mover());
        let five = field.five(defender.opponent()).filter(|_| !field.has(defender, Threat::Five));
        match five.map(|five| field.blocks(five)).as_deref() {
            Some(_) if threat >= Threat::OpenFour => Ok(Some(Vec::new())),
            Some(&[block]) if field.is_forbidden(defender, block) => Ok(Some(Vec::new())),
            Some(&[block]) => {
                let mut win = self.after(block, |search| search.vcf(depth - 1, scope))?;
                win.iter_mut().for_each(|win| win.push(block));
                Ok(win)
            }
            // A four with two answers is left to the other searches.
            _ => Ok(None),
        }
    }
}
