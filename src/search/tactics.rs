//! What can be read straight off the rules, with no search.

use super::{Budget, Finding, Value};
use crate::engine::{Allowance, Game, Move, Player, Point};

pub fn mover(game: &Game) -> Player {
    game.rules().mover(game.moves().len()).unwrap_or(Player::FIRST)
}

pub struct Choices {
    pub points: Vec<Point>,
    /// If the budget ran out before every point was judged, nothing can be proven from these.
    pub is_complete: bool,
}

/// The legal moves, without the forbidden ones unless nothing else is left.
pub fn choices(game: &Game, budget: &Budget) -> Choices {
    let (player, mut is_complete) = (mover(game), true);
    let (mut allowed, mut forbidden) = (Vec::new(), Vec::new());
    for point in game.open_points() {
        let stone = Move { point, player };
        let verdict = game.forbidden_within(stone, &mut Allowance::shallow()).or_else(|deep| {
            is_complete &= !budget.left().is_zero();
            if is_complete { game.forbidden(stone) } else { Err(deep) }
        });
        match verdict {
            Ok(None) => allowed.push(point),
            Ok(Some(_)) => forbidden.push(point),
            Err(_) => {}
        }
    }
    Choices { points: if allowed.is_empty() { forbidden } else { allowed }, is_complete }
}

/// Whether playing here takes the referee more than a moment, as it can among Renju's threes.
pub fn is_slow_to_judge(game: &Game, point: Point) -> bool {
    game.forbidden_within(Move { point, player: mover(game) }, &mut Allowance::shallow()).is_err()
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
        !is_slow_to_judge(game, point)
            && trying(game, point, |game| can_win_at(game, &threats)) == Some(false)
    };
    let cures = Vec::from_iter(threats.iter().copied().filter(stops_all));
    if cures.is_empty() { threats } else { cures }
}

/// Those of `points` that are free, and where a stone of `player`'s would win.
pub fn winning_points(game: &Game, player: Player, points: &[Point]) -> Vec<Point> {
    points.iter().copied().filter(|&point| wins_at(game, player, point)).collect()
}

/// Whether the mover would win at any of `points`.
pub fn can_win_at(game: &Game, points: &[Point]) -> bool {
    points.iter().any(|&point| wins_at(game, mover(game), point))
}

fn wins_at(game: &Game, player: Player, point: Point) -> bool {
    !game.rules().misere()
        && game.at(point).is_none()
        && game.would_complete_a_line(Move { point, player })
}

/// Whether playing `threats` in order wins against every reply, by the referee's own rules.
/// It is false too if the budget runs out first.
pub fn wins_by_force(game: &mut Game, threats: &[Point], budget: &Budget) -> bool {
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
            None => can_finish(game) || wins_by_force(game, rest, budget),
        };
        match game.outcome() {
            Some(_) => has_won(game),
            None => Vec::from_iter(game.open_points()).into_iter().all(|reply| {
                !budget.left().is_zero() && trying(game, reply, &mut is_refuted) == Some(true)
            }),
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
