//! Alpha-beta over the most promising moves near the stones. It leaves moves out, so it proves nothing.

use smallvec::SmallVec;

use super::{
    PatternSearch,
    crossing::Threat,
    moves::Candidate,
    network::{MAX_GUESS, UNIT},
};
use crate::search::{
    budget::OutOfBudget,
    transpositions::{Entry, Topic, WIN},
};

/// Depth is spent in fractions of a ply, so that likely moves are followed further.
pub const PLY: i32 = 16;
const MAX_PLIES: usize = 100;
/// How far past the horizon an open three is still answered.
const THREAT_EXTENSION: i32 = 27;
/// Futility pruning's margin above beta: a base, and more for each ply of depth.
const FUTILITY: (i32, i32) = (55, 60);
/// Razoring's margin below alpha, applied once there is no win by fours.
const RAZOR: (i32, i32) = (210, 160);
/// The depth that a move loses for being e times less likely than the first.
const POLICY_REDUCTION: i32 = 19;
/// How much less a move is reduced on the principal variation, and for making an open three.
const PRINCIPAL_RELIEF: i32 = 12;
const THREE_RELIEF: i32 = 14;
/// A move that is reduced this far past the horizon is pruned.
const PRUNING: i32 = 30;
/// With less depth left, a move that only links two stones would be pruned, so it is not listed.
const LINKING_DEPTH: i32 = 2 * PLY;
/// A win or a loss that is found counts as searched this much deeper.
const DECIDED_DEPTH: i32 = 2 * PLY;

pub fn is_decided(score: i32) -> bool {
    score.abs() > MAX_GUESS
}

type Tried = SmallVec<[usize; 16]>;

/// The best of a position's moves so far.
#[derive(Clone, Copy)]
struct Best {
    score: i32,
    cell: usize,
}

