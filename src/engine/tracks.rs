//! Tracks: the rows, columns and diagonals of a board that are long enough to hold a line.

use super::geometry::{Axis, Line, Point, Size};

/// Tracks are numbered from 0: the rows, then the columns, diagonals and anti-diagonals.
pub(crate) type TrackId = u32;

/// The tracks of one board, for one k.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tracks {
    size: Size,
    k: u16,
}

/// Where a track lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub axis: Axis,
    pub start: Point,
    pub length: i64,
}

impl Tracks {
    pub fn new(size: Size, k: u64) -> Self {
        // Any k above the longest side gives no tracks, so one such value serves for all.
        Self { size, k: k.min(Size::MAX_SIDE as u64 + 1) as u16 }
    }

    pub fn k(self) -> i64 {
        self.k.into()
    }

    pub fn count(self) -> u32 {
        self.counts().iter().sum::<i64>() as u32
    }

    pub fn all(self) -> impl Iterator<Item = Track> {
        (0..self.count()).map(move |id| self.get(id))
    }

    /// The track through `point` on each axis that has one.
    #[inline]
    pub fn through(self, point: Point) -> [Option<TrackId>; 4] {
        let (rows, cols) = self.sides();
        let diagonal = |col| col - point.row + rows - self.k();
        let places = [point.row, point.col, diagonal(point.col), diagonal(cols - 1 - point.col)];
        let counts = self.counts();
        let mut first = 0;
        std::array::from_fn(|axis| {
            let id = (0..counts[axis]).contains(&places[axis]).then_some(first + places[axis]);
            first += counts[axis];
            id.map(|id| id as TrackId)
        })
    }

    pub fn get(self, id: TrackId) -> Track {
        let (rows, cols) = self.sides();
        let counts = self.counts();
        let (mut axis, mut place) = (0, i64::from(id));
        while place >= counts[axis] {
            place -= counts[axis];
            axis += 1;
        }
        let axis = Axis::ALL[axis];
        let shift = place - (rows - self.k());
        let (row, col) = ((-shift).max(0), shift.max(0));
        let slant = (rows - row).min(cols - col);
        let (start, length) = match axis {
            Axis::Row => (Point::new(place, 0), cols),
            Axis::Column => (Point::new(0, place), rows),
            Axis::Diagonal => (Point::new(row, col), slant),
            Axis::AntiDiagonal => (Point::new(row, cols - 1 - col), slant),
        };
        Track { axis, start, length }
    }

    fn sides(self) -> (i64, i64) {
        (self.size.rows() as i64, self.size.cols() as i64)
    }

    /// How many tracks each axis has.
    #[inline]
    fn counts(self) -> [i64; 4] {
        let ((rows, cols), k) = (self.sides(), self.k());
        let diagonals = if k <= rows.min(cols) { rows + cols - 2 * k + 1 } else { 0 };
        [if k <= cols { rows } else { 0 }, if k <= rows { cols } else { 0 }, diagonals, diagonals]
    }
}

impl Track {
    pub fn point(self, offset: i64) -> Point {
        self.start.step(self.axis, offset)
    }

    /// How far along the track one of its points lies.
    pub fn offset(self, point: Point) -> i64 {
        self.start.distance(point) as i64
    }

    pub fn whole(self) -> Line {
        Line { from: self.start, to: self.point(self.length - 1) }
    }
}
