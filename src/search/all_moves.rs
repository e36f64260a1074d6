//! A finding for every legal move.

use std::{cmp::Reverse, time::Duration};

use super::{
    Finding, PASS, Score, Searcher, Value,
    budget::{Budget, News},
    finding::Goal,
    general,
    gravity::book,
    method::Method,
    tactics,
};
use crate::engine::{Game, Point};

/// A move, and the search time spent on it.
struct Trial {
    finding: Finding,
    spent: Duration,
    /// A penalty in log-odds for an unlikely move, which offsets the noise of short searches.
    penalty: f32,
    /// Whether a search of it has ended with time to spare, so that more would add nothing.
    is_exhausted: bool,
}

/// This many of the best-ranked moves get no penalty.
const LIKELY: f32 = 8.0;

impl Finding {
    /// What the first of some sorted moves says of their position.
    pub(super) fn as_best_of(self, moves: &[Self]) -> Self {
        let plies = self.plies.filter(|_| moves.iter().all(|finding| finding.is_exact()));
        let is_proven = self.value == Value::Win || moves.iter().all(|at| at.is_proven());
        if is_proven { Self { plies, ..self } } else { Self::guess(self.point, self.score) }
    }
}

impl Searcher {
    /// Every legal move, best first. Updates `best` from them, unless it is already exact.
    /// If only so many will be `shown`, the others get little time.
    pub(super) fn examine_each(
        &mut self,
        game: &Game,
        best: &mut Finding,
        shown: Option<usize>,
        budget: &mut Budget,
    ) -> Vec<Finding> {
        let mut moves = book::findings(game)
            .unwrap_or_else(|| self.try_each(&mut game.clone(), *best, shown, budget));
        settle(&mut moves, *best);
        if let Some(&first) = moves.first().filter(|_| !best.is_exact()) {
            *best = first.as_best_of(&moves);
        }
        moves
    }

    /// Every legal move with its exact value and distance, best first. `best` is exact already.
    pub(super) fn solve_each(
        &mut self,
        game: &Game,
        best: Finding,
        budget: &mut Budget,
    ) -> Vec<Finding> {
        let points = game.open_points().chain(game.rules().passes().then_some(PASS));
        let position = &mut game.clone();
        let solve = |point| self.examine_after(position, point, Goal::Solve, budget);
        let mut moves = book::findings(game).unwrap_or_else(|| points.filter_map(solve).collect());
        moves.sort_by_key(|finding| Reverse((finding.merit(), finding.point == best.point)));
        moves
    }