impl PatternSearch<'_> {
    /// A move's score. All but a first move are searched narrowly and with `reduction`, and in
    /// full only if they then look better.
    pub fn score_of(
        &mut self,
        cell: usize,
        depth: i32,
        reduction: Option<i32>,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, OutOfBudget> {
        self.table.prefetch(self.field.key_after(cell));
        self.after(cell, |search| {
            let mut search = |depth, beta: i32| Ok(-search.negamax(depth, (-beta, -alpha))?);
            let Some(reduction) = reduction else { return search(depth, beta) };
            let mut score = search(depth - reduction, alpha + 1)?;
            if score > alpha && reduction > 0 {
                score = search(depth, alpha + 1)?;
            }
            if score > alpha && score < beta { search(depth, beta) } else { Ok(score) }
        })
    }

    fn negamax(&mut self, depth: i32, (alpha, beta): (i32, i32)) -> Result<i32, OutOfBudget> {
        let (me, other) = (self.field.mover(), self.field.mover().opponent());
        if self.field.has(me, Threat::Five) {
            return Ok(self.win_in(1));
        }
        if let Some(five) = self.field.five(other) {
            return self.block(five, depth, (alpha, beta));
        }
        if let Some(plies) = self.evident_win() {
            return Ok(self.win_in(plies));
        }
        if self.win_in(5) <= alpha {
            return Ok(alpha);
        }
        let is_threatened = self.field.open_four(other).is_some();
        let horizon = if is_threatened { -THREAT_EXTENSION } else { 0 };
        if depth <= horizon || self.field.ply() >= MAX_PLIES {
            let guess = self.evaluator.evaluate(&self.field);
            return Ok(if guess >= beta { guess } else { self.win_by_fours()?.unwrap_or(guess) });
        }

        let entry = self.table.get(Topic::Selective, self.field.key()).map(Entry::from);
        if let Some(entry) = entry.filter(|entry| entry.settles((alpha, beta), depth)) {
            return Ok(entry.score);
        }
        let guess = self.evaluator.evaluate(&self.field);
        let guess = entry
            .filter(|entry| !is_decided(entry.score))
            .map_or(guess, |entry| entry.bound(guess));
        let is_narrow = beta - alpha == 1;
        let margin = |(base, per_ply): (i32, i32)| base + per_ply * depth.max(0) / PLY;
        if is_narrow && !is_threatened && !is_decided(beta) && guess - margin(FUTILITY) >= beta {
            return Ok(guess);
        }
        if entry.is_none()
            && let Some(score) = self.win_by_fours()?
        {
            return Ok(score);
        }
        if is_narrow && !is_decided(alpha) && guess + margin(RAZOR) <= alpha {
            return Ok(guess);
        }

        let hash_move = entry.map(|entry| entry.cell).filter(|&cell| self.field.is_free(cell));
        // Internal iterative reduction: a position with no hash move seldom matters.
        let depth = if hash_move.is_none() && depth > 3 * PLY { depth - PLY / 2 } else { depth };
        let mut moves = self.spare_lists.pop().unwrap_or_default();
        let best = self.best_move(&mut moves, hash_move, depth, (alpha, beta), is_threatened);
        moves.clear();
        self.spare_lists.push(moves);
        let Best { score, cell } = best?;
        let cell = if score > alpha { cell } else { hash_move.unwrap_or(usize::from(u16::MAX)) };
        let stored_depth = if is_decided(score) { depth + DECIDED_DEPTH } else { depth };
        let entry = Entry::new(score, (alpha, beta), stored_depth, cell);
        let worth = (depth / PLY).max(0) as u32;
        self.table.put(Topic::Selective, self.field.key(), entry.into(), worth);
        Ok(score)
    }

    fn best_move(
        &mut self,
        moves: &mut Vec<Candidate>,
        hash_move: Option<usize>,
        depth: i32,
        (alpha, beta): (i32, i32),
        is_threatened: bool,
    ) -> Result<Best, OutOfBudget> {
        let me = self.field.mover();
        let (mut best, mut tried) = (Best { score: -self.win_in(4), cell: 0 }, Tried::new());
        // An answer to an open three is nearly forced, so it uses up less depth.
        let depth = depth - if is_threatened { PLY / 2 } else { PLY };
        if let Some(cell) = hash_move {
            best = Best { score: self.score_of(cell, depth, None, (alpha, beta))?, cell };
            tried.push(cell);
        }
        if tried.is_empty() || best.score < beta {
            let is_near_horizon = depth < LINKING_DEPTH && self.field.has(me, Threat::Build);
            self.list_moves(moves, if is_near_horizon { Threat::Build } else { Threat::Link });
            self.history.adjust(me, moves);
        }
        let mut top = None;
        while let Some(candidate) = take_best(moves) {
            let cell = candidate.cell();
            let policy_gap = *top.get_or_insert(candidate.appeal()) - candidate.appeal();
            if Some(cell) == hash_move || !self.field.is_allowed(me, cell) {
                continue;
            }
            let is_three =
                matches!(self.field.threat(me, cell), Threat::Three | Threat::DoubleThree);
            let reduction = policy_gap * POLICY_REDUCTION / UNIT
                + late_move_reduction(tried.len(), depth)
                - PRINCIPAL_RELIEF * i32::from(beta - alpha > 1)
                - THREE_RELIEF * i32::from(is_three);
            // While every move so far loses, any other is worth a look.
            if !tried.is_empty() && best.score >= -MAX_GUESS && depth - reduction < -PRUNING {
                break;
            }
            let reduction = (!tried.is_empty()).then_some(reduction);
            let score = self.score_of(cell, depth, reduction, (alpha.max(best.score), beta))?;
            tried.push(cell);
            if score > best.score {
                best = Best { score, cell };
            }
            if score >= beta {
                break;
            }
        }
        if best.score >= beta {
            self.history.note_cutoff(me, &tried, depth);
        }
        // With no move worth trying, score it as a draw.
        Ok(if tried.is_empty() && !is_threatened { Best { score: 0, ..best } } else { best })
    }

    fn block(
        &mut self,
        five: usize,
        depth: i32,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, OutOfBudget> {
        let mut best = -self.win_in(2);
        for cell in self.field.blocks(five) {
            if best < beta && self.field.is_allowed(self.field.mover(), cell) {
                best = best.max(self.score_of(cell, depth, None, (alpha.max(best), beta))?);
            }
        }
        Ok(best)
    }

    /// The plies to a win that the other player cannot interrupt with fours.
    #[inline]
    fn evident_win(&self) -> Option<i32> {
        let (field, me) = (&self.field, self.field.mover());
        if field.open_four(me).is_some() {
            return Some(3);
        }
        let is_double =
            |cell| matches!(field.threat(me, cell), Threat::DoubleThree | Threat::FourThree);
        let is_free_to_win = !field.shapes.win.restricts(me) && !field.shapes.win.can_be_blocked();
        let may_win = is_free_to_win
            && field.has(me, Threat::DoubleThree)
            && !field.has(me.opponent(), Threat::Four);
        (may_win && field.cells_with(me, Threat::DoubleThree).any(is_double)).then_some(5)
    }

    #[inline]
    fn win_by_fours(&mut self) -> Result<Option<i32>, OutOfBudget> {
        Ok(self.quick_vcf()?.map(|fours| self.win_in(fours.len() as i32 + 2)))
    }

    #[inline]
    fn win_in(&self, plies: i32) -> i32 {
        WIN - self.field.game_ply() as i32 - plies
    }
}

#[inline]
fn take_best(moves: &mut Vec<Candidate>) -> Option<Candidate> {
    let best = moves.iter().copied().max()?;
    Some(moves.swap_remove(moves.iter().position(|&other| other == best)?))
}

/// How much less deeply a move is searched for coming after so many others.
#[inline]
pub fn late_move_reduction(tried: usize, depth: i32) -> i32 {
    let log = |count: i32| (count.max(1) * count.max(1)).ilog2() as i32;
    log(tried as i32 + 1) * (52 + 19 * log(depth / PLY)) / 16
}
