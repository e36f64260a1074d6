//! Boards as arrays of rows, read straight into one flat buffer.

use std::{fmt, num::NonZeroU64};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, SeqAccess, Visitor},
};

use super::marks::{Mark, Marks};
use crate::engine::{Board, Player, Rules, Size};

const MAX_CELLS: usize = 1_000_000;

/// A board whose width is not settled yet, since its rows may end in stray spaces.
#[derive(Debug, Default)]
pub struct WrittenBoard {
    cells: Vec<Mark>,
    rows: Vec<Row>,
    spelling: Option<Spelling>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// Its share of `cells`, which leaves out the spaces at its end.
    stored: usize,
    spaces: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spelling {
    Strings,
    Integers,
    Characters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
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
    #[error(
        "row {row} has a mark of player {number}, but the rules have {players} players; set `players`"
    )]
    NoSuchPlayer { row: usize, number: u64, players: u8 },
}

impl BoardError {
    pub fn row(self) -> Option<usize> {
        match self {
            Self::RowLength { row, .. } | Self::NoSuchPlayer { row, .. } => Some(row),
            Self::ColumnCount { .. } => Some(0),
            Self::Size | Self::RowCount { .. } => None,
        }
    }
}

impl WrittenBoard {
    /// The number of rows, and the length of the shortest. If most rows have marks beyond that,
    /// the board is faulty anyway, and their length is given so that the short row gets the blame.
    pub(super) fn sides(&self) -> (usize, usize) {
        let shortest = self.rows.iter().map(|row| row.stored + row.spaces).min();
        let mut lengths = Vec::from_iter(self.rows.iter().map(|row| row.stored));
        lengths.sort_unstable();
        (
            self.rows.len(),
            shortest.max(lengths.get(lengths.len().saturating_sub(1) / 2).copied()).unwrap_or(0),
        )
    }

    /// The board as wide as its shortest row, with any number as a player.
    pub fn into_marks(self) -> Result<Marks, BoardError> {
        let size = self.own_size()?;
        self.cut_to(size)
    }

    /// The board at the rules' size, with the rules' players.
    pub fn into_board(self, rules: &Rules) -> Result<Board, BoardError> {
        let size = rules.size().map_or_else(|| self.own_size(), Ok)?;
        let marks = self.cut_to(size)?;
        let players = rules.players();
        for (row, cells) in marks.cells.chunks(size.cols()).enumerate() {
            if let Some(number) =
                cells.iter().flatten().find(|number| number.get() > players.into())
            {
                return Err(BoardError::NoSuchPlayer { row, number: number.get(), players });
            }
        }
        Ok(Board::from_fn(size, |point| Player::new(marks.at(point)?.get())))
    }

    fn own_size(&self) -> Result<Size, BoardError> {
        let (rows, cols) = self.sides();
        Size::new(rows, cols.max(1)).ok_or(BoardError::Size)
    }

    fn cut_to(self, size: Size) -> Result<Marks, BoardError> {
        if self.rows.len() != size.rows() {
            return Err(BoardError::RowCount { has: self.rows.len(), due: size.rows() });
        }
        let due = size.cols();
        let lengths = || self.rows.iter().map(|row| due.clamp(row.stored, row.stored + row.spaces));
        if let Some((row, has)) = lengths().enumerate().find(|&(_, has)| has != due) {
            return Err(if lengths().all(|other| other == has) {
                BoardError::ColumnCount { has, due }
            } else {
                BoardError::RowLength { row, has, due }
            });
        }
        if size.area() > MAX_CELLS {
            return Err(BoardError::Size);
        }
        let mut cells = self.cells;
        if cells.len() < size.area() {
            let mut padded = Vec::with_capacity(size.area());
            let mut stored = cells.into_iter();
            for row in self.rows {
                padded.extend(stored.by_ref().take(row.stored));
                padded.resize(padded.len() + due - row.stored, None);
            }
            cells = padded;
        }
        Ok(Marks { size, cells })
    }
}

/// Reads one row onto the end of a board.
struct RowReader<'a> {
    board: &'a mut WrittenBoard,
    row: Row,
}

impl RowReader<'_> {
    #[inline]
    fn spelled<E: de::Error>(&mut self, spelling: Spelling) -> Result<(), E> {
        if *self.board.spelling.get_or_insert(spelling) == spelling {
            return Ok(());
        }
        Err(E::custom(
            "the board mixes spellings; write every row as a string, as integers or as one-character strings",
        ))
    }

    #[inline]
    fn push<E: de::Error>(&mut self, mark: Mark) -> Result<(), E> {
        let cells = &mut self.board.cells;
        self.row.stored += self.row.spaces + 1;
        if cells.len() + self.row.spaces >= MAX_CELLS || self.row.stored > Size::MAX_SIDE {
            return Err(E::custom(BoardError::Size));
        }
        if self.row.spaces > 0 {
            cells.resize(cells.len() + std::mem::take(&mut self.row.spaces), None);
        }
        cells.push(mark);
        Ok(())
    }

    fn push_character<E: de::Error>(&mut self, character: char) -> Result<(), E> {
        match character {
            'X' | 'x' => self.push(NonZeroU64::new(1)),
            'O' | 'o' => self.push(NonZeroU64::new(2)),
            '.' | '-' | '_' => self.push(None),
            ' ' => {
                self.row.spaces += 1;
                Ok(())
            }
            _ => Err(E::custom(format_args!(
                "{character:?} is not a cell; write the letter X or O, or for an empty cell a space, `.`, `-` or `_`"
            ))),
        }
    }
}

impl<'de> Deserialize<'de> for WrittenBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for WrittenBoard {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of rows, top first")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        while let Some(row) =
            rows.next_element_seed(RowReader { board: &mut self, row: Row::default() })?
        {
            if self.rows.len() == Size::MAX_SIDE {
                return Err(de::Error::custom(BoardError::Size));
            }
            self.rows.push(row);
        }
        if self.rows.is_empty() {
            return Err(de::Error::custom(BoardError::Size));
        }
        Ok(self)
    }
}

impl<'de> DeserializeSeed<'de> for RowReader<'_> {
    type Value = Row;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Row, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for RowReader<'_> {
    type Value = Row;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row: a string such as \"XO.\" or an array of cells")
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Row, E> {
        self.spelled(Spelling::Strings)?;
        // Rows that were split from a text file may still carry their line ends.
        for character in text.trim_end_matches(['\r', '\n']).chars() {
            self.push_character(character)?;
        }
        Ok(self.row)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut cells: A) -> Result<Row, A::Error> {
        while cells.next_element_seed(CellReader(&mut self))?.is_some() {}
        Ok(self.row)
    }
}

/// Reads one cell of a row that is an array.
struct CellReader<'a, 'b>(&'a mut RowReader<'b>);

impl<'de> DeserializeSeed<'de> for CellReader<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Visitor<'_> for CellReader<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell: a player's number, \"X\" or \"O\", or 0, \"\" or null when empty")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.0.push(None)
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.0.spelled(Spelling::Integers)?;
        self.0.push(NonZeroU64::new(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.0.spelled(Spelling::Characters)?;
        match text.parse() {
            Ok(character) => self.0.push_character(character),
            Err(_) if text.is_empty() => self.0.push(None),
            Err(_) => Err(E::invalid_value(de::Unexpected::Str(text), &self)),
        }
    }
}
