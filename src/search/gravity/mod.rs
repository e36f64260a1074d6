//! The exact solver for gravity boards that fit in 128 bits.

mod bits;
pub mod book;
mod parity;
mod position;
mod root;
mod shape;
mod solver;
mod table;

pub use root::Aim;

use self::{
    bits::Bits,
    position::Position,
    root::Root,
    shape::{AnyShape, ConnectFour, Shape},
    solver::Solver,
    table::Table,
};
use super::{Finding, deadline::Deadline, memory::Memory};
use crate::engine::{Game, Rules, Size, Win};

pub fn fits(rules: &Rules) -> bool {
    let is_plain = rules.gravity() && rules.win() == Win::AtLeast && !rules.misere();
    is_plain && rules.size().is_some_and(|size| bits_for(size) <= 128)
}

pub fn is_connect_four(rules: &Rules) -> bool {
    fits(rules) && rules.k() == 4 && rules.size() == Size::new(6, 7)
}

fn bits_for(size: Size) -> usize {
    (size.rows() + 1) * size.cols()
}

/// Solves a pending game whose rules [`fits`] accepts, as far as time allows. There is no finding
/// if not even a draw could be secured or a loss proven.
pub fn solve(
    game: &Game,
    size: Size,
    aim: Aim,
    memory: &mut Memory,
    deadline: &mut Deadline,
) -> Option<Finding> {
    // No longer line fits on any of these boards.
    let (rows, cols, k) =
        (size.rows() as u32, size.cols() as u32, game.rules().k().min(128) as u32);
    match bits_for(size) {
        _ if is_connect_four(game.rules()) => solve_as(ConnectFour, game, aim, memory, deadline),
        ..=64 => solve_as(AnyShape::<u64>::new(rows, cols, k), game, aim, memory, deadline),
        _ => solve_as(AnyShape::<u128>::new(rows, cols, k), game, aim, memory, deadline),
    }
}

fn solve_as<S: Shape>(
    shape: S,
    game: &Game,
    aim: Aim,
    memory: &mut Memory,
    deadline: &mut Deadline,
) -> Option<Finding> {
    let solver = Solver { shape, table: Table::new(memory.solved(game.rules())), deadline };
    Root::new(solver, position_of(shape, game)).examine(aim)
}

fn position_of<S: Shape>(shape: S, game: &Game) -> Position<S::Bits> {
    game.moves().iter().fold(Position::empty(shape), |position, stone| {
        position.after(
            shape,
            (position.playable(shape) & shape.column(stone.point.col as u32)).lowest(),
        )
    })
}
