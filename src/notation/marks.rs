//! A rectangle in which any positive number is a player.

use std::num::NonZeroU64;

use crate::engine::{Cell, Point, Size};

pub type Mark = Option<NonZeroU64>;

pub struct Marks {
    pub size: Size,
    /// One for each cell, row by row.
    pub(super) cells: Vec<Mark>,
}

impl Marks {
    pub fn at(&self, point: Point) -> Mark {
        self.cells[self.size.index(point)?]
    }

    pub fn seen_by(&self, viewer: NonZeroU64) -> impl Fn(Point) -> Cell {
        move |point| match self.size.contains(point) {
            true => Cell::seen_by(viewer, self.at(point)),
            false => Cell::OffBoard,
        }
    }
}
