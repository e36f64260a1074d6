//! Alpha-beta over the most promising moves near the stones. It leaves moves out, so it proves nothing.

use std::cmp::Reverse;

use super::{PatternSearch, shapes::Threat};
use crate::search::{budget::OutOfBudget, transpositions::Entry};

/// A win scores this, less the plies to it.
pub const WIN: i32 = 30_000;
pub const MAX_GUESS: i32 = 20_000;
/// Depth is spent in fractions of a ply, so that likely moves are followed further.
pub const PLY: i32 = 8;
const MAX_PLIES: i32 = 80;
const MAX_MOVES: usize = 24;
/// How many fours are tried at the horizon.
const HORIZON_FOURS: i32 = 8;

impl PatternSearch<'_> {
    /// Brings the best of `choices` to the front, and gives its score.
    pub fn best_choice(&mut self, choices: &mut [usize], depth: i32) -> Result<i32, OutOfBudget> {
        let mut best = -WIN;
        for index in 0..choices.len() {
            let reduction = if best < -MAX_GUESS { 0 } else { lateness(index) / 2 };
            let score =
                self.score_of(choices[index], depth - PLY, reduction, (best, WIN), index == 0, 0)?;
            if score > best {
                best = score;
                choices[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }

    /// Searches a move narrowly and shallowly first, and in full only if it looks better.
    fn score_of(
        &mut self,
        cell: usize,
        depth: i32,
        reduction: i32,
        (alpha, beta): (i32, i32),
        is_first: bool,
        ply: i32,
    ) -> Result<i32, OutOfBudget> {
        self.field.play(cell);
        let first = self.moves.len();
        let mut search = |depth, beta: i32| {
            let score = self.negamax(depth, (-beta, -alpha), ply + 1);
            self.moves.truncate(first);
            score.map(|score| -score)
        };
        let mut score = search(depth - reduction, if is_first { beta } else { alpha + 1 });
        if !is_first && score.is_ok_and(|score| score > alpha && (reduction > 0 || score < beta)) {
            score = search(depth, beta);
        }
        self.field.undo(cell);
        score
    }

    fn negamax(
        &mut self,
        depth: i32,
        (alpha, beta): (i32, i32),
        ply: i32,
    ) -> Result<i32, OutOfBudget> {
        self.budget.tick()?;
        let (me, other) = (self.field.mover, self.field.mover.opponent());
        if self.field.count(me, Threat::Five) > 0 {
            return Ok(WIN - ply - 1);
        }
        if let Some(cell) = self.field.must_block() {
            let is_lost =
                self.field.count(other, Threat::Five) > 1 || self.field.is_forbidden(cell);
            return if is_lost {
                Ok(ply + 2 - WIN)
            } else {
                self.score_of(cell, depth, 0, (alpha, beta), true, ply)
            };
        }
        if let Some(plies) = self.evident_win() {
            return Ok(WIN - ply - plies);
        }

        let entry = self.table.get(self.field.key);
        if let Some(entry) = entry.filter(|entry| entry.settles((alpha, beta), depth)) {
            return Ok(entry.score);
        }
        let guess =
            (self.field.worth(me) * 5 / 4 - self.field.worth(other)).clamp(-MAX_GUESS, MAX_GUESS);
        let is_threatened = self.field.count(other, Threat::OpenFour) > 0;
        if !is_threatened && beta.abs() < MAX_GUESS && guess - 25 * depth.max(0) >= beta {
            return Ok(guess);
        }
        if entry.is_none()
            && let Some(fours) = self.vcf(HORIZON_FOURS, None, false)?
        {
            return Ok(WIN - ply - 2 * fours.len() as i32 - 1);
        }
        if depth <= if is_threatened { -2 * PLY } else { 0 } || ply >= MAX_PLIES {
            return Ok(guess);
        }

        let first = self.list_moves(is_threatened, entry.map(|entry| entry.cell));
        let (mut best, mut best_cell) = (if is_threatened { ply + 4 - WIN } else { -WIN }, 0);
        for (place, index) in (first..self.moves.len()).enumerate() {
            let cell = self.moves[index].1;
            let is_quiet = !is_threatened && self.field.threat(me, cell) == Threat::None;
            let is_hopeless =
                place as i32 > 3 + depth / 3 || (place > 0 && guess + 200 + 20 * depth < alpha);
            if (is_quiet && is_hopeless && best > -MAX_GUESS) || self.field.is_forbidden(cell) {
                continue;
            }
            let is_defence = is_threatened && self.field.threat(me, cell) < Threat::Four;
            let (cost, reduction) = if is_defence { (PLY / 2, 0) } else { (PLY, lateness(place)) };
            let score = self.score_of(
                cell,
                depth - cost,
                reduction,
                (alpha.max(best), beta),
                place == 0,
                ply,
            )?;
            if score > best {
                (best, best_cell) = (score, cell);
            }
            if best >= beta {
                break;
            }
        }
        // With nothing worth playing, the game peters out.
        let best = if best == -WIN { 0 } else { best };
        self.table.put(self.field.key, Entry::new(best, (alpha, beta), depth, best_cell));
        Ok(best)
    }

    /// The plies to a win that the other cannot interrupt with fours.
    fn evident_win(&self) -> Option<i32> {
        let (field, me) = (&self.field, self.field.mover);
        let has_double_threat =
            field.count(me, Threat::FourThree) + field.count(me, Threat::DoubleThree) > 0;
        if field.is_restricted() {
            None
        } else if field.count(me, Threat::OpenFour) > 0 {
            Some(3)
        } else {
            (has_double_threat && !field.can_make_a_four(me.opponent())).then_some(5)
        }
    }

    /// Adds this position's moves to the list, best first, and gives where they start.
    pub fn list_moves(&mut self, is_threatened: bool, favourite: Option<usize>) -> usize {
        let first = self.moves.len();
        for (cell, own, other) in self.field.nearby() {
            let appeal = 3 * i32::from(own.worth) + 2 * i32::from(other.worth);
            if !is_threatened && appeal > 10 || own.threat.max(other.threat) >= Threat::Four {
                // Against a threat, blocks come before fours, which mostly just delay it.
                let urgency =
                    if is_threatened && other.threat >= Threat::OpenFour { 1000 } else { 0 };
                self.moves.push((
                    if favourite == Some(cell) { i32::MAX } else { appeal + urgency },
                    cell,
                ));
            }
        }
        if self.moves.len() - first > MAX_MOVES {
            self.moves[first..]
                .select_nth_unstable_by_key(MAX_MOVES, |&(appeal, _)| Reverse(appeal));
            self.moves.truncate(first + MAX_MOVES);
        }
        self.moves[first..].sort_unstable_by_key(|&(appeal, _)| Reverse(appeal));
        first
    }
}

/// How much less deeply the move at this place in the order is searched.
fn lateness(place: usize) -> i32 {
    [0, 2, 5, 7, 9, 10, 11, 12, 13, 14].get(place).map_or(2 * PLY, |&reduction| reduction)
}
