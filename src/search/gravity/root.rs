//! Asks the solver yes-or-no questions about one position, until its score and best move are known.

use std::{cmp::Reverse, time::Duration};

use rand::{rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    bits::Bits,
    geometry::Geometry,
    position::{Position, Score},
    solver::{Solver, merit},
};
use crate::search::{Finding, Value, budget::OutOfBudget, finding::Goal};

/// How long a bot looks for the best distance once it knows the value.
const POLISH: Duration = Duration::from_millis(30);
/// The nodes that the likeliest move gets before the others have their first turn, and how much less they get.
const FIRST_EFFORT: u64 = 400_000;
const LATER_MOVE_DIVISOR: u64 = 32;

pub struct Root<'a, G: Geometry> {
    solver: Solver<'a, G>,
    position: Position<G::Bits>,
    /// The moves worth making. The first scores at least `least`.
    cells: Vec<G::Bits>,
    least: Score,
    most: Score,
}

impl<'a, G: Geometry> Root<'a, G> {
    pub fn new(solver: Solver<'a, G>, position: Position<G::Bits>) -> Self {
        let (geometry, left) = (solver.geometry, position.left);
        let (wins, safe) = (position.winning_cells(geometry), position.safe_cells(geometry));
        let blocks = position.playable(geometry) & position.other_threats;
        let (worthwhile, least, most) = if wins.any() {
            (wins, position.soonest_win(), position.soonest_win())
        } else if safe.any() {
            (safe, -((left - 2).max(0) / 2), (left - 1) / 2)
        } else {
            let cells = if blocks.any() { blocks } else { position.playable(geometry) };
            (cells, -(left / 2), -(left / 2))
        };
        let places = (0..geometry.cols())
            .map(|place| (place, worthwhile & geometry.column(geometry.central_column(place))));
        let mut places = Vec::from_iter(places.filter(|(_, cell)| cell.any()));
        places.sort_by_key(|&(place, cell)| {
            Reverse(merit(geometry, position, position.after(geometry, cell), place))
        });
        let cells = places.into_iter().map(|(_, cell)| cell).collect();
        Self { solver, position, cells, least, most }
    }

    pub fn examine(mut self, goal: Goal, random: &mut Xoshiro256PlusPlus) -> Option<Finding> {
        // Near wins are found fastest by asking for them. Otherwise the value comes before the distance.
        let glance = self.solver.budget.left() / 16;
        _ = match goal {
            Goal::Analyse | Goal::Solve => self
                .within(glance, Self::find_score)
                .or_else(|_| self.find_value())
                .and_then(|()| self.find_score()),
            Goal::Review => self.find_value(),
            Goal::Play => self.find_value().and_then(|()| {
                self.within(POLISH, |root| root.find_score().and_then(|()| root.vary(random)))
            }),
        };
        self.finding()
    }

    /// Takes it as known that a move in this column wins.
    pub fn assume_win(&mut self, col: u32) {
        let column = self.solver.geometry.column(col);
        if let Some(place) = self.cells.iter().position(|&cell| (cell & column).any())
            && self.least < 1
        {
            self.cells[..=place].rotate_right(1);
            self.least = 1;
        }
    }

    /// Takes it as known that no move scores more than this.
    pub fn assume_at_most(&mut self, score: Score) {
        self.most = self.most.min(score);
    }

    pub fn score(mut self) -> Option<Score> {
        self.find_score().ok().map(|()| self.least)
    }

    /// A winning move, if there is one.
    pub fn find_win(mut self) -> Option<G::Bits> {
        self.ask(1).ok()?;
        (self.least > 0).then(|| self.cells[0])
    }

    fn within<T>(&mut self, time: Duration, search: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.solver.budget.shorten(time);
        let result = search(self);
        self.solver.budget.restore(whole);
        result
    }

    fn find_value(&mut self) -> Result<(), OutOfBudget> {
        self.ask(1).and_then(|()| self.ask(0))
    }

    fn find_score(&mut self) -> Result<(), OutOfBudget> {
        while self.least < self.most {
            // A target far from a draw needs only a shallow search, so try those first.
            let middle = self.least + (self.most - self.least) / 2;
            let (low, high) = (middle.min(self.least / 2), middle.max(self.most / 2));
            self.ask(1 + if middle <= 0 { low } else { high })?;
        }
        Ok(())
    }

    /// Settles whether the score reaches `target`.
    fn ask(&mut self, target: Score) -> Result<(), OutOfBudget> {
        if !(self.least + 1..=self.most).contains(&target) {
            return Ok(());
        }
        let (mut open, mut most, mut effort) = (self.cells.clone(), self.least, FIRST_EFFORT);
        // The moves take turns, so that a hard one cannot hide a later one that succeeds at once.
        while !open.is_empty() {
            let mut unsettled = Vec::new();
            for cell in open {
                let nodes = if unsettled.is_empty() { effort } else { effort / LATER_MOVE_DIVISOR };
                match self.probe_within(nodes, cell, target)? {
                    Some(score) if score >= target => {
                        self.least = score;
                        self.cells.sort_by_key(|&other| other != cell);
                        return Ok(());
                    }
                    Some(score) => most = most.max(score),
                    None => unsettled.push(cell),
                }
            }
            (open, effort) = (unsettled, effort.saturating_mul(4));
        }
        self.most = most;
        Ok(())
    }

    /// None if so many nodes were not enough. The table keeps most of their work.
    fn probe_within(
        &mut self,
        nodes: u64,
        cell: G::Bits,
        target: Score,
    ) -> Result<Option<Score>, OutOfBudget> {
        let whole = self.solver.budget.limit_nodes(nodes);
        let score = self.probe(cell, target).ok();
        self.solver.budget.restore_nodes(whole);
        if score.is_none() && self.solver.budget.left().is_zero() {
            Err(OutOfBudget)
        } else {
            Ok(score)
        }
    }

    /// Puts any of the best moves first.
    fn vary(&mut self, random: &mut Xoshiro256PlusPlus) -> Result<(), OutOfBudget> {
        let mut cells = self.cells.clone();
        cells.shuffle(random);
        let is_forced_end = self.position.winning_cells(self.solver.geometry).any()
            || !self.position.safe_cells(self.solver.geometry).any();
        for cell in cells {
            if is_forced_end || self.probe(cell, self.least)? >= self.least {
                self.cells = vec![cell];
                break;
            }
        }
        Ok(())
    }

    fn probe(&mut self, cell: G::Bits, target: Score) -> Result<Score, OutOfBudget> {
        Ok(-self.solver.probe(self.position.after(self.solver.geometry, cell), 1 - target)?)
    }

    fn finding(&self) -> Option<Finding> {
        let (geometry, cell) = (self.solver.geometry, self.cells[0]);
        let exact = self.position.finding(geometry, cell, self.least);
        Some(match (self.least, self.most) {
            (least, most) if least == most => exact,
            (1.., _) | (_, ..=-1) => Finding { plies: None, ..exact },
            (0, _) => Finding { value: Value::Unknown, ..exact },
            _ => return None,
        })
    }
}
