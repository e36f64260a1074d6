//! What can be read straight off the rules, with no search.

use super::{Finding, Value};
use crate::engine::{Game, Move, Player, Point};

pub fn mover(game: &Game) -> Player {
    game.rules().mover(game.moves().len()).unwrap_or(Player::FIRST)
}

/// The legal moves, without the forbidden ones unless nothing else is left.
pub fn choices(game: &Game) -> Vec<Point> {
    let player = mover(game);
    let those = |are_forbidden| {
        let fits = |&point: &Point| {
            game.forbidden(Move { point, player }).is_ok_and(|why| why.is_some() == are_forbidden)
        };
        Vec::from_iter(game.open_points().filter(fits))
    };
    Some(those(false)).filter(|allowed| !allowed.is_empty()).unwrap_or_else(|| those(true))
}

/// The result of the game, if the move just made at `point` has ended it.
pub fn ending(game: &Game, point: Point) -> Option<Finding> {
    let (value, plies) = match game.outcome()?.winner() {
        None => (Value::Draw, None),
        Some(winner) if winner == mover(game) => (Value::Loss, Some(1)),
        Some(_) => (Value::Win, Some(1)),
    };
    Some(Finding { point, value, plies })
}

/// Those of `choices` that win at once, or failing that, the best of those where the other player would.
pub fn urgent(game: &Game, choices: &[Point]) -> Vec<Point> {
    let wins = winning_points(game, mover(game), choices);
    if !wins.is_empty() {
        return wins;
    }
    let threats = winning_points(game, mover(game).opponent(), choices);
    if threats.is_empty() {
        return threats;
    }
    // Under Caro, one block can also spoil the line that another point would make.
    let game = &mut game.clone();
    let stops_all = |&point: &Point| {
        trying(game, point, |game| winning_points(game, mover(game), &threats).is_empty())
            == Some(true)
    };
    let cures = Vec::from_iter(threats.iter().copied().filter(stops_all));
    if cures.is_empty() { threats } else { cures }
}

/// Those of `points` that are free, and where a stone of `player`'s would win.
pub fn winning_points(game: &Game, player: Player, points: &[Point]) -> Vec<Point> {
    points.iter().copied().filter(|&point| wins_at(game, player, point)).collect()
}

fn wins_at(game: &Game, player: Player, point: Point) -> bool {
    !game.rules().misere()
        && game.at(point).is_none()
        && game.would_complete_a_line(Move { point, player })
}

/// Whether playing `threats` in order wins against every reply, by the referee's own rules.
pub fn wins_by_force(game: &mut Game, threats: &[Point]) -> bool {
    let attacker = mover(game);
    let has_won =
        |game: &Game| game.outcome().is_some_and(|outcome| outcome.winner() == Some(attacker));
    let mut finisher = None;
    let mut can_finish = |game: &Game| {
        let finishes = |&point: &Point| wins_at(game, attacker, point);
        finisher = finisher.filter(finishes).or_else(|| game.open_points().find(finishes));
        finisher.is_some()
    };
    let Some((&first, rest)) = threats.split_first() else { return false };
    trying(game, first, |game| {
        let mut is_refuted = |game: &mut Game| match game.outcome() {
            Some(_) => has_won(game),
            None => can_finish(game) || wins_by_force(game, rest),
        };
        match game.outcome() {
            Some(_) => has_won(game),
            None => Vec::from_iter(game.open_points())
                .into_iter()
                .all(|reply| trying(game, reply, &mut is_refuted) == Some(true)),
        }
    }) == Some(true)
}

/// Looks at the game after a move, if it is legal, and then takes it back.
pub fn trying<T>(game: &mut Game, point: Point, look: impl FnOnce(&mut Game) -> T) -> Option<T> {
    game.play(point).ok()?;
    let seen = look(game);
    game.undo();
    Some(seen)
}
