//! Finds a board's rows: in nested lists, in strings, or by cutting up flat cells.

use unicode_segmentation::UnicodeSegmentation;

use super::{
    error::{BoardError, Fault},
    grid::{Row, Rows},
    marks::{Legend, Marks, Meaning},
    numbered,
    strings::Strings,
    symbol::Symbol,
    written::{CellCode, Palette, Spelling, WrittenBoard},
};
use crate::notation::rules::Outline;

pub(super) fn rows(
    WrittenBoard(spelling): WrittenBoard,
    marks: Option<&Marks>,
    expected: Outline,
) -> Result<Rows, BoardError> {
    let legend = Legend::new(marks);
    if legend.is_usual()
        && let Some((blank, numbers)) = numbered::take_numbers(&spelling)
        && let Ok(rows) = from_spelling(blank, legend, expected)
        && numbered::are_own(&numbers, &rows)
    {
        return Ok(rows);
    }
    from_spelling(spelling, legend, expected)
}

fn from_spelling(
    spelling: Spelling,
    legend: Legend<'_>,
    expected: Outline,
) -> Result<Rows, BoardError> {
    match spelling {
        Spelling::Text(text) => from_text(&text, legend, expected),
        Spelling::List(_, entries) if entries.is_empty() => Err(Fault::Size.into()),
        Spelling::List(palette, entries) => {
            if let Some(rows) = as_rows(&palette, &entries, legend, expected) {
                return Strings::listed(rows, legend)?.into_rows(expected);
            }
            let mut flat = from_lists(&palette, vec![entries], legend)
                .map_err(|(fault, _, index)| fault.at([index]))?;
            cut(flat.rows.remove(0), flat.meanings, expected)
        }
        Spelling::Nested(palette, rows) => {
            from_lists(&palette, rows, legend).map_err(|(fault, row, col)| fault.at([row, col]))
        }
    }
}

fn from_text(text: &str, legend: Legend<'_>, expected: Outline) -> Result<Rows, BoardError> {
    let has_slashes = !legend.is_mark("/");
    let ends_row =
        |character| matches!(character, '\r' | '\n') || (character == '/' && has_slashes);
    let rows = text.trim_matches(ends_row).lines().flat_map(|line| line.split(ends_row));
    let strings = Strings::lines(rows, legend)?;
    if strings.len() > 1 {
        return strings.into_rows(expected);
    }
    cut(strings.into_flat(expected)?, Strings::meanings(), expected)
}

/// The entries of a list as the strings of its rows, unless they are flat cells.
fn as_rows<'a>(
    palette: &'a Palette,
    entries: &'a [CellCode],
    legend: Legend<'_>,
    expected: Outline,
) -> Option<impl Iterator<Item = &'a str>> {
    let text = |symbol: &'a Symbol<'_>| match symbol {
        Symbol::Text(text) => Some(&**text),
        _ => None,
    };
    let texts: Vec<_> = palette.symbols.iter().map(text).collect::<Option<_>>()?;
    let is_one_character = |text: &&str| text.graphemes(true).take(2).count() == 1;
    let is_flat = if texts.iter().all(is_one_character) {
        // They could also be the rows of a board with one column.
        let count = entries.len();
        match expected {
            Outline::Size(size) => count != size.rows(),
            Outline::Square => true,
            Outline::Rectangle => count >= 9 && count.isqrt().pow(2) == count,
        }
    } else {
        texts.iter().all(|text| is_one_character(text) || legend.is_mark(text))
    };
    (!is_flat).then(|| entries.iter().map(move |&code| texts[code as usize]))
}

/// Rows that are lists of cells, or else the fault with its row and column.
fn from_lists(
    palette: &Palette,
    lists: Vec<Vec<CellCode>>,
    legend: Legend<'_>,
) -> Result<Rows, (Fault, usize, usize)> {
    let first_use = |(code, fault)| {
        let place = lists.iter().enumerate().find_map(|(row, cells)| {
            cells.iter().position(|&cell| cell == code).map(|col| (row, col))
        });
        let (row, col) = place.unwrap_or_default();
        (fault, row, col)
    };
    let meanings = legend.meanings(palette).map_err(first_use)?;
    if !legend.has_space_as_empty()
        && let Some(code) = meanings.iter().position(|&meaning| meaning == Meaning::Space)
    {
        return Err(first_use((code as CellCode, legend.unknown(Symbol::Text(" ".into())))));
    }
    let row = |mut cells: Vec<CellCode>| {
        let is_space = |&&code: &&CellCode| meanings[code as usize] == Meaning::Space;
        let trailing_spaces = cells.iter().rev().take_while(is_space).count();
        cells.truncate(cells.len() - trailing_spaces);
        Row { cells, trailing_spaces }
    };
    Ok(Rows { rows: lists.into_iter().map(row).collect(), meanings, are_entries: true })
}

/// Cuts flat cells into rows.
fn cut(flat: Row, meanings: Vec<Meaning>, expected: Outline) -> Result<Rows, BoardError> {
    let size = flat.size_as_flat(expected)?;
    let mut chunks = flat.cells.chunks(size.cols());
    let rows = (0..size.rows()).map(|_| {
        let cells = chunks.next().unwrap_or_default().to_vec();
        Row { trailing_spaces: size.cols() - cells.len(), cells }
    });
    Ok(Rows { rows: rows.collect(), meanings, are_entries: false })
}