    fn try_each(
        &mut self,
        game: &mut Game,
        best: Finding,
        shown: Option<usize>,
        budget: &mut Budget,
    ) -> Vec<Finding> {
        let mut points = self.ranked(game, game.open_points().collect(), budget);
        points.extend(game.rules().passes().then_some(PASS));
        let threats = tactics::winning_points(game, tactics::mover(game).opponent(), &points);
        let first_share = (budget.left() / 4 / points.len() as u32).max(Duration::from_micros(1));
        let mut trials =
            Vec::from_iter(points.into_iter().zip(1_u16..).filter_map(|(point, rank)| {
                let (known, spent) = match point == best.point {
                    true => (best, budget.left()),
                    // A move that there was no time for is taken to be a poor one.
                    false => (Finding::guess(point, Score::LEAST_GUESS), Duration::ZERO),
                };
                let is_too_slow = budget.left().is_zero() && tactics::is_slow_to_judge(game, point);
                let finding = if is_too_slow { known } else { at_a_glance(game, known, &threats)? };
                let penalty = (f32::from(rank) / LIKELY).ln().max(0.0) / 3.0;
                let penalty = if point == best.point { 0.0 } else { penalty };
                Some(Trial { finding, spent, penalty, is_exhausted: false })
            }));

        let wants_distance = general::may_solve(game) || !Method::of(game.rules()).is_selective();
        let is_open = |finding: Finding| match wants_distance {
            true => !finding.is_exact(),
            false => !finding.is_proven() && best.value != Value::Loss,
        };
        let weight = |place: u32| match shown {
            None => place,
            Some(count) => place.div_ceil(count as u32).pow(2),
        };
        // Every move is searched once. Then each search doubles a move's time, favouring the best.
        while !budget.left().is_zero() {
            trials.sort_by_key(|trial| Reverse(trial.finding.merit()));
            let open = trials.iter_mut().filter(|at| !at.is_exhausted && is_open(at.finding));
            let Some((trial, _)) =
                open.zip(1..).min_by_key(|(at, place)| at.spent.saturating_mul(weight(*place)))
            else {
                break;
            };
            let share = trial.spent.max(first_share);
            let before = budget.left();
            let is_cut_short = !trial.spent.is_zero() && before < share;
            trial.spent += share;
            let spent = trial.spent;
            let found = self.examine_move(game, trial.finding.point, share, budget);
            trial.is_exhausted = before.saturating_sub(budget.left()) < share / 2;
            if let Some(found) = found
                .filter(|found| found.is_proven() || !(is_cut_short || trial.finding.is_proven()))
            {
                let lowered = Finding::guess(found.point, found.score.lowered(trial.penalty));
                trial.finding = if found.is_proven() { found } else { lowered };
            }
            // Until each move has had its search, what an earlier look found is the better news.
            if spent > first_share {
                budget.tell(|| {
                    let mut moves = Vec::from_iter(trials.iter().map(|trial| trial.finding));
                    settle(&mut moves, best);
                    News::Moves(moves)
                });
            }
        }
        trials.into_iter().map(|trial| trial.finding).collect()
    }

    fn examine_move(
        &mut self,
        game: &mut Game,
        point: Point,
        share: Duration,
        budget: &mut Budget,
    ) -> Option<Finding> {
        // Setting a search up counts too, or a budget of nodes would hardly run down on a large board.
        budget.nodes += game.rules().size()?.area() as u64 / 4 + 1;
        budget.within(share, |budget| self.examine_after(game, point, Goal::Analyse, budget))
    }

    /// What a search of the position after a move says of that move.
    fn examine_after(
        &mut self,
        game: &mut Game,
        point: Point,
        goal: Goal,
        budget: &mut Budget,
    ) -> Option<Finding> {
        tactics::trying(game, point, |game| {
            tactics::ending(game).or_else(|| {
                let next = self.examine(game, goal, budget)?;
                Some(next.preceded_by(point, tactics::moves_again(game)))
            })
        })?
    }
}

/// Makes the findings of the moves agree with that of their position, and sorts them.
fn settle(moves: &mut [Finding], best: Finding) {
    // The search of the whole position looked deeper than any of these, and found nothing better.
    let is_best = |finding: &&Finding| finding.point == best.point && finding.value != Value::Loss;
    let ceiling = moves.iter().find(is_best).map(|finding| finding.score);
    for finding in moves.iter_mut().filter(|finding| !finding.is_proven()) {
        let score = finding.score.min(ceiling.unwrap_or(finding.score));
        *finding = match best.value {
            Value::Loss => Finding::proven(finding.point, Value::Loss, None),
            _ => Finding::guess(finding.point, score),
        };
    }
    moves.sort_by_key(|finding| {
        let is_best = finding.point == best.point;
        Reverse((is_best && best.is_exact(), finding.merit(), is_best))
    });
}

/// Judges a move without search: it may end the game, or let the opponent win at one of `threats`.
fn at_a_glance(game: &mut Game, known: Finding, threats: &[Point]) -> Option<Finding> {
    tactics::trying(game, known.point, |game| {
        let loses = !tactics::moves_again(game) && tactics::can_win_at(game, threats);
        let loss = Finding::proven(known.point, Value::Loss, Some(2));
        tactics::ending(game).unwrap_or(if loses { loss } else { known })
    })
}
