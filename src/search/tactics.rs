//! What can be read straight off the rules, with no search.

use super::{Budget, Finding, PASS, Value};
use crate::engine::{Allowance, Game, Move, MoveError, Player, Point, Turns, Win};

pub fn mover(game: &Game) -> Player {
    game.rules().mover(game.ply()).unwrap_or(Player::FIRST)
}

pub struct Choices {
    pub points: Vec<Point>,
    /// If the budget ran out before every point was judged, nothing can be proven from these.
    pub is_complete: bool,
}

/// The stones that can be played, but for forbidden ones. If there is none, a pass, or failing that the forbidden ones.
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
    let last_resorts = if game.rules().passes() { vec![PASS] } else { forbidden };
    Choices { points: if allowed.is_empty() { last_resorts } else { allowed }, is_complete }
}

/// Whether one more stone can be worse than none.
pub fn may_prefer_to_pass(game: &Game) -> bool {
    let rules = game.rules();
    rules.passes() && (rules.misere() || rules.win() != Win::AtLeast)
}

pub fn draws_by_passing(game: &Game) -> bool {
    game.rules().passes() && game.ends_with_a_pass()
}

/// These moves, and a pass where that could be better than any stone.
pub fn with_pass(game: &Game, points: &[Point]) -> Vec<Point> {
    let is_wanted = (may_prefer_to_pass(game) || draws_by_passing(game)) && points != [PASS];
    points.iter().copied().chain(is_wanted.then_some(PASS)).collect()
}

/// Plays a stone or a pass, and says whose it was.
#[inline]
pub fn play(game: &mut Game, point: Point) -> Result<Player, MoveError> {
    if point == PASS { game.pass() } else { game.play(point).map(|stone| stone.player) }
}

/// The last stone or pass, as a search names it, and whose it was.
pub fn last_play(game: &Game) -> Option<(Point, Player)> {
    let last = game.plies().next_back()?;
    Some((last.stone().map_or(PASS, |stone| stone.point), last.player()))
}

/// Whether playing here takes the referee more than a moment, as it can among Renju's threes.
pub fn is_slow_to_judge(game: &Game, point: Point) -> bool {
    game.forbidden_within(Move { point, player: mover(game) }, &mut Allowance::shallow()).is_err()
}

/// Whether whoever has just placed a stone has another to place.
pub fn moves_again(game: &Game) -> bool {
    !game.ends_with_a_pass() && game.moves().last().is_some_and(|last| last.player == mover(game))
}

/// Whether a lone [`urgent`] move is the only one to consider: the mover has one stone, and a line has one block.
pub fn is_forced(game: &Game) -> bool {
    game.rules().turns() == Turns::Alternate
        && !game.rules().win().can_be_blocked()
        && !draws_by_passing(game)
}

/// The last move's finding, if it has ended the game.
#[cfg_attr(not(feature = "judge"), expect(dead_code))]
pub fn ending(game: &Game) -> Option<Finding> {
    let (point, player) = last_play(game)?;
    let (value, plies) = match game.outcome()?.winner() {
        None => (Value::Draw, None),
        Some(winner) if winner == player => (Value::Win, Some(1)),
        Some(_) => (Value::Loss, Some(1)),
    };
    Some(Finding::proven(point, value, plies))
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
        && point != PASS
        && game.at(point).is_none()
        && game.would_complete_a_line(Move { point, player })
}

/// Looks at the game after a move, if it is legal, and then takes it back.
pub fn trying<T>(game: &mut Game, point: Point, look: impl FnOnce(&mut Game) -> T) -> Option<T> {
    play(game, point).ok()?;
    let seen = look(game);
    game.take_back();
    Some(seen)
}
