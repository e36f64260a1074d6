//! The exact solver for gravity boards that fit in 128 bits.

mod bits;
pub mod book;
mod geometry;
mod parity;
mod position;
mod root;
mod solver;
mod table;

use self::{
    bits::Bits,
    geometry::{AnyGeometry, ConnectFour, Geometry},
    position::Position,
    root::Root,
    solver::Solver,
    table::SolverTable,
};
use super::{Budget, Finding, Searcher, finding::Goal};
use crate::engine::{Game, Rules, Size, Turns, Win};

pub fn fits(rules: &Rules) -> bool {
    let is_plain = rules.gravity() && rules.win() == Win::AtLeast && !rules.misere();
    is_plain
        && rules.turns() == Turns::Alternate
        && rules.size().is_some_and(|size| bits_for(size) <= 128)
}

pub fn is_connect_four(rules: &Rules) -> bool {
    fits(rules) && rules.k() == 4 && rules.size() == Size::new(6, 7)
}

fn bits_for(size: Size) -> usize {
    (size.rows() + 1) * size.cols()
}

/// Solves a pending game whose rules [`fits`] accepts, as far as time allows. There is no finding
/// if not even a draw could be secured or a loss proven, or if the table is too small.
pub fn solve(
    game: &Game,
    size: Size,
    goal: Goal,
    searcher: &mut Searcher,
    budget: &mut Budget,
) -> Option<Finding> {
    // No line longer than 128 fits on these boards, so k can be capped.
    let (rows, cols, k) =
        (size.rows() as u32, size.cols() as u32, game.rules().k().min(128) as u32);
    match bits_for(size) {
        _ if is_connect_four(game.rules()) => solve_as(ConnectFour, game, goal, searcher, budget),
        ..=64 => solve_as(AnyGeometry::<u64>::new(rows, cols, k), game, goal, searcher, budget),
        _ => solve_as(AnyGeometry::<u128>::new(rows, cols, k), game, goal, searcher, budget),
    }
}

fn solve_as<G: Geometry>(
    geometry: G,
    game: &Game,
    goal: Goal,
    searcher: &mut Searcher,
    budget: &mut Budget,
) -> Option<Finding> {
    let solver =
        Solver { geometry, table: SolverTable::new(searcher.tables.solved(game.rules()))?, budget };
    let mut root = Root::new(solver, position_of(geometry, game));
    if is_connect_four(game.rules()) {
        let position = position_of(ConnectFour, game);
        if let Some(col) = book::wins::column(position) {
            root.assume_win(col);
        }
        // At its last ply the book has the score, but not the move.
        if game.ply() == book::scores::PLIES
            && let Some(score) = book::scores::score(position)
        {
            root.assume_at_most(score);
        }
    }
    root.examine(goal, &mut searcher.random)
}

fn position_of<G: Geometry>(geometry: G, game: &Game) -> Position<G::Bits> {
    game.moves().iter().fold(Position::empty(geometry), |position, stone| {
        let column = geometry.column(stone.point.col as u32);
        position.after(geometry, (position.playable(geometry) & column).lowest())
    })
}

/// The solver and the book take the stones to have been played in turn, as a composed position's were not.
pub fn has_alternated(game: &Game) -> bool {
    game.pass_count() == 0
}
