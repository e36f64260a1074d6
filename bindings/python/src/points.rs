//! Points as tuples. Making them afresh would cost more than the move that they are listed for.

use inarow::engine::Point;
use pyo3::{prelude::*, sync::PyOnceLock, types::PyTuple};

/// The points of boards up to this size are made once.
const SIDE: i64 = 32;

#[derive(Clone, Copy)]
pub struct Tuples<'py>(Python<'py>, &'static [Py<PyTuple>]);

impl<'py> Tuples<'py> {
    pub fn get(py: Python<'py>) -> PyResult<Self> {
        static MADE: PyOnceLock<Vec<Py<PyTuple>>> = PyOnceLock::new();
        let make = |index| Ok((index / SIDE, index % SIDE).into_pyobject(py)?.unbind());
        Ok(Self(py, MADE.get_or_try_init(py, || PyResult::from_iter((0..SIDE * SIDE).map(make)))?))
    }

    #[inline]
    pub fn of(self, Point { row, col }: Point) -> Bound<'py, PyTuple> {
        if (0..SIDE).contains(&row) && (0..SIDE).contains(&col) {
            return self.1[(row * SIDE + col) as usize].bind(self.0).clone();
        }
        PyTuple::new(self.0, [row, col]).expect("two numbers make a tuple")
    }
}
