//! Runs the searches that suit a position, and gives each its share of the budget.

use std::time::Duration;

use rand::seq::SliceRandom;

use super::finding::Goal;
use super::{
    Finding, PASS, Score, Searcher, Value,
    budget::Budget,
    connect6::Connect6Search,
    general::{self, GeneralSearch},
    gravity::{self, book},
    method::Method,
    patterns::PatternSearch,
    tactics::{self, Choices},
};
use crate::engine::{Game, Point};

/// The most that the gravity solver leaves for a guess, in case it proves nothing.
const GUESS: Duration = Duration::from_millis(100);

impl Searcher {
    /// The best move that can be found in time, and whatever is proven about it.
    pub(super) fn examine(
        &mut self,
        game: &Game,
        goal: Goal,
        budget: &mut Budget,
    ) -> Option<Finding> {
        let found = self.search(game, goal, budget)?;
        // The selective searches know nothing of a draw by a second pass.
        Some(match found.value {
            _ if !tactics::draws_by_passing(game) || found.score >= Score::EVEN => found,
            Value::Loss => Finding::proven(PASS, Value::Draw, None),
            _ => Finding::guess(PASS, Score::EVEN),
        })
    }

    fn search(&mut self, game: &Game, goal: Goal, budget: &mut Budget) -> Option<Finding> {
        let (method, size) = (Method::of(game.rules()), game.rules().size()?);
        game.next()?;
        budget.nodes += 1;
        if let Some(mut findings) = book::findings(game) {
            if goal == Goal::Play {
                findings.shuffle(&mut self.random);
            }
            return findings.into_iter().rev().max_by_key(|finding| finding.merit());
        }
        if method == Method::Gravity && gravity::has_alternated(game) && !game.is_draw_inevitable()
        {
            let share = budget.left() - (budget.left() / 8).min(GUESS);
            let finding =
                budget.within(share, |budget| gravity::solve(game, size, goal, self, budget));
            if finding.is_some() {
                return finding;
            }
        }

        let Choices { points: choices, is_complete } = tactics::choices(game, budget);
        let urgent = tactics::urgent(game, &choices);
        let fallback = *urgent.first().or(choices.first())?;
        if !is_complete {
            return Some(Finding::guess(fallback, Score::EVEN));
        }
        if game.is_draw_inevitable() {
            return Some(Finding::proven(fallback, Value::Draw, None));
        }
        let every_choice = tactics::with_pass(game, &choices);
        if general::may_solve(game) {
            let mut general = GeneralSearch::new(game, size, &every_choice, self);
            let near = budget.within(budget.left() / 16, |budget| general.deepen(3, 0, budget));
            let solve = |budget: &mut Budget| general.solve(budget);
            let solved = Some(near)
                .filter(|near| near.is_exact())
                .or_else(|| budget.within(budget.left() / 8 * 7, solve));
            if solved.is_some() {
                return solved;
            }
        }
        match method {
            _ if goal == Goal::Solve => {}
            Method::Patterns if choices != [PASS] => {
                return Some(PatternSearch::new(game, self, budget)?.examine(&choices));
            }
            Method::Connect6 => return Some(Connect6Search::new(game, self, budget)?.examine()),
            Method::Patterns | Method::Gravity | Method::General => {}
        }
        let finding =
            GeneralSearch::new(game, size, &every_choice, self).deepen(usize::MAX, 0, budget);
        // However short the time was, a line in one move is not overlooked.
        let overlooks =
            !finding.is_proven() && !urgent.is_empty() && !urgent.contains(&finding.point);
        Some(if overlooks { Finding { point: fallback, ..finding } } else { finding })
    }

    /// Legal moves, from the most promising to the least, with no search.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub(super) fn ranked(
        &mut self,
        game: &Game,
        points: Vec<Point>,
        budget: &mut Budget,
    ) -> Vec<Point> {
        if Method::of(game.rules()) == Method::Patterns
            && let Some(mut search) = PatternSearch::new(game, self, budget)
        {
            return search.ranked(points);
        }
        let general = game.rules().size().map(|size| GeneralSearch::new(game, size, &points, self));
        general.map_or(points, |general| general.choices().to_vec())
    }
}
