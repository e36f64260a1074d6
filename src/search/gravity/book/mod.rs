//! The Connect Four opening book. Our solver writes both of its parts: see `examples/opening_book.rs`.

pub mod scores;
pub mod wins;

use super::{
    geometry::{ConnectFour, Geometry},
    is_connect_four,
    position::{Position, Score},
    position_of,
    root::Root,
    solver::Solver,
    table::SolverTable,
};
use crate::{
    engine::Game,
    search::{Budget, Finding},
};

/// The exact finding for every move, from the middle column outwards, if the book has the position.
pub fn findings(game: &Game) -> Option<Vec<Finding>> {
    (is_connect_four(game.rules()) && super::has_alternated(game) && game.ply() < scores::PLIES)
        .then_some(())?;
    let position = position_of(ConnectFour, game);
    let moves = scored_moves(position)?.into_iter();
    Some(moves.map(|(cell, score)| position.finding(ConnectFour, cell, score)).collect())
}

fn scored_moves(position: Position<u64>) -> Option<Vec<(u64, Score)>> {
    let score = |cell| match cell & position.winning_cells(ConnectFour) {
        0 => Some(-scores::score(position.after(ConnectFour, cell))?),
        _ => Some(position.soonest_win()),
    };
    cells(position).map(|cell| Some((cell, score(cell)?))).collect()
}

/// The moves, from the middle column outwards.
fn cells(position: Position<u64>) -> impl Iterator<Item = u64> {
    let columns =
        (0..ConnectFour.cols()).map(|place| ConnectFour.column(ConnectFour.central_column(place)));
    columns.map(move |column| column & position.playable(ConnectFour)).filter(|&cell| cell != 0)
}

fn key(position: Position<u64>) -> u64 {
    position.shared_key(ConnectFour)
}

/// A solver for one position of the book.
fn root<'a>(
    position: Position<u64>,
    table: &'a mut [u64],
    budget: &'a mut Budget,
) -> Root<'a, ConnectFour> {
    let table = SolverTable::new(table).expect("it is large enough");
    Root::new(Solver { geometry: ConnectFour, table, budget }, position)
}
