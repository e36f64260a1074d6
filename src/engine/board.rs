//! A board as a picture, with no history.

use super::{Cell, Player, Point, Size};

/// A rectangle of cells, each empty or holding a stone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    cells: Vec<Option<Player>>,
}

impl Board {
    /// A board from its cells, row by row from the top left, if their number fits the size.
    pub fn new(size: Size, cells: Vec<Option<Player>>) -> Option<Self> {
        (cells.len() == size.area()).then_some(Self { size, cells })
    }

    /// A board with the stone that `stone_at` gives for each point.
    pub fn from_fn(size: Size, stone_at: impl FnMut(Point) -> Option<Player>) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.points().map(stone_at));
        Self { size, cells }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose stone is at a point, unless it is empty or off the board.
    pub fn at(&self, point: Point) -> Option<Player> {
        self.cells[self.size.index(point)?]
    }

    /// The rows, top first.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Player>]> {
        self.cells.chunks(self.size.cols())
    }

    pub(crate) fn cells(&self) -> &[Option<Player>] {
        &self.cells
    }

    pub(super) fn set(&mut self, index: usize, stone: Option<Player>) {
        self.cells[index] = stone;
    }

    pub(crate) fn seen_by(&self, viewer: Player) -> impl Fn(Point) -> Cell {
        move |point| match self.size.index(point) {
            Some(index) => Cell::seen_by(viewer, self.cells[index]),
            None => Cell::OffBoard,
        }
    }
}
