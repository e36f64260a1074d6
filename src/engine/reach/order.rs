//! The search for a move order: take stones back, never through a finished position.

use std::{cell, collections::BTreeSet, hash::BuildHasher, mem};

use foldhash::{
    HashSet,
    quality::{FixedState, RandomState},
};

use super::{ReachError, survey};
use crate::engine::{
    Board, Line, Move, Player, Point, Rules, Win, forbidden,
    geometry::Axis,
    win::{Run, own_beyond},
};

/// More than 7^7, so that every state of a Connect Four board's columns fits.
const MAX_DEAD_ENDS: usize = 1_000_000;
/// Work is counted in cells read. This much is allowed on any board, and takes about a second.
const BASE_WORK: u64 = 200_000_000;
const WORK_PER_CELL: u64 = 100;
const WORK_PER_STEP: u64 = 8;

pub struct OrderSearch<'a> {
    rules: &'a Rules,
    board: Board,
    stones_left: usize,
    /// What each player can take back. Under free turns all share the first.
    candidates: Vec<Candidates>,
    taken: Vec<RemovedStone>,
    /// A sum of random 128-bit keys, one for each stone taken.
    fingerprint: u128,
    keys: [RandomState; 2],
    dead_ends: HashSet<u128>,
    work: cell::Cell<u64>,
    /// How often the search has started over.
    restarts: u64,
}

/// Stones by their index on the board.
#[derive(Default)]
struct Candidates {
    /// Stones whose order matters, as (rank, index). Under gravity these are the columns' tops.
    bound: BTreeSet<(u32, u32)>,
    /// Stones whose order does not matter, so that only one of them need be tried.
    spare: Vec<u32>,
}

#[derive(Clone, Copy)]
struct RemovedStone {
    index: u32,
    player: Player,
    is_spare: bool,
}

impl<'a> OrderSearch<'a> {
    /// A search on `board`, which may be told to start with any of `last_stones`.
    pub fn new(rules: &'a Rules, board: &Board, last_stones: &[Point]) -> Self {
        let mut search = Self {
            rules,
            board: board.clone(),
            stones_left: 0,
            candidates: rules.all_players().map(|_| Candidates::default()).collect(),
            taken: Vec::new(),
            fingerprint: 0,
            keys: Default::default(),
            dead_ends: HashSet::default(),
            work: 0.into(),
            restarts: 0,
        };
        let is_bound = bound_stones(rules, board, last_stones);
        for (index, cell) in board.cells().iter().enumerate() {
            let Some(player) = *cell else { continue };
            search.stones_left += 1;
            if rules.gravity() {
                let above =
                    index.checked_sub(board.size().cols()).and_then(|above| board.cells()[above]);
                if above.is_none() {
                    search.candidates_of(player).bound.insert((0, index as u32));
                }
            } else if is_bound[index] {
                search.candidates_of(player).bound.insert((0, index as u32));
            } else {
                search.candidates_of(player).spare.push(index as u32);
            }
        }
        search
    }

    /// A legal order that ends with one of `last_stones`, or with any stone if there is no list.
    pub fn order(
        &mut self,
        last_stones: Option<&[Point]>,
    ) -> Result<Option<Vec<Move>>, ReachError> {
        let Some(last_stones) = last_stones else {
            return Ok(self.take_all()?.then(|| self.moves()));
        };
        for index in last_stones
            .iter()
            .filter_map(|&point| self.board.size().index(point))
            .collect::<Vec<_>>()
        {
            let Some(last) = self.stone(index as u32, false) else { continue };
            self.take(last);
            if self.is_playable_without(last) && self.take_all()? {
                return Ok(Some(self.moves()));
            }
            self.put_back();
        }
        Ok(None)
    }

