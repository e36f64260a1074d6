//! Alpha-beta over every move, played on the referee itself, so it serves any rules.
//!
//! No move is left out, so a win or a loss that it finds is proven, and so is a draw once it has
//! looked to the end of the game.

mod keys;

use std::cmp::Reverse;

use rand::{rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use self::keys::Keys;
use super::{
    Finding, PASS, Score, Searcher, Value,
    budget::{Budget, OutOfBudget},
    root::{Root, RootSearch},
    stretches::{MAX_GUESS, Stretches},
    tactics,
    transpositions::{Entry, Topic, TranspositionTable, WIN},
    zobrist::Zobrist,
};
use crate::engine::{Game, Player, Point, Size};

/// A guess of this much multiplies the odds of winning by e.
const SCORE_UNIT: f32 = 150.0;

/// Whether so few cells are free that it is worth trying to look straight to the end.
pub fn may_solve(game: &Game) -> bool {
    game.rules().size().is_some_and(|size| size.area() - game.stone_count() <= 30)
}

/// Whether listing a position's moves takes only microseconds.
pub fn has_quick_nodes(size: Size) -> bool {
    size.area() <= 400
}

pub struct GeneralSearch<'a> {
    game: Game,
    size: Size,
    stretches: Stretches,
    keys: Keys,
    table: &'a mut TranspositionTable,
    random: &'a mut Xoshiro256PlusPlus,
    /// The moves here, best first as far as is known.
    choices: Vec<Point>,
    /// The moves of each position on the path, with their appeal.
    stack: Vec<(i32, Point)>,
    /// Whether one node can take a millisecond, so that each must look at the clock.
    has_slow_nodes: bool,
}

impl RootSearch for GeneralSearch<'_> {
    const MAX_GUESS: i32 = MAX_GUESS;
    const MAX_NOISY_GUESS: i32 = MAX_GUESS;

    fn random(&mut self) -> &mut Xoshiro256PlusPlus {
        self.random
    }
}

