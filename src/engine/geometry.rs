//! Points, directions, runs and board sizes.

use std::fmt;

/// A cell. Rows and columns count from 0, and row 0 is the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row, counted downwards.
    pub row: i64,
    /// The column, counted to the right.
    pub col: i64,
}

impl Point {
    /// The largest coordinate on an unbounded board: what JavaScript holds exactly.
    pub const MAX_COORDINATE: i64 = (1 << 53) - 1;

    /// The point at this row and column.
    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }

    /// The point `count` cells along `axis`. A positive count gives a larger point.
    pub(crate) fn step(self, axis: Axis, count: i64) -> Self {
        let (down, right) = match axis {
            Axis::Row => (0, 1),
            Axis::Column => (1, 0),
            Axis::Diagonal => (1, 1),
            Axis::AntiDiagonal => (1, -1),
        };
        Self::new(self.row + down * count, self.col + right * count)
    }

    /// How many king's steps lie between two points.
    pub(crate) fn distance(self, other: Self) -> u64 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.col)
    }
}

/// A direction that a line can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    Row,
    Column,
    Diagonal,
    AntiDiagonal,
}

impl Axis {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::AntiDiagonal];
}

/// An unbroken run of one player's marks, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    /// The smaller end.
    pub from: Point,
    /// The larger end.
    pub to: Point,
}

impl Line {
    /// The run through `point` with so many cells on each side of it.
    pub(super) fn around(point: Point, axis: Axis, before: u32, after: u32) -> Self {
        Self { from: point.step(axis, -i64::from(before)), to: point.step(axis, after.into()) }
    }

    pub(crate) fn length(self) -> u64 {
        self.from.distance(self.to) + 1
    }

    /// Sorts lines, and keeps a lone stone once, though it is a run on all four axes.
    pub(crate) fn listed(lines: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut lines = Vec::from_iter(lines);
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}

/// The rows and columns of a bounded board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u16,
    cols: u16,
}

impl Size {
    /// The longest side that a board can have.
    pub const MAX_SIDE: usize = 10_000;
    pub(super) const SMALL_SIDE: usize = 32;

    /// A size, if both sides are from 1 to [`Self::MAX_SIDE`].
    pub fn new(rows: usize, cols: usize) -> Option<Self> {
        let side = |length| (1..=Self::MAX_SIDE).contains(&length).then_some(length as u16);
        Some(Self { rows: side(rows)?, cols: side(cols)? })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Whether the point is on the board.
    pub fn contains(self, point: Point) -> bool {
        self.index(point).is_some()
    }

    /// Every point, row by row from the top left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows.into())
            .flat_map(move |row| (0..self.cols.into()).map(move |col| Point::new(row, col)))
    }

    pub(crate) fn middle(self) -> Point {
        Point::new(i64::from(self.rows / 2), i64::from(self.cols / 2))
    }

    /// The point's place in [`Self::points`].
    pub(crate) fn index(self, point: Point) -> Option<usize> {
        let inside = (0..self.rows.into()).contains(&point.row)
            && (0..self.cols.into()).contains(&point.col);
        inside.then(|| point.row as usize * self.cols() + point.col as usize)
    }

    /// The inverse of [`Self::index`].
    pub(crate) fn point(self, index: usize) -> Point {
        Point::new((index / self.cols()) as i64, (index % self.cols()) as i64)
    }

    /// Whether an entry for every cell costs so little that a map would save nothing.
    pub(super) fn is_small(self) -> bool {
        self.rows().max(self.cols()) <= Self::SMALL_SIDE
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}
