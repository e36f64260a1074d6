//! All that `/analyze` says of a position.

use std::time::Duration;

use super::{
    Finding, Level, Searcher, Value,
    budget::{Budget, News},
    finding::{EXPECTED_PLIES, Goal},
    gravity::book,
    progress::{self, OnProgress},
    tactics,
};
use crate::engine::{Game, Move, Point};

/// The time for the continuation of a book move, kept short so that book answers stay fast.
const PAST_THE_BOOK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Default)]
pub struct Question {
    pub all_moves: bool,
    /// For how many of the best moves to give the expected play.
    pub variations: usize,
    /// Whether to go on until each value and distance is proven, which needs a budget with no end.
    pub is_exact: bool,
    /// The bot level whose move to give instead of the best.
    pub level: Option<Level>,
}

/// A move, and the expected play from it on.
#[derive(Clone)]
pub struct Variation {
    pub finding: Finding,
    pub continuation: Vec<Point>,
}

/// What is known of a position.
pub struct Analysis {
    /// The position's value, with the move that was asked for.
    pub best: Variation,
    /// As many as were asked for, best first.
    pub variations: Vec<Variation>,
    /// Every legal move, best first, if that was asked for.
    pub moves: Option<Vec<Finding>>,
    pub depth: u32,
    /// How many positions were visited.
    pub nodes: u64,
}

impl Question {
    fn goal(self) -> Goal {
        if self.is_exact { Goal::Solve } else { Goal::Analyse }
    }

    /// The first moves of its variations. `moves` are sorted, best first.
    pub(super) fn leaders(self, game: &Game, best: Finding, moves: &[Finding]) -> Vec<Finding> {
        let player = tactics::mover(game);
        let is_other = |&&Finding { point, .. }: &&Finding| {
            point != best.point
                && !tactics::is_slow_to_judge(game, point)
                && game.forbidden(Move { point, player }) == Ok(None)
        };
        let capped = |&other: &Finding| match other.is_proven() {
            true => other,
            false => Finding::guess(other.point, other.score.min(best.score)),
        };
        let others = moves.iter().filter(is_other).map(capped);
        [best].into_iter().chain(others).take(self.variations).collect()
    }
}

impl Searcher {
    /// Analyses a game under supported rules, unless it has no move.
    pub(crate) fn analyse(
        &mut self,
        game: &Game,
        question: Question,
        on_progress: Option<OnProgress>,
        budget: &mut Budget,
    ) -> Option<Analysis> {
        self.tables.grow_older();
        let weaker = question.level.filter(|level| !level.is_strongest());
        let played = weaker.and_then(|level| {
            budget.within(budget.left() / 2, |budget| self.choose(game, level, budget))
        });
        budget.listener = on_progress.map(|tell| progress::listener(game, question, played, tell));
        if question.variations > 1 && !question.is_exact {
            // A first look gives a stream all its variations early. It is always made, so that streaming changes no answer.
            budget.within(budget.left() / 16, |budget| self.weigh(game, question, budget));
        }
        let for_continuations = budget.left() / if question.variations > 1 { 8 } else { 32 };
        let share = budget.left() - for_continuations;
        let (best, moves) = budget.within(share, |budget| self.weigh(game, question, budget))?;

        let is_in_book = book::findings(game).is_some();
        let mut play_out = |first: Point, expected: Option<Finding>, lines_left: usize| {
            let time = if is_in_book { PAST_THE_BOOK } else { budget.left() / lines_left as u32 };
            budget.within(time, |budget| {
                self.continuation(game.clone(), first, expected, question.goal(), budget)
            })
        };
        let leaders = question.leaders(game, best, &moves);
        let point = played.unwrap_or(best.point);
        let expected = Some(best).filter(|best| best.point == point);
        let continuation = play_out(point, expected, leaders.len().max(1));
        let variation = |(index, &finding): (usize, &Finding)| Variation {
            finding,
            continuation: match expected == Some(finding) {
                true => continuation.clone(),
                false => play_out(finding.point, Some(finding), leaders.len() - index),
            },
        };
        Some(Analysis {
            variations: leaders.iter().enumerate().map(variation).collect(),
            best: Variation { finding: Finding { point, ..best }, continuation },
            moves: question.all_moves.then_some(moves),
            depth: budget.depth,
            nodes: budget.nodes,
        })
    }

    /// The best move, and every move if the question needs more than one.
    fn weigh(
        &mut self,
        game: &Game,
        question: Question,
        budget: &mut Budget,
    ) -> Option<(Finding, Vec<Finding>)> {
        let needs_moves = question.all_moves || question.variations > 1;
        let share = budget.left() / if needs_moves { 2 } else { 1 };
        budget.is_at_root = true;
        let best = budget.within(share, |budget| self.examine(game, question.goal(), budget));
        budget.is_at_root = false;
        let mut best = best?;
        if !needs_moves {
            return Some((best, Vec::new()));
        }
        let shown = Some(question.variations).filter(|_| !question.all_moves);
        let moves = match question.goal() {
            Goal::Solve => self.solve_each(game, best, budget),
            _ => self.examine_each(game, &mut best, shown, budget),
        };
        budget.tell(|| News::Moves(moves.clone()));
        Some((best, moves))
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
