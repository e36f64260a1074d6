//! The one definition of a winning line.

use super::geometry::{Axis, Line, Point};

/// Which runs count as a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Win {
    /// A run of k or more.
    AtLeast,
    /// A run of exactly k. A longer one is legal and does not win.
    Exact,
}

impl Win {
    /// Whether a whole run is a line.
    pub(crate) fn accepts(self, k: u64, run: Line) -> bool {
        match self {
            Self::AtLeast => run.length() >= k,
            Self::Exact => run.length() == k,
        }
    }
}

/// A cell as one player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Own,
    Opposing,
    Empty,
    OffBoard,
}

impl Cell {
    /// How `viewer` sees a cell on the board that holds `mark`.
    pub fn seen_by<Mark: PartialEq>(viewer: Mark, mark: Option<Mark>) -> Self {
        match mark {
            Some(mark) if mark == viewer => Self::Own,
            Some(_) => Self::Opposing,
            None => Self::Empty,
        }
    }
}

/// How many own cells follow `point` in an unbroken run, going `direction` (1 or -1), up to `most`.
pub(super) fn own_beyond(
    cells: &impl Fn(Point) -> Cell,
    point: Point,
    axis: Axis,
    direction: i64,
    most: usize,
) -> i64 {
    let is_own = |&count: &i64| cells(point.step(axis, count * direction)) == Cell::Own;
    (1..).take(most).take_while(is_own).count() as i64
}

/// The lines through the viewer's mark at `point`, found by walking out from it.
pub(crate) fn lines_through(
    cells: &impl Fn(Point) -> Cell,
    point: Point,
    k: u64,
    win: Win,
) -> Vec<Line> {
    Line::listed(Axis::ALL.into_iter().filter_map(|axis| {
        let end = |way| point.step(axis, way * own_beyond(cells, point, axis, way, usize::MAX));
        let run = Line { from: end(-1), to: end(1) };
        win.accepts(k, run).then_some(run)
    }))
}
