//! The Swap2 opening, for a bot.

use std::time::Duration;

use rand::seq::SliceRandom;

use super::{Level, Score, Searcher, budget::Budget, finding::Goal, tactics};
use crate::engine::{Game, Move, Player};

/// How many openings are tried, at each level, to find a fair one.
const TRIES: [u32; 5] = [1, 2, 4, 8, 16];
const TIME_PER_TRY: Duration = Duration::from_millis(40);
/// An opening's stones are among so many cells, nearest to the middle.
const NEAR_CELLS: usize = 81;

impl Searcher {
    /// The first three stones. The other player picks a side, so they are as even as can be found.
    pub(crate) fn open(&mut self, empty: &Game, level: Level, budget: &mut Budget) -> Vec<Move> {
        let mut near = Vec::from_iter(empty.open_points());
        near.sort_by_key(|&point| empty.rules().size().map(|size| size.middle().distance(point)));
        near.truncate(NEAR_CELLS);
        let tries = tries(level);
        let share = TIME_PER_TRY.min(budget.left() / tries);
        let openings = (0..tries).map(|_| {
            let mut game = empty.clone();
            near.shuffle(&mut self.random);
            near.iter().take(3).for_each(|&point| _ = game.play(point));
            let found = budget.within(share, |budget| self.examine(&game, Goal::Review, budget));
            (found.map(|found| found.score.max(found.score.reversed())), game)
        });
        let fairest = openings.min_by_key(|&(better_side, _)| better_side);
        fairest.map_or(Vec::new(), |(_, game)| game.moves().to_vec())
    }

    /// The colour that stands better.
    pub(crate) fn pick_colour(&mut self, game: &Game, level: Level, budget: &mut Budget) -> Player {
        let found = budget
            .within(TIME_PER_TRY * tries(level), |budget| self.examine(game, Goal::Review, budget));
        let mover = tactics::mover(game);
        if found.is_some_and(|found| found.score < Score::EVEN) { mover.opponent() } else { mover }
    }
}

fn tries(level: Level) -> u32 {
    TRIES[usize::from(level.number()) - 1]
}