impl<'a> GeneralSearch<'a> {
    /// A search among `choices`, which must not be empty. Equal ones come in a random order.
    pub fn new(game: &Game, size: Size, choices: &[Point], searcher: &'a mut Searcher) -> Self {
        let rules = game.rules();
        let mut search = Self {
            game: game.clone(),
            size,
            stretches: Stretches::new(game, size),
            keys: Keys::new(size, rules.gravity(), Zobrist::new(searcher.salt, rules, size)),
            table: searcher.tables.transpositions(),
            random: &mut searcher.random,
            choices: Vec::new(),
            stack: Vec::new(),
            has_slow_nodes: !has_quick_nodes(size) || rules.win().restricts(Player::FIRST),
        };
        for stone in game.moves() {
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

    /// Looks to the end of the game. Of equal moves it takes any stone.
    pub fn solve(&mut self, budget: &mut Budget) -> Option<Finding> {
        let score = self.best_choice(self.plies_left(), 0, budget).ok()?;
        let mut equal = self.choices.clone();
        equal.shuffle(self.random);
        equal.sort_by_key(|&point| point == PASS);
        let depth = self.plies_left() as i32;
        let finding = self.finding(score, self.plies_left());
        let is_equal = |&point: &Point| {
            self.score_of(point, depth, (score - 1, score), budget)
                .is_ok_and(|other| other >= score)
        };
        let point = equal.into_iter().find(is_equal).unwrap_or(finding.point);
        Some(Finding { point, ..finding })
    }

    /// Iterative deepening, up to `max_depth`, misjudging each move by up to `noise`.
    pub fn deepen(&mut self, max_depth: usize, noise: i32, budget: &mut Budget) -> Finding {
        let mut known = Finding::guess(self.choices[0], Score::EVEN);
        for depth in 1..=max_depth.min(self.plies_left()) {
            let Ok(score) = self.best_choice(depth, noise, budget) else { break };
            // The table may know of a win from further off than this depth, and so not its distance.
            let finding = self.finding(score, depth);
            known = if finding.is_proven() >= known.is_proven() { finding } else { known };
            budget.deepened(depth as u32, known, vec![known.point]);
            if known.is_exact() {
                break;
            }
        }
        if known.is_proven() { known } else { Finding { point: self.choices[0], ..known } }
    }

    fn finding(&self, score: i32, depth: usize) -> Finding {
        let (point, plies) = (self.choices[0], (WIN - score.abs()) as usize - self.game.ply());
        if score.abs() > MAX_GUESS {
            let value = if score > 0 { Value::Win } else { Value::Loss };
            Finding::proven(point, value, (plies <= depth).then_some(plies as u32))
        } else if depth == self.plies_left() {
            Finding::proven(point, Value::Draw, None)
        } else {
            Finding::guess(point, Score::from_log_odds(score as f32 / SCORE_UNIT))
        }
    }

    /// Brings the best choice to the front, and gives its score.
    fn best_choice(
        &mut self,
        depth: usize,
        noise: i32,
        budget: &mut Budget,
    ) -> Result<i32, OutOfBudget> {
        let mut root = Root { moves: std::mem::take(&mut self.choices), score: 0 };
        let score_of = |search: &mut Self, point, _, window| {
            search.score_of(point, depth as i32, window, budget)
        };
        let score = self.search_moves(&mut root, (-WIN, WIN), noise, |_, _| false, score_of);
        self.choices = root.moves;
        score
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
        let player = tactics::play(&mut self.game, point).map_err(|_| OutOfBudget)?;
        let score = match self.game.outcome().map(|outcome| outcome.winner()) {
            Some(Some(winner)) => {
                Ok((WIN - self.game.ply() as i32) * if winner == player { 1 } else { -1 })
            }
            Some(None) => Ok(0),
            None if self.game.is_draw_inevitable() => Ok(0),
            None => {
                self.toggle(point, player);
                let floor = self.stack.len();
                let score = match tactics::moves_again(&self.game) {
                    true => self.negamax(depth - 1, (alpha, beta), budget),
                    false => self.negamax(depth - 1, (-beta, -alpha), budget).map(|score| -score),
                };
                self.stack.truncate(floor);
                self.toggle(point, player);
                score
            }
        };
        self.game.take_back();
        score
    }

    fn negamax(
        &mut self,
        depth: i32,
        (alpha, beta): (i32, i32),
        budget: &mut Budget,
    ) -> Result<i32, OutOfBudget> {
        if depth == 0 {
            let me = tactics::mover(&self.game);
            let balance = self.stretches.total(me) - self.stretches.total(me.opponent());
            return Ok((self.sign() * balance).clamp(-MAX_GUESS, MAX_GUESS));
        }
        let soonest_win = WIN - self.game.ply() as i32 - 1;
        if soonest_win <= alpha {
            return Ok(soonest_win);
        }
        let (window, (key, symmetry)) =
            ((alpha, beta.min(soonest_win)), self.keys.current(&self.game));
        let entry = self.table.get(Topic::General, key).map(Entry::from);
        if let Some(entry) = entry.filter(|entry| entry.settles(window, depth)) {
            return Ok(entry.score);
        }

        let (first, mut stack) = (self.stack.len(), std::mem::take(&mut self.stack));
        stack.extend(self.game.open_points().map(|point| {
            let is_hash_move = entry
                .is_some_and(|entry| entry.cell == self.keys.image(symmetry, self.cell(point)));
            (if is_hash_move { i32::MAX } else { self.appeal(point) }, point)
        }));
        stack[first..].sort_unstable_by_key(|&(appeal, _)| Reverse(appeal));
        stack.extend(tactics::may_prefer_to_pass(&self.game).then_some((0, PASS)));
        self.stack = stack;

        let (mut best, mut best_cell) = (-WIN, 0);
        for index in first..self.stack.len() {
            let point = self.stack[index].1;
            let score = self.score_of(point, depth, (alpha.max(best), window.1), budget)?;
            if score > best {
                best = score;
                if point != PASS {
                    best_cell = self.keys.image(symmetry, self.cell(point));
                }
            }
            if best >= window.1 {
                break;
            }
        }
        let entry = Entry::new(best, window, depth, best_cell);
        self.table.put(Topic::General, key, entry.into(), depth as u32);
        Ok(best)
    }

    fn toggle(&mut self, point: Point, player: Player) {
        if point != PASS {
            self.stretches.toggle(self.cell(point), player);
            self.keys.toggle(self.cell(point), player);
        }
    }

    /// What a stone here would add, and what it would deny the other player.
    fn appeal(&self, point: Point) -> i32 {
        if point == PASS {
            return 0;
        }
        let me = tactics::mover(&self.game);
        let [own, other] =
            [me, me.opponent()].map(|player| self.stretches.gain(player, self.cell(point)));
        let is_central = point.distance(self.size.middle()) <= 1;
        self.sign() * (10 * own + 2 * other + i32::from(is_central))
    }

    /// In misère, what would be good is bad.
    fn sign(&self) -> i32 {
        if self.game.rules().misere() { -1 } else { 1 }
    }

    /// The most that the game can last. A pass may come before each stone.
    fn plies_left(&self) -> usize {
        let free = self.size.area() - self.game.stone_count();
        if tactics::may_prefer_to_pass(&self.game) { 2 * free } else { free }
    }

    fn cell(&self, point: Point) -> usize {
        point.row as usize * self.size.cols() + point.col as usize
    }
}
