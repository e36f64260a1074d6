//! The search for Connect6 and its kin, a stone at a time.
//!
//! A live stretch that lacks one or two stones is a threat. Whoever cannot win first must put a stone
//! in each, so a turn that leaves two threats takes both of the other player's stones.

use std::cmp::Reverse;

use rand::{rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Finding, Score, Searcher, Value,
    budget::{Budget, OutOfBudget},
    root::{Root, RootSearch},
    stretches::{MAX_GUESS, Stretches},
    transpositions::{Entry, Topic, TranspositionTable, WIN},
    zobrist::Zobrist,
};
use crate::engine::{Game, Player, Rules, Size, Turns, Win};

/// In an even position, a guess of this much multiplies the odds of winning by e.
const SCORE_UNIT: f32 = 100.0;
/// The log-odds of a win that is seen but not proven. The defender tries few cells, so it may be false.
const SEEN_WIN: f32 = 3.9;
/// How many cells are tried at the root, after it, and in a search for a forced win.
const ROOT_WIDTH: usize = 16;
const WIDTH: usize = 7;
const FORCING_WIDTH: usize = 12;
const MAX_STONES: i32 = 40;

pub fn fits(rules: &Rules) -> bool {
    let is_plain = !rules.gravity() && !rules.misere() && rules.win() == Win::AtLeast;
    is_plain && rules.turns() == Turns::Connect6
}

pub struct Connect6Search<'a> {
    size: Size,
    stretches: Stretches,
    zobrist: Zobrist,
    key: u128,
    ply: usize,
    table: &'a mut TranspositionTable,
    budget: &'a mut Budget,
    random: &'a mut Xoshiro256PlusPlus,
}

impl RootSearch for Connect6Search<'_> {
    const MAX_GUESS: i32 = MAX_GUESS;

    fn random(&mut self) -> &mut Xoshiro256PlusPlus {
        self.random
    }
}

impl<'a> Connect6Search<'a> {
    /// A search in a pending game whose rules [`fits`] accepts.
    pub fn new(game: &Game, searcher: &'a mut Searcher, budget: &'a mut Budget) -> Option<Self> {
        let size = game.rules().size()?;
        let zobrist = Zobrist::new(searcher.salt, game.rules(), size);
        Some(Self {
            size,
            stretches: Stretches::new(game, size),
            key: zobrist.of(game, size),
            zobrist,
            ply: game.ply(),
            table: searcher.tables.transpositions(),
            budget,
            random: &mut searcher.random,
        })
    }

    /// The best next stone, and whatever can be proven.
    pub fn examine(&mut self) -> Finding {
        let me = self.mover();
        let whole = self.budget.shorten(self.budget.left() / 4);
        let proof =
            (2..MAX_STONES).step_by(2).map_while(|stones| self.proof(stones).ok()).flatten().next();
        self.budget.restore(whole);
        let Some((winner, cell)) = proof.filter(|_| self.finish().is_none()) else {
            return self.deepen(MAX_STONES, 0);
        };
        let value = if winner == me { Value::Win } else { Value::Loss };
        Finding::proven(self.size.point(cell), value, None)
    }

    /// Iterative deepening, up to `max_stones` unforced stones, misjudging each move by up to `noise`.
    pub fn deepen(&mut self, max_stones: i32, noise: i32) -> Finding {
        if let Some(gap) = self.finish() {
            return Finding::proven(self.size.point(gap[0]), Value::Win, Some(gap.len() as u32));
        }
        let moves = self.blocks().unwrap_or_else(|| self.first_choices());
        let (mut root, mut score) = (Root { moves, score: 0 }, 0);
        for depth in 0..max_stones {
            let score_of =
                |search: &mut Self, cell, _, window| search.score_of(cell, depth, window);
            let found = self.search_moves(&mut root, (-WIN, WIN), noise, |_, _| false, score_of);
            let Ok(found) = found else { break };
            score = found;
            let guess = self.guess(root.moves[0], score);
            self.budget.deepened(depth as u32 + 1, guess, vec![guess.point]);
            if score.abs() > MAX_GUESS {
                break;
            }
        }
        self.guess(root.moves[0], score)
    }

    fn guess(&self, cell: usize, score: i32) -> Finding {
        // A large lead is seldom lost, as `benches/calibration.py` finds.
        let lead = score as f32 / SCORE_UNIT;
        let log_odds = (lead + lead * lead * lead / 4.0).clamp(-SEEN_WIN, SEEN_WIN);
        Finding::guess(self.size.point(cell), Score::from_log_odds(log_odds))
    }

    /// The most appealing cells. Of equal ones, the nearest to the middle come first, in any order.
    fn first_choices(&mut self) -> Vec<usize> {
        let mut cells = Vec::from_iter(self.stretches.free_cells());
        cells.shuffle(self.random);
        cells.sort_by_cached_key(|&cell| {
            (Reverse(self.appeal(cell)), self.size.point(cell).distance(self.size.middle()))
        });
        cells.truncate(if self.ply == 0 { 1 } else { ROOT_WIDTH });
        cells
    }

