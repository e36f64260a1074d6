//! Gives each kind of search its share of the time, and keeps what they prove.

use std::{cmp::Reverse, time::Duration};

use super::{
    Finding, Searcher, Value,
    budget::Budget,
    general::GeneralSearch,
    gravity::{self, SearchGoal},
    patterns,
    tactics::{self, Choices},
};
use crate::engine::{Game, Point};

/// What is known of a position.
pub struct Analysis {
    /// The best move, with the position's value.
    pub best: Finding,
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
        mut budget: Budget,
        all_moves: bool,
    ) -> Option<Analysis> {
        let budget = &mut budget;
        let share = budget.left() / if all_moves { 2 } else { 1 };
        let mut best =
            budget.within(share, |budget| self.examine(game, SearchGoal::Analyse, budget))?;
        let moves = all_moves.then(|| self.examine_each(&mut game.clone(), &mut best, budget));
        Some(Analysis { best, moves, nodes: budget.nodes })
    }

    /// The best move that can be found in time, and whatever is proven about it.
    pub(super) fn examine(
        &mut self,
        game: &Game,
        aim: SearchGoal,
        budget: &mut Budget,
    ) -> Option<Finding> {
        let (rules, size) = (game.rules(), game.rules().size()?);
        game.next()?;
        if gravity::fits(rules) && !game.is_draw_inevitable() {
            // The rest is for a guess, in case nothing is proven.
            let share = budget.left() - (budget.left() / 8).min(Duration::from_millis(100));
            let finding =
                budget.within(share, |budget| gravity::solve(game, size, aim, self, budget));
            if finding.is_some() {
                return finding;
            }
        }

        let Choices { points: choices, is_complete } = tactics::choices(game, budget);
        let urgent = tactics::urgent(game, &choices);
        let fallback = *urgent.first().or(choices.first())?;
        if !is_complete {
            return Some(Finding::unproven(fallback));
        }
        let mut general = GeneralSearch::new(game, size, &choices, self);
        if game.is_draw_inevitable() {
            return Some(Finding { point: general.choices()[0], value: Value::Draw, plies: None });
        }
        let near = budget.within(budget.left() / 16, |budget| general.deepen(3, 0, budget));
        if near.is_exact() {
            return Some(near);
        }
        if let Some(solved) = budget.within(budget.left() / 8 * 7, |budget| general.solve(budget)) {
            return Some(solved);
        }
        let finding = if patterns::fits(rules) {
            let mut search = patterns::PatternSearch::new(game, size, self, budget);
            match search.proven_vcf(game) {
                Some(point) => Finding { point, value: Value::Win, plies: None },
                None if !urgent.is_empty() => near,
                None => Finding::unproven(search.choose(&choices, 60).unwrap_or(near.point)),
            }
        } else {
            general.deepen(usize::MAX, 0, budget)
        };
        // However short the time was, a line in one move is not overlooked.
        let overlooks = finding.value == Value::Unknown && !urgent.contains(&finding.point);
        Some(
            urgent.first().filter(|_| overlooks).map_or(finding, |&point| Finding::unproven(point)),
        )
    }

    /// A finding for every legal move, best first. `best` learns from them.
    fn examine_each(
        &mut self,
        game: &mut Game,
        best: &mut Finding,
        budget: &mut Budget,
    ) -> Vec<Finding> {
        let points = Vec::from_iter(game.open_points());
        let threats = tactics::winning_points(game, tactics::mover(game).opponent(), &points);
        let at_a_glance = |game: &mut Game, point: Point| {
            let known =
                Some(*best).filter(|best| best.point == point).unwrap_or(Finding::unproven(point));
            if budget.left().is_zero() && tactics::is_slow_to_judge(game, point) {
                return Some(known);
            }
            let loss = Finding { point, value: Value::Loss, plies: Some(2) };
            tactics::trying(game, point, |game| {
                tactics::ending(game, point).unwrap_or(if tactics::can_win_at(game, &threats) {
                    loss
                } else {
                    known
                })
            })
        };
        let mut moves =
            Vec::from_iter(points.into_iter().filter_map(|point| at_a_glance(game, point)));

        // The first round settles the easy moves, and leaves its spare time to the hard ones.
        for caution in [4, 1] {
            let mut open = moves.iter().filter(|finding| !finding.is_exact()).count() as u32;
            for finding in moves.iter_mut().filter(|finding| !finding.is_exact()) {
                if budget.left().is_zero() {
                    break;
                }
                let share = (budget.left() / (caution * open)).max(Duration::from_millis(1));
                let examine = |game: &mut Game| {
                    budget.within(share, |budget| self.examine(game, SearchGoal::Analyse, budget))
                };
                if let Some(reply) = tactics::trying(game, finding.point, examine)
                    .flatten()
                    .filter(|reply| reply.value != Value::Unknown)
                {
                    *finding = reply.preceded_by(finding.point);
                }
                open -= 1;
            }
        }

        if best.value == Value::Loss {
            moves.iter_mut().for_each(|finding| finding.value = Value::Loss);
        }
        moves.sort_by_key(|finding| {
            Reverse((
                best.is_exact() && finding.point == best.point,
                finding.merit(),
                finding.point == best.point,
            ))
        });
        if let Some(&first) = moves.first().filter(|_| !best.is_exact()) {
            let is_settled = first.value == Value::Win
                || moves.iter().all(|finding| finding.value != Value::Unknown);
            *best = Finding {
                point: first.point,
                value: if is_settled { first.value } else { best.value },
                plies: first.plies.filter(|_| moves.iter().all(|finding| finding.is_exact())),
            };
        }
        moves
    }
}