    /// Empties the board by depth-first search, or leaves it as it was.
    fn take_all(&mut self) -> Result<bool, ReachError> {
        let floor = self.taken.len();
        let max_work = BASE_WORK + WORK_PER_CELL * self.board.size().area() as u64;
        let (mut tried, mut patience) = (None, self.patience());
        while self.stones_left > 0 {
            patience -= 1;
            if patience == 0 {
                self.start_over(floor);
                (tried, patience) = (None, self.patience());
            }
            self.work.update(|work| work + WORK_PER_STEP);
            if self.work.get() > max_work || self.dead_ends.len() > MAX_DEAD_ENDS {
                return Err(ReachError::SearchLimit);
            }
            if let Some(stone) = self.choice_after(tried) {
                self.take(stone);
                let is_legal = self.is_playable_without(stone) && !self.is_forbidden(stone)?;
                tried = if is_legal { None } else { self.put_back() };
            } else {
                self.dead_ends.insert(self.fingerprint);
                if self.taken.len() == floor {
                    return Ok(false);
                }
                tried = self.put_back();
            }
        }
        Ok(true)
    }

    /// How many steps to take before starting over.
    fn patience(&self) -> u64 {
        (4 * self.stones_left as u64 + 64) << (self.restarts + 1).trailing_zeros()
    }

    /// One bad early choice can cost a whole budget, so try the stones in another order.
    /// The dead ends stay known, which keeps the search complete.
    fn start_over(&mut self, floor: usize) {
        while self.taken.len() > floor {
            self.put_back();
        }
        self.restarts += 1;
        let mut candidates = mem::take(&mut self.candidates);
        for own in &mut candidates {
            own.bound = own.bound.iter().map(|&(_, index)| (self.rank(index), index)).collect();
        }
        self.candidates = candidates;
    }

    /// Lower ranks are tried first. At first all are equal, which puts the tallest column first.
    fn rank(&self, index: u32) -> u32 {
        let shuffled = |key: u32| FixedState::with_seed(self.restarts).hash_one(key) as u32;
        let size = self.board.size();
        if self.restarts == 0 {
            0
        } else if self.rules.gravity() {
            let (row, col) = (index / size.cols() as u32, index % size.cols() as u32);
            !((size.rows() as u32 - row) * (32 + shuffled(col) % 256))
        } else {
            shuffled(index)
        }
    }

    fn bind(&mut self, stone: RemovedStone) {
        let ranked = (self.rank(stone.index), stone.index);
        self.candidates_of(stone.player).bound.insert(ranked);
    }

    fn unbind(&mut self, stone: RemovedStone) {
        let ranked = (self.rank(stone.index), stone.index);
        self.candidates_of(stone.player).bound.remove(&ranked);
    }

    /// The next stone to try here: each bound stone in turn, and then a spare one.
    fn choice_after(&self, tried: Option<RemovedStone>) -> Option<RemovedStone> {
        if tried.is_some_and(|tried| tried.is_spare) {
            return None;
        }
        let candidates =
            &self.candidates[self.rules.mover(self.stones_left - 1).map_or(0, Player::index)];
        let from = tried.map_or((0, 0), |tried| (self.rank(tried.index), tried.index + 1));
        match candidates.bound.range(from..).next() {
            Some(&(_, index)) => self.stone(index, false),
            // A spare stone is a waiting move. That helps only under Caro, to break up a blocked run first.
            None if candidates.bound.is_empty() || self.rules.win().can_be_blocked() => {
                self.stone(*candidates.spare.last()?, true)
            }
            None => None,
        }
    }

    /// Whether the position, just after taking `stone`, is unfinished and no known dead end.
    fn is_playable_without(&self, stone: RemovedStone) -> bool {
        if self.dead_ends.contains(&self.fingerprint) {
            return false;
        }
        // Where every run of k or more ends the game, taking a stone away cannot uncover one.
        if stone.is_spare || matches!(self.rules.win(), Win::AtLeast | Win::Renju) {
            return true;
        }
        let gap = self.board.size().point(stone.index as usize);
        !Axis::ALL
            .into_iter()
            .any(|axis| [-1, 1].into_iter().any(|way| self.has_line_beside(gap, axis, way)))
    }

