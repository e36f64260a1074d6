//! A game's open points, kept as a list. Copying a list is several times faster than filling one.

use inarow::{engine::Point, judge::offline::LocalGame};
use pyo3::{prelude::*, types::PyList};

use crate::points::Tuples;

/// It follows a game forwards only, so an undo must drop it.
pub struct OpenPoints {
    /// The [`key`] of each of `tuples`, in order.
    keys: Vec<u32>,
    tuples: Py<PyList>,
    /// How many of the game's stones it has allowed for.
    stones: usize,
}

impl OpenPoints {
    pub fn new(py: Python, game: &LocalGame) -> PyResult<Self> {
        let (points, tuples) = (Vec::from_iter(game.game().open_points()), Tuples::get(py)?);
        let tuples = PyList::new(py, points.iter().map(|&point| tuples.of(point)))?.unbind();
        Ok(Self {
            keys: points.into_iter().map(key).collect(),
            tuples,
            stones: game.game().moves().len(),
        })
    }

    /// A new list of them, after the moves made since the last one.
    pub fn list<'py>(&mut self, py: Python<'py>, game: &LocalGame) -> PyResult<Bound<'py, PyList>> {
        let (tuples, moves) = (self.tuples.bind(py), game.game().moves());
        for stone in &moves[self.stones..] {
            if let Ok(index) = self.keys.binary_search(&key(stone.point)) {
                self.keys.remove(index);
                tuples.del_item(index)?;
            }
            if let Some(point) = game.opened_by(stone.point) {
                let index = self.keys.partition_point(|&other| other < key(point));
                self.keys.insert(index, key(point));
                tuples.insert(index, Tuples::get(py)?.of(point))?;
            }
        }
        self.stones = moves.len();
        Ok(tuples.get_slice(0, self.keys.len()))
    }
}

/// It sorts as the point does, and is quicker to compare.
fn key(Point { row, col }: Point) -> u32 {
    (row as u32) << 16 | col as u32
}
