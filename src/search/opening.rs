//! The steps of an opening, for a bot.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::{Finding, Level, PASS, Score, Searcher, budget::Budget, finding::Goal, tactics};
use crate::engine::{Choice, Due, Game, Move, Opening, Player, Point, are_symmetrical};

/// How many ways to take a step are tried, at each level.
const TRIES: [u32; 5] = [1, 2, 4, 8, 16];
const TIME_PER_TRY: Duration = Duration::from_millis(40);
/// Stones that are meant to be fair go among so many cells, nearest to the middle.
const NEAR_CELLS: usize = 81;

pub enum OpeningPlay {
    Stones(Vec<Move>),
    Choice(Choice),
    Count(u8),
    Offers(Vec<Point>),
}

impl Searcher {
    /// Takes the step that is due, if there is one.
    pub(crate) fn open(
        &mut self,
        game: &Game,
        opening: Opening,
        level: Level,
        budget: &mut Budget,
    ) -> Option<OpeningPlay> {
        let (tries, due) = (TRIES[usize::from(level.number()) - 1], opening.due()?);
        Some(budget.within(TIME_PER_TRY * tries, |budget| match due {
            Due::Stone { left, .. } if opening.may_yet_swap() => {
                OpeningPlay::Stones(self.fairest_stones(game, opening, left, tries, budget))
            }
            Due::Stone { .. } => {
                let mut points = self.ranked(game, allowed_points(game, opening), budget);
                points.truncate(tries as usize);
                OpeningPlay::Stones(self.best_stone(game, &points, tactics::mover(game), budget))
            }
            Due::Pick => OpeningPlay::Stones(self.best_stone(
                game,
                &Vec::from_iter(opening.offers()),
                Player::SECOND,
                budget,
            )),
            Due::Choice(other) => {
                OpeningPlay::Choice(self.best_choice(game, opening, other, budget))
            }
            Due::Count(max) => OpeningPlay::Count(self.fairest_count(game, max, budget)),
            Due::Offers(count) => OpeningPlay::Offers(
                self.fifths(game, count, budget).iter().map(|fifth| fifth.point).collect(),
            ),
        }))
    }

    /// The other player picks a side after these, so they are as even as can be found.
    fn fairest_stones(
        &mut self,
        game: &Game,
        opening: Opening,
        count: u8,
        tries: u32,
        budget: &mut Budget,
    ) -> Vec<Move> {
        let share = budget.left() / tries;
        let attempts = (0..tries).map(|_| {
            let (mut game, mut opening) = (game.clone(), opening);
            for _ in 0..count {
                let near = allowed_points(&game, opening);
                near.choose(&mut self.random).into_iter().for_each(|&point| _ = game.play(point));
                opening.place();
            }
            let score = budget.within(share, |budget| self.score_for(Player::FIRST, &game, budget));
            (score.max(score.reversed()), game)
        });
        let fairest = attempts.min_by_key(|&(better_side, _)| better_side);
        fairest.map_or(Vec::new(), |(_, after)| after.moves()[game.stone_count()..].to_vec())
    }

    /// The next stone, on the one of `points` that suits `side` best.
    fn best_stone(
        &mut self,
        game: &Game,
        points: &[Point],
        side: Player,
        budget: &mut Budget,
    ) -> Vec<Move> {
        let (share, game) = (budget.left() / points.len().max(1) as u32, &mut game.clone());
        let best = points.iter().rev().max_by_key(|&&point| {
            tactics::trying(game, point, |game| {
                budget.within(share, |budget| self.score_for(side, game, budget))
            })
        });
        Vec::from_iter(best.map(|&point| Move { point, player: tactics::mover(game) }))
    }

    fn best_choice(
        &mut self,
        game: &Game,
        opening: Opening,
        other: Option<Choice>,
        budget: &mut Budget,
    ) -> Choice {
        let ten = (other == Some(Choice::OfferTen)).then_some(10);
        let count = ten.or(opening.declared()).filter(|_| tactics::mover(game) == Player::FIRST);
        // White would pick the worst of the fifth moves.
        let worst_offer = count.and_then(|count| self.fifths(game, count, budget).pop());
        match (worst_offer.map(|fifth| fifth.score >= Score::EVEN), other) {
            (Some(true), Some(Choice::OfferTen)) => Choice::OfferTen,
            (Some(true), _) => Choice::Black,
            (Some(false), None) => Choice::White,
            _ if self.score_for(Player::FIRST, game, budget) > Score::EVEN => Choice::Black,
            _ => Choice::White,
        }
    }

    /// The better Black stands, the more fifth moves it takes to make the game even.
    fn fairest_count(&mut self, game: &Game, max: u8, budget: &mut Budget) -> u8 {
        let count = if tactics::mover(game) == Player::FIRST {
            self.fifths(game, max, budget).iter().filter(|fifth| fifth.score >= Score::EVEN).count()
                as u8
        } else {
            let lead = 2.0 * self.score_for(Player::FIRST, game, budget).points() - 1.0;
            (lead * f64::from(max)).ceil() as u8
        };
        count.clamp(1, max)
    }

    /// Black's best moves, best first, of which no two are symmetrical. A quarter of the time is left over.
    fn fifths(&mut self, game: &Game, count: u8, budget: &mut Budget) -> Vec<Finding> {
        let best =
            budget.within(budget.left() / 8, |budget| self.examine(game, Goal::Review, budget));
        let all = best.map(|mut best| {
            budget.within(budget.left() / 7 * 5, |budget| {
                self.examine_each(game, &mut best, None, budget)
            })
        });
        let mut fifths = Vec::<Finding>::new();
        for found in all.into_iter().flatten().filter(|found| found.point != PASS) {
            let has_twin =
                fifths.iter().any(|fifth| are_symmetrical(game.moves(), fifth.point, found.point));
            if fifths.len() < usize::from(count) && !has_twin {
                fifths.push(found);
            }
        }
        fifths
    }

    fn score_for(&mut self, side: Player, game: &Game, budget: &mut Budget) -> Score {
        let score =
            self.examine(game, Goal::Review, budget).map_or(Score::EVEN, |found| found.score);
        if side == tactics::mover(game) { score } else { score.reversed() }
    }
}

/// Those nearest to the middle, of the points where the opening lets the next stone go.
fn allowed_points(game: &Game, opening: Opening) -> Vec<Point> {
    let mut points =
        Vec::from_iter(game.open_points().filter(|&point| opening.check(game, point).is_ok()));
    points.sort_by_key(|&point| game.rules().size().map(|size| size.middle().distance(point)));
    points.truncate(NEAR_CELLS);
    points
}
