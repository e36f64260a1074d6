//! For this repository's own benchmarks and tools. It may change in any release.

use super::{Budget, Finding, Searcher, Weights, finding::Goal};
pub use super::{
    finding::Value,
    gravity::book::{scores::write as book_scores, wins::write as book_wins},
    patterns::training::{Judgement, Losses, PlayedGame, fit, opening, self_play},
};
use crate::engine::Game;

/// Empties its tables, as a benchmark must.
pub fn forget(searcher: &mut Searcher) {
    searcher.tables.clear();
}

/// Makes it play by these bytes of a `weights.bin`. They are never freed.
pub fn load_weights(searcher: &mut Searcher, bytes: &[u8]) {
    searcher.weights = Some(Box::leak(Box::new(Weights::read(bytes))));
}

/// The value and distance of a position with no continuation, and the nodes that they took.
pub fn solve(searcher: &mut Searcher, game: &Game, mut budget: Budget) -> Option<(Finding, u64)> {
    searcher.tables.grow_older();
    Some((searcher.examine(game, Goal::Analyse, &mut budget)?, budget.nodes))
}
