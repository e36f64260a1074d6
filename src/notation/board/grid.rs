//! Rows of cells, and the rectangle that they make.

use std::num::NonZeroU64;

use super::{
    error::{BoardError, Fault, MAX_CELLS},
    marks::Meaning,
    written::CellCode,
};
use crate::{
    engine::{Board, Cell, Player, Point, Rules, Size},
    notation::rules::Outline,
};

/// A row whose width is not settled yet, since the spaces at its end may be stray.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub cells: Vec<CellCode>,
    pub trailing_spaces: usize,
}

impl Row {
    pub fn written_width(&self) -> usize {
        self.cells.len() + self.trailing_spaces
    }

    /// The width nearest to `wanted` that it can be read at.
    pub fn width_near(&self, wanted: usize) -> usize {
        wanted.clamp(self.cells.len(), self.written_width())
    }

    /// The size of the board, if this row holds all of its cells.
    pub fn size_as_flat(&self, expected: Outline) -> Result<Size, Fault> {
        let count = self.written_width();
        match expected {
            Outline::Size(due) if self.width_near(due.area()) != due.area() => {
                Err(Fault::CellCount { has: count, due })
            }
            Outline::Size(size) => Ok(size),
            _ if count == 0 || count > MAX_CELLS => Err(Fault::Size),
            _ => Size::new(count.isqrt(), count.isqrt())
                .filter(|size| size.area() == count)
                .ok_or(Fault::NotSquare(count)),
        }
    }
}

#[derive(Debug)]
pub(super) struct Rows {
    pub rows: Vec<Row>,
    /// Indexed by [`CellCode`].
    pub meanings: Vec<Meaning>,
    /// Whether each row is an entry of a JSON list, so that an error's path can name it.
    pub are_entries: bool,
}

impl Rows {
    /// The number of rows, and the length of the shortest. If most rows have marks beyond that,
    /// the board is faulty anyway, and their length is given so that the short row gets the blame.
    pub fn sides(&self) -> (usize, usize) {
        let shortest = self.rows.iter().map(Row::written_width).min();
        let mut lengths = Vec::from_iter(self.rows.iter().map(|row| row.cells.len()));
        lengths.sort_unstable();
        let median = lengths.get(lengths.len().saturating_sub(1) / 2).copied();
        (self.rows.len(), shortest.max(median).unwrap_or(0))
    }

    /// The rectangle of this size, or else as wide as the shortest row.
    pub fn into_grid(self, size: Option<Size>) -> Result<Grid, BoardError> {
        let (rows, cols) = self.sides();
        let size = size.or(Size::new(rows, cols.max(1))).ok_or(Fault::Size)?;
        if rows != size.rows() {
            return Err(Fault::RowCount { has: rows, due: size.rows() }.into());
        }
        let due = size.cols();
        let widths = || self.rows.iter().map(|row| row.width_near(due));
        if let Some((row, has)) = widths().enumerate().find(|&(_, has)| has != due) {
            return Err(match widths().all(|other| other == has) {
                true => self.blame(row, Fault::ColumnCount { has, due }),
                false => self.blame(row, Fault::RowLength { row, has, due }),
            });
        }
        if size.area() > MAX_CELLS {
            return Err(Fault::Size.into());
        }
        Ok(Grid { size, rows: self })
    }

    pub fn blame(&self, row: usize, fault: Fault) -> BoardError {
        fault.at(self.are_entries.then_some(row))
    }
}

/// A rectangle in which any positive number is a player.
#[derive(Debug)]
pub struct Grid {
    pub size: Size,
    rows: Rows,
}

impl Grid {
    pub fn at(&self, point: Point) -> Option<NonZeroU64> {
        let row = self.rows.rows.get(usize::try_from(point.row).ok()?)?;
        let code = row.cells.get(usize::try_from(point.col).ok()?)?;
        match self.rows.meanings[*code as usize] {
            Meaning::Stone(number) => Some(number),
            Meaning::Empty | Meaning::Space => None,
        }
    }

    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub fn seen_by(&self, viewer: NonZeroU64) -> impl Fn(Point) -> Cell {
        move |point| match self.size.contains(point) {
            true => Cell::seen_by(viewer, self.at(point)),
            false => Cell::OffBoard,
        }
    }

    pub(super) fn into_board(self, rules: &Rules) -> Result<Board, BoardError> {
        let players = rules.players();
        let stranger = self.size.points().find_map(|point| {
            let number = self.at(point)?.get();
            (number > players.into()).then_some((point.row as usize, number))
        });
        match stranger {
            Some((row, number)) => {
                Err(self.rows.blame(row, Fault::NoSuchPlayer { row, number, players }))
            }
            None => Ok(Board::from_fn(self.size, |point| Player::new(self.at(point)?.get()))),
        }
    }
}
