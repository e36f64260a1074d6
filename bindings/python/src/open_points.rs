//! A game's open points, kept as a list. Copying a list is several times faster than filling one.

use inarow::{engine::Point, judge::offline::LocalGame};
use pyo3::{prelude::*, types::PyList};

use crate::points::Tuples;

/// It follows a game forwards only, so an undo must drop it.
pub struct OpenPoints {
    /// In order, and the same as `tuples`.
    points: Vec<Point>,
    tuples: Py<PyList>,
    /// How many of the game's stones it has allowed for.
    stones: usize,
}

impl OpenPoints {
    pub fn new(py: Python, game: &LocalGame) -> PyResult<Self> {
        let (points, tuples) = (Vec::from_iter(game.game().open_points()), Tuples::get(py)?);
        let tuples = PyList::new(py, points.iter().map(|&point| tuples.of(point)))?.unbind();
        Ok(Self { points, tuples, stones: game.game().moves().len() })
    }

    /// A new list of them, after the moves made since the last one.
    pub fn list<'py>(&mut self, py: Python<'py>, game: &LocalGame) -> PyResult<Bound<'py, PyList>> {
        let (tuples, moves) = (self.tuples.bind(py), game.game().moves());
        for stone in &moves[self.stones..] {
            if let Ok(index) = self.points.binary_search(&stone.point) {
                self.points.remove(index);
                tuples.del_item(index)?;
            }
            if let Some(point) = game.opened_by(stone.point) {
                let index = self.points.partition_point(|&other| other < point);
                self.points.insert(index, point);
                tuples.insert(index, Tuples::get(py)?.of(point))?;
            }
        }
        self.stones = moves.len();
        Ok(tuples.get_slice(0, self.points.len()))
    }
}
