//! Where a stone may go, and where in Renju it would lose.

use super::{Code, Problem};
use crate::engine::{Allowance, Forbidden, Game, Move, Player, Point};

const MAX_CELLS: usize = 10_000;

pub fn check_can_be_listed(game: &Game) -> Result<(), Problem> {
    let remedy =
        "legal moves are listed only for boards of up to 10,000 cells; work them out from `moves`";
    let size = game.rules().size().filter(|size| size.area() <= MAX_CELLS);
    size.map(drop).ok_or_else(|| Problem::new(Code::Unsupported, remedy))
}

/// Visits those of some open points where the mover can play, each with why it is forbidden, if it is.
#[inline]
pub fn judge_points(
    game: &Game,
    points: impl Iterator<Item = Point>,
    mut visit: impl FnMut(Point, Option<Forbidden>),
) -> Result<(), Problem> {
    let player = game.next().unwrap_or(Player::FIRST);
    if !game.rules().win().restricts(player) {
        points.for_each(|point| visit(point, None));
        return Ok(());
    }
    let mut allowance = Allowance::for_moves(MAX_CELLS);
    for point in points {
        match game.forbidden_within(Move { point, player }, &mut allowance) {
            Ok(kind) => visit(point, kind),
            Err(_) if allowance.is_spent() => {
                let remedy = "too many of Black's threes depend on one another to judge them all; try the move that you want";
                return Err(Problem::new(Code::SearchLimit, remedy));
            }
            // A move there would be refused.
            Err(_) => {}
        }
    }
    Ok(())
}
