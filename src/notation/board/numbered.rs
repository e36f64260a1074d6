//! Boards whose free cells hold their own numbers, as tutorials write them.

use super::{
    grid::Rows,
    marks::Meaning,
    symbol::Symbol,
    written::{CellCode, Palette, Spelling},
};

const LETTERS: [char; 4] = ['X', 'x', 'O', 'o'];

/// If a board has both letters and numbers: the board with those cells empty, and the numbers in order.
pub(super) fn take_numbers(spelling: &Spelling) -> Option<(Spelling, Vec<usize>)> {
    Some(match spelling {
        Spelling::Text(text) => {
            (text.contains(LETTERS) && has_digit(text)).then_some(())?;
            (Spelling::Text(without_digits(text)), digits(text).collect())
        }
        Spelling::List(palette, codes) => {
            let (palette, numbers) = from_entries(palette, codes.iter())?;
            (Spelling::List(palette, codes.clone()), numbers)
        }
        Spelling::Nested(palette, rows) => {
            let (palette, numbers) = from_entries(palette, rows.iter().flatten())?;
            (Spelling::Nested(palette, rows.clone()), numbers)
        }
    })
}

/// Whether these are the places of the free cells, counted from 0 or from 1.
pub(super) fn are_own(numbers: &[usize], rows: &Rows) -> bool {
    [0, 1].into_iter().any(|first| {
        let cells = rows.rows.iter().flat_map(|row| &row.cells).zip(first..);
        let free = cells.filter(|&(&code, _)| rows.meanings[code as usize] == Meaning::Empty);
        free.map(|(_, place)| place).eq(numbers.iter().copied())
    })
}

fn from_entries<'a>(
    palette: &Palette,
    codes: impl Iterator<Item = &'a CellCode>,
) -> Option<(Palette, Vec<usize>)> {
    let lettered = |symbol: &Symbol<'_>| match symbol {
        Symbol::Text(text) if text.contains(LETTERS) => Some(text.len()),
        _ => None,
    };
    // In a row that is a string, each digit is a cell.
    let are_rows = palette.symbols.iter().filter_map(lettered).max()? > 1;
    let numbers_in = |symbol: &Symbol<'_>| match symbol {
        Symbol::Text(text) if are_rows => digits(text).collect(),
        Symbol::Text(text) => Vec::from_iter(text.parse().ok()),
        Symbol::Number(number) => Vec::from_iter(usize::try_from(*number).ok()),
        Symbol::Null | Symbol::Bool(_) => Vec::new(),
    };
    palette.symbols.iter().find(|symbol| !numbers_in(symbol).is_empty())?;
    let mut blank = palette.clone();
    for symbol in blank.symbols.iter_mut().filter(|symbol| !numbers_in(symbol).is_empty()) {
        *symbol = Symbol::Text(match &*symbol {
            Symbol::Text(text) if are_rows => without_digits(text).into(),
            _ => ".".into(),
        });
    }
    Some((blank, codes.flat_map(|&code| numbers_in(&palette.symbols[code as usize])).collect()))
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

fn digits(text: &str) -> impl Iterator<Item = usize> {
    text.bytes().filter(u8::is_ascii_digit).map(|digit| usize::from(digit - b'0'))
}

fn without_digits(text: &str) -> String {
    text.replace(|character: char| character.is_ascii_digit(), ".")
}
