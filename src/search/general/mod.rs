//! Alpha-beta over every move, played on the referee itself, so it serves any rules.
//!
//! No move is left out, so a win or a loss that it finds is proven, and so is a draw once it has
//! looked to the end of the game.

mod keys;
mod stretches;

use std::cmp::Reverse;

use rand::{RngExt, rngs::SmallRng, seq::SliceRandom};
pub use stretches::stretch_cells;

use self::{keys::Keys, stretches::Stretches};
use super::{
    Finding, Searcher, Value,
    budget::{Budget, OutOfBudget},
    tactics,
    transpositions::{Entry, TranspositionTable},
};
use crate::engine::{Game, Player, Point, Size};

/// A win scores this, less the stones on the board at its end. Guesses stay far below.
const WIN: i32 = 30_000;
const MAX_GUESS: i32 = 10_000;
/// With so few free cells, it is worth trying to look straight to the end.
const SOLVABLE: usize = 30;

pub struct GeneralSearch<'a> {
    game: Game,
    size: Size,
    stretches: Stretches,
    keys: Keys,
    table: TranspositionTable<'a>,
    random: &'a mut SmallRng,
    /// The moves here, best first as far as is known.
    choices: Vec<Point>,
    /// The moves of each position on the path, with their appeal.
    stack: Vec<(i32, Point)>,
    /// Whether one node can take a millisecond, so that each must look at the clock.
    has_slow_nodes: bool,
}

impl<'a> GeneralSearch<'a> {
    /// A search among `choices`, which must not be empty. Equal ones come in a random order.
    pub fn new(game: &Game, size: Size, choices: &[Point], searcher: &'a mut Searcher) -> Self {
        let rules = game.rules();
        let mut search = Self {
            game: game.clone(),
            size,
            stretches: Stretches::new(size, rules.k()),
            keys: Keys::new(size, rules.gravity(), &mut searcher.random),
            table: TranspositionTable(searcher.memory.scratch()),
            random: &mut searcher.random,
            choices: Vec::new(),
            stack: Vec::new(),
            has_slow_nodes: size.area() > 400 || rules.win().restricts(Player::FIRST),
        };
        for stone in game.moves() {
            search.stretches.count(search.cell(stone.point), stone.player, 1);
            search.keys.toggle(search.cell(stone.point), stone.player);
        }
        let mut choices = choices.to_vec();
        choices.shuffle(search.random);
        choices.sort_by_cached_key(|&point| Reverse(search.appeal(point)));
        search.choices = choices;
        search
    }

    pub fn choices(&self) -> &[Point] {
        &self.choices
    }

    /// Looks to the end of the game, if that may be in reach. Of equal moves it takes any.
    pub fn solve(&mut self, budget: &mut Budget) -> Option<Finding> {
        (self.free_cells() <= SOLVABLE).then_some(())?;
        let score = self.best_choice(self.free_cells(), 0, budget).ok()?;
        let mut equal = self.choices.clone();
        equal.shuffle(self.random);
        let depth = self.free_cells() as i32;
        let finding = self.finding(score, self.free_cells());
        let is_equal = |&point: &Point| {
            self.score_of(point, depth, (score - 1, score), budget)
                .is_ok_and(|other| other >= score)
        };
        Some(Finding {
            point: equal.into_iter().find(is_equal).unwrap_or(finding.point),
            ..finding
        })
    }

    /// Looks ever deeper, up to `max_depth`, misjudging each move by up to `noise`.
    pub fn deepen(&mut self, max_depth: usize, noise: i32, budget: &mut Budget) -> Finding {
        for depth in 1..=max_depth.min(self.free_cells()) {
            let Ok(score) = self.best_choice(depth, noise, budget) else { break };
            let finding = self.finding(score, depth);
            if finding.value != Value::Unknown {
                return finding;
            }
        }
        Finding::unproven(self.choices[0])
    }

    fn finding(&self, score: i32, depth: usize) -> Finding {
        let plies = (WIN - score.abs()) as usize - self.game.moves().len();
        let (value, plies) = match score {
            _ if score.abs() > MAX_GUESS => (
                if score > 0 { Value::Win } else { Value::Loss },
                (plies <= depth).then_some(plies as u32),
            ),
            _ if depth == self.free_cells() => (Value::Draw, None),
            _ => (Value::Unknown, None),
        };
        Finding { point: self.choices[0], value, plies }
    }

