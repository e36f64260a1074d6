//! Why a board cannot be read.

use super::symbol::Symbol;
use crate::engine::Size;

pub(super) const MAX_CELLS: usize = 1_000_000;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{fault}")]
pub struct BoardError {
    fault: Fault,
    /// The indexes that lead to the faulty row or cell, as the board was written.
    pub path: Vec<usize>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("a board has 1 to 10,000 cells a side, and at most 1,000,000 in all")]
    Size,
    #[error("the board has {has} rows but the rules call for {due}; mend the board or the rules")]
    RowCount { has: usize, due: usize },
    #[error(
        "row {row} has {has} cells but the board has {due} columns; give each row that many, empty ones too"
    )]
    RowLength { row: usize, has: usize, due: usize },
    #[error(
        "each row has {has} cells, where the width should be {due}; mend the board, or name its size in `rules` (with no `k`, size or preset, a board is square)"
    )]
    ColumnCount { has: usize, due: usize },
    #[error("the board has {has} cells, but a {due} board has {}; mend the board or the rules", due.area())]
    CellCount { has: usize, due: Size },
    #[error(
        "{0} cells do not make a square board; send them in rows, as in [\"XO.\", \".X.\"], or name the size in `rules`"
    )]
    NotSquare(usize),
    #[error(
        "these spaces could be empty cells or only spacing; write the rows without spacing, as in \"XOX\", with `.` for an empty cell, or name the size in `rules`"
    )]
    AmbiguousSpaces,
    #[error(
        "{0} is not a cell; write the letters X and O with `.` when empty, or the numbers 1, 2 and 0 without quotes, or name your own marks beside the board, as in \"marks\": [\".\", \"R\", \"Y\"]"
    )]
    NotACell(Symbol<'static>),
    #[error("{0} is not one of `marks`; list the empty cell's mark there, and then each player's")]
    NotAMark(Symbol<'static>),
    #[error(
        "the board mixes spellings; write every row as a string or every row as a list, and the cells as all numbers or all letters"
    )]
    MixedSpellings,
    #[error(
        "the board has both -1 and {0}; write player 2 as either -1 or 2, or say what each means, as in \"marks\": [-1, 1, 2]"
    )]
    SignedAndNumbered(i128),
    #[error(
        "row {row} has a mark of player {number}, but the rules have {players} players; set `players`"
    )]
    NoSuchPlayer { row: usize, number: u64, players: u8 },
}

impl Fault {
    pub fn at(self, path: impl IntoIterator<Item = usize>) -> BoardError {
        BoardError { fault: self, path: path.into_iter().collect() }
    }
}

impl From<Fault> for BoardError {
    fn from(fault: Fault) -> Self {
        fault.at([])
    }
}
