//! For this repository's own benchmarks and tools. It may change in any release.

use super::{Budget, Finding, Searcher, Weights, finding::Goal, patterns::network::file};
pub use super::{
    finding::Value,
    gravity::book::{scores::write as book_scores, wins::write as book_wins},
    patterns::{
        network::file::WeightsError,
        training::{Judgement, Losses, PlayedGame, fit, opening, self_play, untrained_weights},
    },
};
use crate::engine::Game;

/// Empties its tables, as a benchmark must.
pub fn forget(searcher: &mut Searcher) {
    searcher.tables.clear();
}

/// Weights other than the shipped ones. They are never freed.
#[derive(Clone, Copy)]
pub struct LoadedWeights(&'static Weights);

impl LoadedWeights {
    /// From the bytes of a file.
    pub fn read(file: &[u8]) -> Result<Self, WeightsError> {
        Ok(Self(Box::leak(Box::new(Weights::new(file::read(file)?)))))
    }

    /// Makes a searcher play by them.
    pub fn give_to(self, searcher: &mut Searcher) {
        searcher.weights = Some(self.0);
    }
}

/// The value and distance of a position with no continuation, and the nodes that they took.
pub fn solve(searcher: &mut Searcher, game: &Game, mut budget: Budget) -> Option<(Finding, u64)> {
    searcher.tables.grow_older();
    Some((searcher.examine(game, Goal::Analyse, &mut budget)?, budget.nodes))
}
