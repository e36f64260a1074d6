//! All that `/analyze` says of a position.

use std::time::Duration;

use super::{
    Finding, Level, Searcher, Value, budget::Budget, finding::Goal, gravity::book, tactics,
};
use crate::engine::{Game, Point};

/// The length of a continuation that does not lead to a proven win.
const EXPECTED_PLIES: usize = 10;
/// The time for the continuation of a book move, kept short so that book answers stay fast.
const PAST_THE_BOOK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Default)]
pub struct Question {
    pub all_moves: bool,
    /// Whether to go on until each value and distance is proven, which needs a budget with no end.
    pub is_exact: bool,
    /// The bot level whose move to give instead of the best.
    pub level: Option<Level>,
}

/// What is known of a position.
pub struct Analysis {
    /// The position's value, with the move that was asked for.
    pub best: Finding,
    /// The expected play, from that move on.
    pub continuation: Vec<Point>,
    /// Every legal move, best first, if that was asked for.
    pub moves: Option<Vec<Finding>>,
    /// How many positions were visited.
    pub nodes: u64,
}

impl Searcher {
    /// Analyses a game under supported rules, unless it has no move.
    pub(crate) fn analyse(
        &mut self,
        game: &Game,
        question: Question,
        budget: &mut Budget,
    ) -> Option<Analysis> {
        self.tables.grow_older();
        let weaker = question.level.filter(|level| !level.is_strongest());
        let played = weaker.and_then(|level| {
            budget.within(budget.left() / 2, |budget| self.choose(game, level, budget))
        });
        let goal = if question.is_exact { Goal::Solve } else { Goal::Analyse };
        // A thirty-second is left for the continuation.
        let (best, moves) = budget.within(budget.left() / 32 * 31, |budget| {
            let share = budget.left() / if question.all_moves { 2 } else { 1 };
            let mut best = budget.within(share, |budget| self.examine(game, goal, budget))?;
            let moves = question.all_moves.then(|| match goal {
                Goal::Solve => self.solve_each(game, best, budget),
                _ => self.examine_each(game, &mut best, budget),
            });
            Some((best, moves))
        })?;

        let point = played.unwrap_or(best.point);
        let time = if book::findings(game).is_some() { PAST_THE_BOOK } else { budget.left() };
        let expected = Some(best).filter(|best| best.point == point);
        let continuation = budget
            .within(time, |budget| self.continuation(game.clone(), point, expected, goal, budget));
        Some(Analysis { best: Finding { point, ..best }, continuation, moves, nodes: budget.nodes })
    }

    /// The principal variation from `first`. It stops at a move that is less certain than `expected`.
    fn continuation(
        &mut self,
        mut game: Game,
        first: Point,
        expected: Option<Finding>,
        goal: Goal,
        budget: &mut Budget,
    ) -> Vec<Point> {
        let is_decisive =
            expected.is_some_and(|expected| matches!(expected.value, Value::Win | Value::Loss));
        let is_as_sure = |next: &Finding| {
            expected.is_none_or(|expected| {
                next.is_proven() >= expected.is_proven() && next.is_exact() >= expected.is_exact()
            })
        };
        let mut line = vec![first];
        while let Some(&last) = line.last()
            && (is_decisive || line.len() < EXPECTED_PLIES)
            && !tactics::is_slow_to_judge(&game, last)
            && tactics::play(&mut game, last).is_ok()
            && !budget.left().is_zero()
        {
            // A proof returns early, so it can be offered more time. A guess uses its whole share.
            let parts = if is_decisive { 2 } else { EXPECTED_PLIES - line.len() };
            let share = budget.left() / parts as u32;
            let next = budget.within(share, |budget| self.examine(&game, goal, budget));
            let Some(next) = next.filter(is_as_sure) else { break };
            line.push(next.point);
        }
        line
    }
}
