//! A board as a picture, with no history.

use super::{Cell, Player, Point, Size};

/// A rectangle of cells, each empty or holding a mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<Mark> {
    size: Size,
    cells: Vec<Option<Mark>>,
}

/// A grid of players' stones.
pub type Board = Grid<Player>;

impl<Mark: Copy + PartialEq> Grid<Mark> {
    /// A grid from its cells, row by row from the top left, if their number fits the size.
    pub fn new(size: Size, cells: Vec<Option<Mark>>) -> Option<Self> {
        (cells.len() == size.area()).then_some(Self { size, cells })
    }

    /// A grid with the mark that `mark_at` gives for each point.
    pub fn from_fn(size: Size, mark_at: impl FnMut(Point) -> Option<Mark>) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.points().map(mark_at));
        Self { size, cells }
    }

    /// The grid's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The mark at a point, unless it is empty or off the grid.
    pub fn at(&self, point: Point) -> Option<Mark> {
        self.cells[self.size.index(point)?]
    }

    /// The rows, top first.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Mark>]> {
        self.cells.chunks(self.size.cols())
    }

    pub(crate) fn cells(&self) -> &[Option<Mark>] {
        &self.cells
    }

    pub(super) fn set(&mut self, index: usize, mark: Option<Mark>) {
        self.cells[index] = mark;
    }

    pub(crate) fn seen_by(&self, viewer: Mark) -> impl Fn(Point) -> Cell {
        move |point| match self.size.index(point) {
            Some(index) => Cell::seen_by(viewer, self.cells[index]),
            None => Cell::OffBoard,
        }
    }
}
