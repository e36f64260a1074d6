//! Moves as one string: column digits under gravity (`4453`), otherwise points (`h8i9`).

use std::iter;

use crate::engine::{Attempt, Move, Rules, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("under gravity a move is one column digit, from 1, as in \"4453\"; found {0:?}")]
    NotAColumn(char),
    #[error(
        "on a board this wide, digits side by side could be one column or several; send an array of columns, counting from 0"
    )]
    AmbiguousColumns,
    #[error("a point is one column letter and then a row number, as in \"h8\"; found {0:?}")]
    NotAPoint(char),
    #[error("the column letter {0:?} has no row number after it, as in \"h8\"")]
    NoRow(char),
    #[error(
        "a string counts rows from the bottom, which an unbounded board lacks; send an array of [row, col]"
    )]
    Unbounded,
}

/// The moves in a string. Spaces, line ends, commas and semicolons may stand between them.
pub fn read(text: &str, rules: &Rules) -> impl Iterator<Item = Result<Attempt, Unreadable>> {
    let (size, gravity) = (rules.size(), rules.gravity());
    let mut rest = text.trim_matches(is_separator);
    // "1, 12" looks like a list of numbers, where "112" can only be digits.
    let may_be_numbers = size.is_some_and(|size| size.cols() > 9) && rest.contains(is_separator);
    iter::from_fn(move || {
        let mut characters = rest.trim_start_matches(is_separator).chars();
        let first = characters.next()?;
        rest = characters.as_str();
        let starts_with_digit = rest.starts_with(|next: char| next.is_ascii_digit());
        Some(match size {
            None => Err(Unreadable::Unbounded),
            Some(_) if gravity && may_be_numbers && starts_with_digit => {
                Err(Unreadable::AmbiguousColumns)
            }
            Some(_) if gravity => column(first),
            Some(_) if !first.is_ascii_alphabetic() => Err(Unreadable::NotAPoint(first)),
            Some(_) if !starts_with_digit => Err(Unreadable::NoRow(first)),
            Some(size) => Ok(point(first, &mut rest, size)),
        })
    })
}

/// The moves as a string, if the board has few enough columns.
pub fn write(rules: &Rules, moves: &[Move]) -> Option<String> {
    let size = rules.size().filter(|size| size.cols() <= if rules.gravity() { 9 } else { 26 })?;
    let spell = |Move { point, .. }: &Move| match rules.gravity() {
        true => (point.col + 1).to_string(),
        false => {
            format!("{}{}", char::from(b'a' + point.col as u8), size.rows() as i64 - point.row)
        }
    };
    Some(moves.iter().map(spell).collect())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn column(digit: char) -> Result<Attempt, Unreadable> {
    let number = digit.to_digit(10).ok_or(Unreadable::NotAColumn(digit))?;
    Ok(Attempt::column(i64::from(number) - 1))
}

/// The point in the column of `letter`, whose row number is taken off the front of `rest`.
fn point(letter: char, rest: &mut &str, size: Size) -> Attempt {
    let digits;
    (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    // A number too large to read is off the board like any other large one.
    let number = digits.parse().unwrap_or(i64::MAX);
    Attempt::at(size.rows() as i64 - number, letter.to_ascii_lowercase() as i64 - 'a' as i64)
}
