//! Rows written as strings, in which a space may be an empty cell or only spacing.

use unicode_segmentation::UnicodeSegmentation;

use super::{
    BoardError, Expected, MAX_CELLS,
    error::Fault,
    grid::{Row, Rows},
    marks::{Legend, Meaning},
    written::{Code, Symbol},
};
use crate::engine::{Player, Size};

/// Here a stone's code is its player's number.
const EMPTY: Code = 0;
const SPACE: Code = Player::MAX as Code + 1;
/// Room for the largest board with spacing and an indent.
const MAX_CHARACTERS: usize = 3 * MAX_CELLS;

pub(super) struct Strings<'a> {
    rows: Vec<Row>,
    legend: Legend<'a>,
    /// Whether they are the entries of a list, and not the lines of one string.
    are_entries: bool,
    /// Whether a space is the only way that these rows have to show an empty cell.
    needs_spaces: bool,
}

impl<'a> Strings<'a> {
    pub fn meanings() -> Vec<Meaning> {
        (0..SPACE.into()).map(Meaning::numbered).chain([Meaning::Space]).collect()
    }

    /// The entries of a list. Those split from a file may still have its line ends and last blank line.
    pub fn listed<'t>(
        rows: impl Iterator<Item = &'t str>,
        legend: Legend<'a>,
    ) -> Result<Self, BoardError> {
        let mut strings =
            Self::read(rows.map(|row| row.trim_end_matches(['\r', '\n'])), legend, true)?;
        strings.rows.pop_if(|row| row.written_width() == 0);
        Ok(strings)
    }

    /// The lines of one string, without the blank ones before and after the board.
    pub fn lines<'t>(
        rows: impl Iterator<Item = &'t str>,
        legend: Legend<'a>,
    ) -> Result<Self, BoardError> {
        let mut strings = Self::read(rows, legend, false)?;
        let Some(marked) = strings.rows.iter().find(|row| !row.cells.is_empty()) else {
            return Ok(strings);
        };
        // Where spaces are cells, a line of them as wide as the board is an empty row.
        let width = strings.needs_spaces.then_some(marked.written_width());
        let is_row = |row: &Row| !row.cells.is_empty() || Some(row.trailing_spaces) == width;
        while strings.rows.pop_if(|row| !is_row(row)).is_some() {}
        let first = strings.rows.iter().position(is_row).unwrap_or(0);
        strings.rows.drain(..first);
        Ok(strings)
    }

    fn read<'t>(
        texts: impl Iterator<Item = &'t str>,
        legend: Legend<'a>,
        are_entries: bool,
    ) -> Result<Self, BoardError> {
        let (mut rows, mut stored) = (Vec::new(), 0);
        for (index, text) in texts.enumerate() {
            let marked = text.trim_end_matches(' ');
            let mut row = Row { cells: Vec::new(), trailing_spaces: text.len() - marked.len() };
            for symbol in marked.graphemes(true).map(|character| Symbol::Text(character.into())) {
                row.cells.push(match legend.meaning(&symbol) {
                    Some(Meaning::Empty) => EMPTY,
                    Some(Meaning::Space) => SPACE,
                    Some(Meaning::Stone(number)) => number.get() as Code,
                    None => return Err(legend.unknown(symbol).at(are_entries.then_some(index))),
                });
                stored += 1;
                if stored > MAX_CHARACTERS {
                    return Err(Fault::Size.into());
                }
            }
            // A few more than a side may be blank lines.
            if index > Size::MAX_SIDE + 10 {
                return Err(Fault::Size.into());
            }
            rows.push(row);
        }
        let has_empty_mark = rows.iter().any(|row| row.cells.contains(&EMPTY));
        let needs_spaces = legend.has_space_as_empty() && !has_empty_mark;
        Ok(Self { rows, legend, are_entries, needs_spaces })
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The rows as written, or without their spacing.
    pub fn into_rows(mut self, expected: Expected) -> Result<Rows, BoardError> {
        if self.rows.is_empty() || self.rows.len() > Size::MAX_SIDE {
            return Err(Fault::Size.into());
        }
        // Where spaces are cells, those that begin every row may be cells too.
        let indents: &[bool] = if self.needs_spaces { &[false, true] } else { &[true] };
        for &may_have_indent in indents {
            if let Some(compact) = self.compact_rows(may_have_indent && !self.are_entries)
                && self.has_spacing(&compact, expected)?
            {
                self.rows = compact;
                break;
            }
        }
        self.refuse_stray_spaces()?;
        Ok(Rows { rows: self.rows, meanings: Self::meanings(), are_entries: self.are_entries })
    }

    /// The only row, as flat cells.
    pub fn into_flat(mut self, expected: Expected) -> Result<Row, BoardError> {
        let written = self.rows.first().ok_or(Fault::Size)?;
        let fits = |row: &Row| expected.size_of_flat(row).is_ok();
        let is_spaced = written.cells.len() > 1 && is_spaced(written);
        if !self.needs_spaces {
            let cells = written.cells.iter().copied().filter(|&cell| cell != SPACE).collect();
            let compact = Row { cells, trailing_spaces: 0 };
            if !fits(written) || (is_spaced && fits(&compact)) || !self.legend.has_space_as_empty()
            {
                self.rows[0] = compact;
            }
        } else if is_spaced {
            let compact = every_second(written);
            match expected {
                Expected::Size(size) if compact.written_width() == size.area() => {
                    self.rows[0] = compact
                }
                Expected::Size(_) => {}
                _ if !fits(&compact) => {}
                _ if !fits(written) => self.rows[0] = compact,
                _ => return Err(Fault::AmbiguousSpaces.into()),
            }
        }
        Ok(self.rows.swap_remove(0))
    }

    /// The rows without what could be an indent or spacing, if they could have any.
    fn compact_rows(&self, may_have_indent: bool) -> Option<Vec<Row>> {
        let mut rows = self.rows.clone();
        if may_have_indent {
            let indent = |row: &Row| row.cells.iter().position(|&cell| cell != SPACE);
            let common = rows.iter().filter_map(indent).min().unwrap_or(0);
            for row in &mut rows {
                match indent(row) {
                    Some(own) => {
                        _ = row.cells.drain(..if self.needs_spaces { common } else { own })
                    }
                    None => row.trailing_spaces = row.trailing_spaces.saturating_sub(common),
                }
            }
        }
        if rows.iter().all(is_spaced) && rows.iter().any(|row| row.written_width() > 2) {
            rows = rows.iter().map(every_second).collect();
        } else if !may_have_indent {
            return None;
        }
        if !self.needs_spaces {
            rows.iter_mut().for_each(|row| row.trailing_spaces = 0);
        }
        Some(rows)
    }

    /// Whether `compact` is what was meant.
    fn has_spacing(&self, compact: &[Row], expected: Expected) -> Result<bool, Fault> {
        let cols = if let Expected::Size(size) = expected { size.cols() } else { self.rows.len() };
        let fits = |rows: &[Row]| rows.iter().all(|row| row.width_near(cols) == cols);
        if !self.needs_spaces {
            return Ok(fits(compact) || !fits(&self.rows) || !self.legend.has_space_as_empty());
        }
        if let Expected::Size(_) = expected {
            // "X O  " is as wide as three spaced cells, so its last spaces are not stray.
            let is_spaced_to_fit = |row| is_spaced(row) && row.written_width().div_ceil(2) == cols;
            return Ok(
                fits(compact) && (!fits(&self.rows) || self.rows.iter().all(is_spaced_to_fit))
            );
        }
        let is_full = |row: &Row| row.cells.len() == cols && !row.cells.contains(&SPACE);
        if cols >= 3 && !fits(&self.rows) && compact.iter().all(is_full) {
            return Err(Fault::AmbiguousSpaces);
        }
        Ok(false)
    }

    /// Where `marks` has no space, none is a cell.
    fn refuse_stray_spaces(&mut self) -> Result<(), BoardError> {
        if self.legend.has_space_as_empty() {
            return Ok(());
        }
        self.rows.iter_mut().for_each(|row| row.trailing_spaces = 0);
        match self.rows.iter().position(|row| row.cells.contains(&SPACE)) {
            Some(row) => Err(self
                .legend
                .unknown(Symbol::Text(" ".into()))
                .at(self.are_entries.then_some(row))),
            None => Ok(()),
        }
    }
}

fn is_spaced(row: &Row) -> bool {
    row.cells.iter().skip(1).step_by(2).all(|&cell| cell == SPACE)
}

fn every_second(row: &Row) -> Row {
    let cells = Vec::from_iter(row.cells.iter().copied().step_by(2));
    Row { trailing_spaces: row.written_width().div_ceil(2) - cells.len(), cells }
}
