//! Moves as one string: column digits under gravity (`4453`), otherwise points (`h8i9`).

use super::{GameResult, moves::Entry, result::SCORES};
use crate::engine::{Attempt, Move, Ply, Rules, Size};

const PASS: &str = "pass";

/// Which letters name the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Letters {
    #[default]
    All,
    /// As in Go, J follows H.
    SkipI,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("under gravity a move is one column digit, from 1, as in \"4453\"; found {0:?}")]
    NotAColumn(char),
    #[error(
        "on a board this wide, digits side by side could be one column or several; send a list of columns, counting from 0"
    )]
    AmbiguousColumns,
    #[error("this 1 in brackets could be a move or its number; number moves as in \"1. 4 2. 4\"")]
    AmbiguousBrackets,
    #[error("a point is one column letter and then a row number, as in \"h8\"; found {0:?}")]
    NotAPoint(char),
    #[error("the column letter {0:?} has no row number after it, as in \"h8\"")]
    NoRow(char),
    #[error("with `skip_i` there is no column I; leave `letters` out if I is the ninth column")]
    SkippedLetter,
    #[error(
        "the move number here should be {0}; number the moves or the turns from 1, each followed by its stones, as in \"1. h8 i9 2. g7\""
    )]
    MoveNumber(usize),
    #[error(
        "a string counts rows from the bottom, which an unbounded board lacks; send a list of [row, col]"
    )]
    Unbounded,
}

/// The moves in a string. Separators, brackets and move numbers may stand between them, and a result after them.
pub struct Reader<'a> {
    rest: &'a str,
    rules: &'a Rules,
    letters: Letters,
    /// "1, 12" looks like a list of numbers, where "112" can only be digits.
    may_list_numbers: bool,
    /// Inside round brackets, `4)` is a move and no move number.
    is_in_brackets: bool,
    moves: usize,
    last_number: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, rules: &'a Rules, letters: Letters) -> Self {
        let rest = split_result(text).0.trim_matches(is_separator);
        let is_wide = rules.size().is_some_and(|size| size.cols() > 9);
        let may_list_numbers = is_wide && rest.contains(|next| is_separator(next) || next == '.');
        Self {
            rest,
            rules,
            letters,
            may_list_numbers,
            is_in_brackets: false,
            moves: 0,
            last_number: 0,
        }
    }

    /// Passes a number such as `2.`. It must be the right one, since under gravity it could be moves.
    fn skip_move_number(&mut self) -> Result<(), Unreadable> {
        let (digits, after) = split_digits(self.rest);
        let ends_a_number = |next| next == '.' || (next == ')' && !self.is_in_brackets);
        let Some(after) = after.strip_prefix(ends_a_number).filter(|_| !digits.is_empty()) else {
            return Ok(());
        };
        let due = self.last_number + 1;
        let is_right = |&number: &usize| number == due || number == self.moves + 1;
        self.last_number =
            digits.parse().ok().filter(is_right).ok_or(Unreadable::MoveNumber(due))?;
        self.rest = after;
        self.skip_gap();
        Ok(())
    }

    fn skip_gap(&mut self) {
        self.rest = self.rest.trim_start_matches(|next| {
            self.is_in_brackets = next == '(' || (self.is_in_brackets && next != ')');
            is_separator(next) || "()[]".contains(next)
        });
    }

    fn read_move(&mut self) -> Result<Option<Entry>, Unreadable> {
        let after_one = || ["(1)", "[1]"].iter().find_map(|one| self.rest.strip_prefix(one));
        let is_before_a_bare_move =
            |rest: &str| !split_digits(rest.trim_start_matches(is_separator)).0.is_empty();
        if self.moves == 0 && after_one().is_some_and(is_before_a_bare_move) {
            return Err(Unreadable::AmbiguousBrackets);
        }
        let length = self.rest.len();
        self.skip_gap();
        if self.moves == 0 || self.rest.len() < length {
            self.skip_move_number()?;
        }
        if let Some(rest) = strip_word(self.rest, PASS) {
            (self.rest, self.moves) = (rest, self.moves + 1);
            return Ok(Some(Entry::Pass(None)));
        }
        let mut characters = self.rest.chars();
        let Some(first) = characters.next() else { return Ok(None) };
        self.rest = characters.as_str();
        self.moves += 1;
        let size = self.rules.size().ok_or(Unreadable::Unbounded)?;
        let attempt =
            if self.rules.gravity() { self.column(first) } else { self.point(first, size) };
        Ok(Some(Entry::Stone(attempt?)))
    }

    fn column(&self, digit: char) -> Result<Attempt, Unreadable> {
        if self.may_list_numbers && self.rest.starts_with(|next: char| next.is_ascii_digit()) {
            return Err(Unreadable::AmbiguousColumns);
        }
        let number = digit.to_digit(10).ok_or(Unreadable::NotAColumn(digit))?;
        Ok(Attempt::column(i64::from(number) - 1))
    }

    fn point(&mut self, letter: char, size: Size) -> Result<Attempt, Unreadable> {
        let (col, number);
        (col, number, self.rest) = split_point(letter, self.rest)?;
        let col = match (self.letters, col) {
            (Letters::SkipI, 8) => return Err(Unreadable::SkippedLetter),
            (Letters::SkipI, 9..) => col - 1,
            _ => col,
        };
        Ok(Attempt::at(size.rows() as i64 - number, col))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, Unreadable>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_move().transpose()
    }
}

/// The moves of a string, and the result that closes it.
pub fn split_result(text: &str) -> (&str, Option<GameResult>) {
    let closes = |&(score, result): &(&str, _)| {
        let moves = text.trim_end_matches(is_separator).strip_suffix(score)?;
        (!moves.ends_with(char::is_alphanumeric)).then_some((moves, result))
    };
    SCORES.iter().find_map(closes).unwrap_or((text, None))
}

/// What follows `word`, if the text begins with it in any letter case.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The column that `letter` names, the row number at the front of `text`, and the rest of `text`.
pub fn split_point(letter: char, text: &str) -> Result<(i64, i64, &str), Unreadable> {
    let (digits, rest) = split_digits(text);
    if !letter.is_ascii_alphabetic() {
        return Err(Unreadable::NotAPoint(letter));
    }
    if digits.is_empty() {
        return Err(Unreadable::NoRow(letter));
    }
    // A number too large to read is off the board like any other large one.
    Ok((letter.to_ascii_lowercase() as i64 - 'a' as i64, digits.parse().unwrap_or(i64::MAX), rest))
}

pub fn column_letter(col: i64) -> char {
    char::from(b'a' + col as u8)
}

/// The moves as a string, if the board has few enough columns.
pub fn write(rules: &Rules, plies: &[Ply]) -> Option<String> {
    let size = rules.size().filter(|size| size.cols() <= if rules.gravity() { 9 } else { 26 })?;
    let spell = |ply: &Ply| match ply.stone() {
        None => format!(" {PASS} "),
        Some(Move { point, .. }) if rules.gravity() => (point.col + 1).to_string(),
        Some(Move { point, .. }) => {
            format!("{}{}", column_letter(point.col), size.rows() as i64 - point.row)
        }
    };
    Some(String::from_iter(plies.iter().map(spell)).trim().into())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '_')
}

pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
