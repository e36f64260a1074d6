//! Rows written as strings, in which a space may be an empty cell or only spacing.

use unicode_segmentation::UnicodeSegmentation;

use super::{
    error::{BoardError, Fault, MAX_CELLS},
    grid::{Row, Rows},
    marks::{Legend, Meaning},
    symbol::Symbol,
    written::CellCode,
};
use crate::{
    engine::{Player, Size},
    notation::rules::Outline,
};

/// Here a stone's code is its player's number.
const EMPTY: CellCode = 0;
const SPACE: CellCode = Player::MAX as CellCode + 1;
/// Room for the largest board with spacing and an indent.
const MAX_CHARACTERS: usize = 3 * MAX_CELLS;

/// Which of the spaces that begin the rows are dropped.
#[derive(Clone, Copy, PartialEq)]
enum Indent {
    None,
    /// Those that all rows have.
    Common,
    /// All, as after the slashes in `XO. / .X.`.
    Own,
}

pub(super) struct Strings<'a> {
    rows: Vec<Row>,
    legend: Legend<'a>,
    /// Whether they are the entries of a list, and not the lines of one string.
    are_entries: bool,
    /// Whether spaces must be the empty cells, since no other empty mark appears.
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
        let (longest, widest) =
            (longest(&strings.rows), strings.marked_rows().map(Row::written_width).max());
        let Some(widest) = widest else { return Ok(strings) };
        // Where spaces are cells, a line of them as wide as the board is an empty row.
        let needs_spaces = strings.needs_spaces;
        let is_row = |row: &Row| {
            !row.cells.is_empty()
                || (needs_spaces && (longest..=widest).contains(&row.trailing_spaces))
        };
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
                    Some(Meaning::Stone(number)) => number.get() as CellCode,
                    None => return Err(legend.unknown(symbol).at(are_entries.then_some(index))),
                });
                stored += 1;
                if stored > MAX_CHARACTERS {
                    return Err(Fault::Size.into());
                }
            }
            // Allow a few extra rows, which may be blank lines.
            if index > Size::MAX_SIDE + 10 {
                return Err(Fault::Size.into());
            }
            rows.push(row);
        }
        let has_empty_mark = rows.iter().any(|row| row.cells.contains(&EMPTY));
        let needs_spaces = legend.has_space_as_empty() && !has_empty_mark;
        Ok(Self { rows, legend, are_entries, needs_spaces })
    }

    fn marked_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.cells.is_empty())
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The rows as written, or without their spacing.
    pub fn into_rows(mut self, expected: Outline) -> Result<Rows, BoardError> {
        if self.rows.is_empty() || self.rows.len() > Size::MAX_SIDE {
            return Err(Fault::Size.into());
        }
        if let Some(compact) = self.meant_without_spacing(expected)? {
            self.rows = compact;
        }
        self.refuse_stray_spaces()?;
        Ok(Rows { rows: self.rows, meanings: Self::meanings(), are_entries: self.are_entries })
    }

    /// The only row, as flat cells.
    pub fn into_flat(mut self, expected: Outline) -> Result<Row, BoardError> {
        let written = self.rows.first().ok_or(Fault::Size)?;
        let fits = |row: &Row| row.size_as_flat(expected).is_ok();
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
                Outline::Size(size) if compact.written_width() == size.area() => {
                    self.rows[0] = compact
                }
                Outline::Size(_) => {}
                _ if !fits(&compact) => {}
                _ if !fits(written) => self.rows[0] = compact,
                _ => return Err(Fault::AmbiguousSpaces.into()),
            }
        }
        Ok(self.rows.swap_remove(0))
    }

    /// The rows without their indent and spacing, if that is what was meant.
    fn meant_without_spacing(&self, expected: Outline) -> Result<Option<Vec<Row>>, Fault> {
        let cols = if let Outline::Size(size) = expected { size.cols() } else { self.rows.len() };
        let fit = |rows: &[Row], cols| rows.iter().all(|row| row.width_near(cols) == cols);
        let are_full = |rows: &[Row]| {
            rows.iter().all(|row| row.cells.len() == cols && !row.cells.contains(&SPACE))
        };
        let readings = |indents: [Indent; 3]| {
            indents.into_iter().filter_map(|indent| Some((indent, self.without_spacing(indent)?)))
        };
        let mut fitting = readings([Indent::None, Indent::Common, Indent::Own])
            .filter(|(_, rows)| fit(rows, cols));
        let fits_as_written = fit(&self.rows, cols);

        let meant = if !self.needs_spaces {
            let is_rectangle = |(_, rows): &(_, Vec<Row>)| fit(rows, longest(rows));
            let rectangle = |indents| readings(indents).find(is_rectangle);
            if !self.are_entries && !matches!(expected, Outline::Size(_)) {
                // Where empty cells have a mark, leading spaces are only indent, as in "XO. / .X.".
                rectangle([Indent::Own, Indent::Common, Indent::None])
            } else if fits_as_written && self.legend.has_space_as_empty() {
                fitting.next()
            } else {
                fitting.next().or_else(|| rectangle([Indent::Common, Indent::Own, Indent::None]))
            }
        } else if let Outline::Size(_) = expected {
            // "X O  " is as wide as three spaced cells, so its last spaces are not stray.
            let is_spaced_to_fit = |row| is_spaced(row) && row.written_width().div_ceil(2) == cols;
            let may_differ = !fits_as_written || self.rows.iter().all(is_spaced_to_fit);
            fitting.find(|(indent, rows)| may_differ && (*indent != Indent::Own || are_full(rows)))
        } else if cols >= 3 && !fits_as_written && fitting.any(|(_, rows)| are_full(&rows)) {
            return Err(Fault::AmbiguousSpaces);
        } else {
            None
        };
        Ok(meant.map(|(_, rows)| rows))
    }

    /// The rows without this indent, and without every second column if those are all spaces.
    fn without_spacing(&self, indent: Indent) -> Option<Vec<Row>> {
        let leading = |row: &Row| row.cells.iter().position(|&cell| cell != SPACE);
        let common = self.rows.iter().filter_map(leading).min().unwrap_or(0);
        let mut rows = self.rows.clone();
        for row in rows.iter_mut().filter(|_| indent != Indent::None) {
            match leading(row) {
                Some(own) => {
                    _ = row.cells.drain(..if indent == Indent::Own { own } else { common })
                }
                None => row.trailing_spaces = row.trailing_spaces.saturating_sub(common),
            }
        }
        if rows.iter().all(is_spaced) && rows.iter().any(|row| row.written_width() > 2) {
            rows = rows.iter().map(every_second).collect();
        } else if self.are_entries || indent == Indent::None {
            // In a list, the spaces that begin an unspaced row are cells.
            return None;
        }
        if !self.needs_spaces {
            let width = longest(&rows);
            for row in &mut rows {
                row.trailing_spaces = row.trailing_spaces.min(width - row.cells.len());
            }
        }
        Some(rows)
    }

    /// Unless `marks` makes a space the empty cell, refuses a space where a cell is due.
    fn refuse_stray_spaces(&mut self) -> Result<(), BoardError> {
        if self.legend.has_space_as_empty() {
            return Ok(());
        }
        let width = longest(&self.rows);
        let needs_one =
            |row: &Row| row.cells.contains(&SPACE) || row.width_near(width) > row.cells.len();
        let stray = self.rows.iter().position(needs_one);
        self.rows.iter_mut().for_each(|row| row.trailing_spaces = 0);
        let Some(row) = stray else { return Ok(()) };
        Err(self.legend.unknown(Symbol::Text(" ".into())).at(self.are_entries.then_some(row)))
    }
}

/// The length of the longest row, without the spaces at its end.
fn longest(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}

fn is_spaced(row: &Row) -> bool {
    row.cells.iter().skip(1).step_by(2).all(|&cell| cell == SPACE)
}

fn every_second(row: &Row) -> Row {
    let cells = Vec::from_iter(row.cells.iter().copied().step_by(2));
    Row { trailing_spaces: row.written_width().div_ceil(2) - cells.len(), cells }
}