    /// Brings the best choice to the front, and gives its score.
    fn best_choice(
        &mut self,
        depth: usize,
        noise: i32,
        budget: &mut Budget,
    ) -> Result<i32, OutOfBudget> {
        let mut best = -WIN;
        for index in 0..self.choices.len() {
            let error =
                if best.abs() > MAX_GUESS { 0 } else { self.random.random_range(-noise..=noise) };
            let score =
                self.score_of(self.choices[index], depth as i32, (best - error, WIN), budget)?;
            if score > best - error {
                best = if score.abs() > MAX_GUESS {
                    score
                } else {
                    (score + error).clamp(-MAX_GUESS, MAX_GUESS)
                };
                self.choices[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }

    /// A move's score for its maker.
    fn score_of(
        &mut self,
        point: Point,
        depth: i32,
        (alpha, beta): (i32, i32),
        budget: &mut Budget,
    ) -> Result<i32, OutOfBudget> {
        budget.tick()?;
        if self.has_slow_nodes && budget.left().is_zero() {
            return Err(OutOfBudget);
        }
        // Leaving a move out would spoil the proof, so a refusal ends the search.
        let stone = self.game.play(point).map_err(|_| OutOfBudget)?;
        let score = match self.game.outcome().map(|outcome| outcome.winner()) {
            Some(Some(winner)) => Ok((WIN - self.game.moves().len() as i32)
                * if winner == stone.player { 1 } else { -1 }),
            Some(None) => Ok(0),
            None if self.game.is_draw_inevitable() => Ok(0),
            None => {
                let cell = self.cell(point);
                self.stretches.count(cell, stone.player, 1);
                self.keys.toggle(cell, stone.player);
                let floor = self.stack.len();
                let reply = self.negamax(depth - 1, (-beta, -alpha), budget);
                self.stack.truncate(floor);
                self.keys.toggle(cell, stone.player);
                self.stretches.count(cell, stone.player, -1);
                reply.map(|score| -score)
            }
        };
        self.game.undo();
        score
    }

    fn negamax(
        &mut self,
        depth: i32,
        (alpha, beta): (i32, i32),
        budget: &mut Budget,
    ) -> Result<i32, OutOfBudget> {
        if depth == 0 {
            return Ok((self.sign() * self.stretches.balance(tactics::mover(&self.game)))
                .clamp(-MAX_GUESS, MAX_GUESS));
        }
        let soonest_win = WIN - self.game.moves().len() as i32 - 1;
        if soonest_win <= alpha {
            return Ok(soonest_win);
        }
        let (window, (key, symmetry)) = ((alpha, beta.min(soonest_win)), self.keys.current());
        let entry = self.table.get(key);
        if let Some(entry) = entry.filter(|entry| entry.settles(window, depth)) {
            return Ok(entry.score);
        }

        let (first, mut stack) = (self.stack.len(), std::mem::take(&mut self.stack));
        stack.extend(self.game.open_points().map(|point| {
            let is_table_move = entry
                .is_some_and(|entry| entry.cell == self.keys.image(symmetry, self.cell(point)));
            (if is_table_move { i32::MAX } else { self.appeal(point) }, point)
        }));
        stack[first..].sort_unstable_by_key(|&(appeal, _)| Reverse(appeal));
        self.stack = stack;

        let (mut best, mut best_cell) = (-WIN, 0);
        for index in first..self.stack.len() {
            let point = self.stack[index].1;
            let score = self.score_of(point, depth, (alpha.max(best), window.1), budget)?;
            if score > best {
                (best, best_cell) = (score, self.keys.image(symmetry, self.cell(point)));
            }
            if best >= window.1 {
                break;
            }
        }
        self.table.put(key, Entry::new(best, window, depth, best_cell));
        Ok(best)
    }

    fn appeal(&self, point: Point) -> i32 {
        let middle = Point::new(self.size.rows() as i64 / 2, self.size.cols() as i64 / 2);
        let is_central = point.distance(middle) <= 1;
        self.sign()
            * (2 * self.stretches.appeal(self.cell(point), tactics::mover(&self.game))
                + i32::from(is_central))
    }

    /// In misère, what would be good is bad.
    fn sign(&self) -> i32 {
        if self.game.rules().misere() { -1 } else { 1 }
    }

    fn free_cells(&self) -> usize {
        self.size.area() - self.game.moves().len()
    }

    fn cell(&self, point: Point) -> usize {
        point.row as usize * self.size.cols() + point.col as usize
    }
}
