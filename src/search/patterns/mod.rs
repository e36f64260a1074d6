//! The search for Gomoku and its kin, guided by the shapes that stones make.

mod alpha_beta;
mod field;
mod shapes;
mod vcf;

use rand::{rngs::SmallRng, seq::SliceRandom};
pub use shapes::Patterns;

use self::{
    alpha_beta::{MAX_GUESS, PLY},
    field::Field,
    shapes::{REACH, Threat},
};
use super::{Searcher, budget::Budget, tactics, transpositions::TranspositionTable};
use crate::engine::{Game, Point, Rules, Size};

pub fn fits(rules: &Rules) -> bool {
    let reach = Patterns::reach(rules.k(), rules.win());
    !rules.gravity() && !rules.misere() && rules.k() >= 4 && reach <= REACH
}

pub struct PatternSearch<'a> {
    field: Field<'a>,
    table: TranspositionTable<'a>,
    budget: &'a mut Budget,
    random: &'a mut SmallRng,
    /// The moves of each position on the path, with their appeal.
    moves: Vec<(i32, usize)>,
}

impl<'a> PatternSearch<'a> {
    /// A search in a pending game whose rules [`fits`] accepts.
    pub fn new(
        game: &Game,
        size: Size,
        searcher: &'a mut Searcher,
        budget: &'a mut Budget,
    ) -> Self {
        let (k, win) = (game.rules().k(), game.rules().win());
        searcher.patterns.take_if(|patterns| (patterns.k, patterns.win) != (k, win));
        let patterns = searcher.patterns.get_or_insert_with(|| Patterns::new(k, win));
        Self {
            field: Field::new(game, size, patterns, &mut searcher.random),
            random: &mut searcher.random,
            table: TranspositionTable(searcher.memory.scratch()),
            budget,
            moves: Vec::new(),
        }
    }

    /// The first move of a win by successive fours, once the referee has confirmed it.
    pub fn proven_vcf(&mut self, game: &Game) -> Option<Point> {
        let whole = self.budget.shorten(self.budget.left() / 3);
        let cells = [1, 2, 3, 4, 6, 9, 14, 24, 100]
            .into_iter()
            .map_while(|depth| self.vcf(depth, None, true).ok())
            .flatten()
            .next();
        self.budget.restore(whole);
        let points = Vec::from_iter(cells?.into_iter().rev().map(|cell| self.field.point(cell)));
        tactics::wins_by_force(&mut game.clone(), &points, self.budget).then(|| points[0])
    }

    /// The best of `allowed` that a search of up to `max_plies` finds, unless no stone is near any.
    pub fn choose(&mut self, allowed: &[Point], max_plies: i32) -> Option<Point> {
        let is_threatened = self.field.count(self.field.mover.opponent(), Threat::OpenFour) > 0;
        self.list_moves(is_threatened, None);
        let mut moves = std::mem::take(&mut self.moves);
        moves.shuffle(self.random);
        moves.sort_by_key(|&(appeal, _)| -appeal);
        let mut choices = Vec::from_iter(
            moves
                .into_iter()
                .map(|(_, cell)| cell)
                .filter(|&cell| allowed.contains(&self.field.point(cell))),
        );
        for depth in (PLY..=max_plies * PLY).step_by(PLY as usize * 3 / 4) {
            if choices.len() < 2
                || !self
                    .best_choice(&mut choices, depth)
                    .is_ok_and(|score| score.abs() <= MAX_GUESS)
            {
                break;
            }
        }
        choices.first().map(|&cell| self.field.point(cell))
    }
}