    fn is_forbidden(&self, stone: RemovedStone) -> Result<bool, ReachError> {
        if !self.rules.win().restricts(stone.player) {
            return Ok(false);
        }
        let cells = self.board.seen_by(stone.player);
        let counted = |point| {
            self.work.update(|work| work + 1);
            cells(point)
        };
        Ok(forbidden(&counted, self.board.size().point(stone.index as usize))?.is_some())
    }

    fn has_line_beside(&self, gap: Point, axis: Axis, way: i64) -> bool {
        let near = gap.step(axis, way);
        let Some(player) = self.board.at(near) else { return false };
        let k = self.rules.k();
        let beyond = own_beyond(&self.board.seen_by(player), near, axis, way, k as usize);
        self.work.update(|work| work + 1 + beyond as u64);
        let far = near.step(axis, way * beyond);
        let run = Run { player, axis, line: Line { from: near.min(far), to: near.max(far) } };
        self.rules.win().accepts(k, run, &self.board.seen_by(player))
    }

    fn take(&mut self, stone: RemovedStone) {
        if stone.is_spare {
            self.candidates_of(stone.player).spare.pop();
        } else {
            self.unbind(stone);
        }
        if let Some(below) = self.stone_below(stone) {
            self.bind(below);
        }
        self.board.set(stone.index as usize, None);
        self.fingerprint = self.fingerprint.wrapping_add(self.key(stone));
        self.stones_left -= 1;
        self.taken.push(stone);
    }

    fn put_back(&mut self) -> Option<RemovedStone> {
        let stone = self.taken.pop()?;
        if stone.is_spare {
            self.candidates_of(stone.player).spare.push(stone.index);
        } else {
            self.bind(stone);
        }
        if let Some(below) = self.stone_below(stone) {
            self.unbind(below);
        }
        self.board.set(stone.index as usize, Some(stone.player));
        self.fingerprint = self.fingerprint.wrapping_sub(self.key(stone));
        self.stones_left += 1;
        Some(stone)
    }

    fn stone(&self, index: u32, is_spare: bool) -> Option<RemovedStone> {
        let player = (*self.board.cells().get(index as usize)?)?;
        Some(RemovedStone { index, player, is_spare })
    }

    /// The stone that this one rests on, under gravity.
    fn stone_below(&self, stone: RemovedStone) -> Option<RemovedStone> {
        let below = self.rules.gravity().then(|| stone.index + self.board.size().cols() as u32)?;
        self.stone(below, false)
    }

    fn candidates_of(&mut self, player: Player) -> &mut Candidates {
        &mut self.candidates[self.rules.mover(0).map_or(0, |_| player.index())]
    }

    fn key(&self, stone: RemovedStone) -> u128 {
        let [high, low] = self.keys.each_ref().map(|keys| u128::from(keys.hash_one(stone.index)));
        high << 64 | low
    }

    fn moves(&self) -> Vec<Move> {
        let point = |stone: &RemovedStone| self.board.size().point(stone.index as usize);
        self.taken
            .iter()
            .rev()
            .map(|stone| Move { point: point(stone), player: stone.player })
            .collect()
    }
}

/// By index, whether a stone's place in the order matters on a board without gravity.
fn bound_stones(rules: &Rules, board: &Board, last_stones: &[Point]) -> Vec<bool> {
    let mut is_bound = vec![false; board.size().area()];
    let mut bind = |point| {
        if let Some(index) = board.size().index(point) {
            is_bound[index] = true;
        }
    };
    last_stones.iter().copied().for_each(&mut bind);
    match rules.win() {
        Win::AtLeast => {}
        Win::Renju => board.size().points().for_each(bind),
        // Only a run of k or more has a part that is a line. Under Caro, its blockers matter too.
        win => {
            for run in survey::long_runs(board, rules.k()) {
                run.points().for_each(&mut bind);
                if win.can_be_blocked() {
                    bind(run.line.from.step(run.axis, -1));
                    bind(run.line.to.step(run.axis, 1));
                }
            }
        }
    }
    is_bound
}
