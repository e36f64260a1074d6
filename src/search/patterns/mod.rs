//! The search for Gomoku and its kin, guided by the shapes that stones make.

mod alpha_beta;
mod crossing;
mod effects;
mod field;
mod history;
mod lines;
mod moves;
pub mod network;
mod outlooks;
mod prover;
mod replies;
mod root;
mod shapes;
#[cfg(test)]
mod tests;
mod threats;
pub mod training;
mod vcf;

use rand::rngs::Xoshiro256PlusPlus;

use self::{
    field::Field,
    history::History,
    moves::Candidate,
    network::{Evaluator, Weights},
    shapes::ShapeTable,
};
use super::{
    Searcher,
    budget::{Budget, OutOfBudget},
    transpositions::TranspositionTable,
    zobrist::Zobrist,
};
use crate::engine::{Game, Rules, Turns};

pub fn fits(rules: &Rules) -> bool {
    let is_plain = !rules.gravity() && !rules.misere() && rules.turns() == Turns::Alternate;
    is_plain && ShapeTable::new(rules.k(), rules.win()).is_some()
}

pub struct PatternSearch<'a> {
    field: Field,
    allows_passes: bool,
    evaluator: Evaluator,
    history: History,
    table: &'a mut TranspositionTable,
    budget: &'a mut Budget,
    random: &'a mut Xoshiro256PlusPlus,
    /// Emptied lists of moves, reused to avoid allocating.
    spare_lists: Vec<Vec<Candidate>>,
}

impl<'a> PatternSearch<'a> {
    /// A search in a pending game, if its rules suit one.
    pub fn new(game: &Game, searcher: &'a mut Searcher, budget: &'a mut Budget) -> Option<Self> {
        let rules = Some(game.rules()).filter(|rules| fits(rules))?;
        let (size, shapes) = (rules.size()?, ShapeTable::new(rules.k(), rules.win())?);
        let field = Field::new(game, size, shapes, Zobrist::new(searcher.salt, rules, size));
        Some(Self {
            evaluator: Evaluator::new(&field, searcher.weights.unwrap_or_else(Weights::shipped)),
            field,
            history: History::new(size.area()),
            allows_passes: rules.passes(),
            table: searcher.tables.transpositions(),
            budget,
            random: &mut searcher.random,
            spare_lists: Vec::new(),
        })
    }

    /// Looks at the position after a move, and takes it back.
    #[inline]
    fn after<T>(
        &mut self,
        cell: usize,
        look: impl FnOnce(&mut Self) -> Result<T, OutOfBudget>,
    ) -> Result<T, OutOfBudget> {
        self.budget.tick()?;
        self.field.play(cell);
        let seen = look(self);
        self.undo();
        seen
    }

    #[inline]
    fn after_passing<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        self.field.pass();
        let seen = look(self);
        self.undo();
        seen
    }

    #[inline]
    fn undo(&mut self) {
        self.field.undo();
        self.evaluator.rewind(&self.field);
    }
}