    fn score_of(
        &mut self,
        cell: usize,
        depth: i32,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, OutOfBudget> {
        match self.stones_left() {
            1 => self.after(cell, |search| Ok(-search.negamax(depth, (-beta, -alpha))?)),
            _ => self.after(cell, |search| search.negamax(depth, (alpha, beta))),
        }
    }

    fn negamax(&mut self, depth: i32, (alpha, beta): (i32, i32)) -> Result<i32, OutOfBudget> {
        if let Some(gap) = self.finish() {
            return Ok(WIN - (self.ply + gap.len()) as i32);
        }
        let (me, blocks) = (self.mover(), self.blocks());
        if depth <= 0 && blocks.is_none() && self.stones_left() == 2 {
            // A tempo bonus: the mover's total counts half as much again.
            let guess = self.stretches.total(me) * 3 / 2 - self.stretches.total(me.opponent());
            return Ok(guess.clamp(-MAX_GUESS, MAX_GUESS));
        }
        let entry = self.table.get(Topic::Selective, self.key).map(Entry::from);
        if let Some(entry) = entry.filter(|entry| entry.settles((alpha, beta), depth)) {
            return Ok(entry.score);
        }
        let cost = i32::from(blocks.is_none());
        let width = if depth < 0 { 1 } else { WIDTH };
        let mut cells = blocks.unwrap_or_else(|| self.best_cells(width, |cell| self.appeal(cell)));
        cells.sort_by_key(|&cell| entry.is_none_or(|entry| entry.cell != cell));
        let Some(&first) = cells.first().filter(|_| depth > -MAX_STONES) else { return Ok(0) };

        let (mut best, mut best_cell) = (-WIN, first);
        for cell in cells {
            let score = self.score_of(cell, depth - cost, (alpha.max(best), beta))?;
            if score > best {
                (best, best_cell) = (score, cell);
            }
            if best >= beta {
                break;
            }
        }
        let entry = Entry::new(best, (alpha, beta), depth, best_cell);
        self.table.put(Topic::Selective, self.key, entry.into(), depth.max(0) as u32);
        Ok(best)
    }

    /// Who wins by force with at most so many stones before the last threats, and the move to make.
    fn proof(&mut self, stones: i32) -> Result<Option<(Player, usize)>, OutOfBudget> {
        for attacker in [self.mover(), self.mover().opponent()] {
            if let Some(cell) = self.forced_win(attacker, stones)? {
                return Ok(Some((attacker, cell)));
            }
        }
        Ok(None)
    }

    /// The move to make, if the attacker wins without ever leaving the defender a stone to spare.
    fn forced_win(&mut self, attacker: Player, stones: i32) -> Result<Option<usize>, OutOfBudget> {
        let (me, proof) = (self.mover(), Topic::Proof(attacker.index()));
        if let Some(gap) = self.finish() {
            return Ok((me == attacker).then_some(gap[0]));
        }
        if me != attacker {
            // A turn's stones can go in either order, so the first may as well meet this threat.
            let Some(blocks) = self.blocks() else { return Ok(None) };
            for &cell in &blocks {
                if self.after(cell, |search| search.forced_win(attacker, stones))?.is_none() {
                    return Ok(None);
                }
            }
            return Ok(Some(blocks[0]));
        }
        if let Some(cell) = self.table.get(proof, self.key) {
            return Ok(Some(cell as usize));
        }
        if stones < self.stones_left() as i32
            || self.table.get(Topic::NoForcedWin, self.key) >= Some(stones as u64)
        {
            return Ok(None);
        }
        let own_gain = |cell| self.stretches.gain(me, cell);
        for cell in self.blocks().unwrap_or_else(|| self.best_cells(FORCING_WIDTH, own_gain)) {
            if self.after(cell, |search| search.forced_win(attacker, stones - 1))?.is_some() {
                self.table.put(proof, self.key, cell as u64, stones as u32);
                return Ok(Some(cell));
            }
        }
        self.table.put(Topic::NoForcedWin, self.key, stones as u64, stones as u32);
        Ok(None)
    }

    /// The cells that finish a line in what is left of this turn.
    fn finish(&self) -> Option<Vec<usize>> {
        self.stretches.gap(self.mover(), self.stones_left())
    }

    /// The cells that meet one of the other player's threats.
    fn blocks(&self) -> Option<Vec<usize>> {
        self.stretches.gap(self.mover().opponent(), 2)
    }

    fn best_cells(&self, count: usize, worth: impl Fn(usize) -> i32) -> Vec<usize> {
        let mut cells =
            Vec::from_iter(self.stretches.free_cells().map(|cell| (Reverse(worth(cell)), cell)));
        if cells.len() > count {
            cells.select_nth_unstable(count);
            cells.truncate(count);
        }
        cells.sort_unstable();
        cells.into_iter().map(|(_, cell)| cell).collect()
    }

    fn appeal(&self, cell: usize) -> i32 {
        3 * self.stretches.gain(self.mover(), cell)
            + 2 * self.stretches.gain(self.mover().opponent(), cell)
    }

    fn after<T>(
        &mut self,
        cell: usize,
        look: impl FnOnce(&mut Self) -> Result<T, OutOfBudget>,
    ) -> Result<T, OutOfBudget> {
        self.budget.tick()?;
        let (me, key) = (self.mover(), self.key);
        self.stretches.toggle(cell, me);
        (self.key, self.ply) = (key ^ self.zobrist.stone(cell, me), self.ply + 1);
        let seen = look(self);
        (self.key, self.ply) = (key, self.ply - 1);
        self.stretches.toggle(cell, me);
        seen
    }

    fn mover(&self) -> Player {
        Turns::Connect6.mover(self.ply, 2).unwrap_or(Player::FIRST)
    }

    /// The stones still to place in this turn.
    fn stones_left(&self) -> usize {
        1 + self.ply % 2
    }
}
