//! The Smart Game Format: the main line of a file's first game.
//!
//! The main line is all that comes before the first `)`, so reading needs a count of open
//! brackets and no recursion.

use std::fmt::Write;

use encoding_rs::Encoding;

use super::{Record, RecordError};
use crate::engine::{Attempt, Move, Player, Size};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// What `CA` names. It matters because in some encodings half a character looks like `]` or `\`.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).take(1 << 16).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // A file that can spell the label in ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label).map(Encoding::output_encoding)
}

pub fn read(text: &str) -> Result<Record, RecordError> {
    let mut reader = Reader { record: Record::default(), node: 0 };
    let mut rest = text.split_once('(').ok_or_else(|| reader.damaged("no game begins with `(`"))?.1;
    let (mut depth, mut is_main_line, mut property) = (1_usize, true, None);
    while depth > 0 {
        rest = rest.trim_start();
        let mut characters = rest.chars();
        let next = characters
            .next()
            .ok_or_else(|| reader.damaged("the file ends before its game's last `)`"))?;
        let mut after = characters.as_str();
        match next {
            '(' => depth += 1,
            ')' => (depth, is_main_line) = (depth - 1, false),
            ';' => reader.node += 1,
            '[' => {
                let name =
                    property.ok_or_else(|| reader.damaged("a value has no property before it"))?;
                let value;
                (value, after) = split_value(after)
                    .ok_or_else(|| reader.damaged("a value has no closing `]`"))?;
                if has_swallowed_a_move(value) {
                    return Err(reader.damaged("a value runs on into a move, so its `]` is missing, or is lost to an encoding that `CA` does not name"));
                }
                if is_main_line {
                    reader.take(name, value.trim())?;
                }
            }
            _ if next.is_ascii_alphanumeric() && reader.node > 0 => {
                let name;
                (name, after) =
                    rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
                if !after.trim_start().starts_with('[') {
                    return Err(reader.damaged("a property has no value in `[` and `]`"));
                }
                property = Some(Property::named(name));
            }
            _ => return Err(reader.damaged(&format!("{next:?} stands outside any value"))),
        }
        if matches!(next, '(' | ')' | ';') {
            property = None;
        }
        rest = after;
    }
    if rest.trim_start().starts_with([';', ')']) {
        return Err(reader.damaged("a `)` ends the game before its last node"));
    }
    if reader.node == 0 {
        return Err(reader.damaged("the game has no node; it must begin with `(;`"));
    }
    Ok(reader.record)
}

/// A value, and what follows its closing bracket.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let end = text.bytes().position(|byte| {
        let is_end = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })?;
    Some((&text[..end], &text[end + 1..]))
}

/// Whether a value ends as `;B[hh` does, or has an unreadable character that ended in `\`.
fn has_swallowed_a_move(value: &str) -> bool {
    matches!(value.as_bytes(), [.., b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z'])
        || value.contains("\u{fffd}\\]")
}

#[derive(Clone, Copy)]
enum Property {
    Move(Player),
    Size,
    SetUp,
    Other,
}

impl Property {
    /// Old files spell names out, as in `SiZe`, where only the capitals count.
    fn named(name: &str) -> Self {
        let has_capitals =
            name.bytes().any(|byte| byte.is_ascii_uppercase()) && !name.eq_ignore_ascii_case("sz");
        let mut letters = name.bytes().filter(|byte| !has_capitals || !byte.is_ascii_lowercase());
        match [(); 3].map(|()| letters.next().map_or(0, |letter| letter.to_ascii_uppercase())) {
            [b'B', 0, 0] => Self::Move(Player::FIRST),
            [b'W', 0, 0] => Self::Move(Player::SECOND),
            [b'S', b'Z', 0] => Self::Size,
            [b'A', b'B' | b'W' | b'E', 0] => Self::SetUp,
            _ => Self::Other,
        }
    }
}

struct Reader {
    record: Record,
    /// How many nodes have begun.
    node: usize,
}

impl Reader {
    fn take(&mut self, property: Property, value: &str) -> Result<(), RecordError> {
        match property {
            Property::Move(player) => {
                let attempt = self.point(value)?.by(player);
                self.record.push(attempt);
            }
            Property::Size => {
                let (cols, rows) = value.split_once(':').unwrap_or((value, value));
                let side =
                    |side: &str| side.trim().parse().ok().filter(|&side| side <= LETTERS.len());
                let size =
                    side(rows).zip(side(cols)).and_then(|(rows, cols)| Size::new(rows, cols));
                self.record.size = Some(size.ok_or_else(|| {
                    self.damaged("`SZ` must be a side from 1 to 52, or `columns:rows`")
                })?);
            }
            Property::SetUp if !value.is_empty() => return Err(self.unsupported("set-up stones")),
            Property::SetUp | Property::Other => {}
        }
        Ok(())
    }

    fn point(&self, value: &str) -> Result<Attempt, RecordError> {
        let longest = self.record.size.map_or(0, |size| size.rows().max(size.cols()));
        if value.is_empty() || (value == "tt" && longest <= 19) {
            return Err(self.unsupported("a pass"));
        }
        // Capitals go on from 27, so on a smaller board they can only mean the small letters.
        let place = |letter: u8| {
            LETTERS.find(char::from(if longest <= 26 {
                letter.to_ascii_lowercase()
            } else {
                letter
            }))
        };
        let point = match *value.as_bytes() {
            [col, row] => place(row).zip(place(col)),
            _ => None,
        };
        let (row, col) = point.ok_or_else(|| {
            self.damaged("a move must be two letters, the column and then the row")
        })?;
        Ok(Attempt::at(row as i64, col as i64))
    }

    fn damaged(&self, cause: &str) -> RecordError {
        RecordError::Damaged(format!(
            "at node {}, counting from 1: {cause}; mend the file or save it again",
            self.node.max(1)
        ))
    }

    fn unsupported(&self, what: &str) -> RecordError {
        RecordError::Unsupported(format!(
            "node {} has {what}, but a game here is only moves from the empty board",
            self.node
        ))
    }
}

pub fn write(size: Size, moves: &[Move]) -> Option<String> {
    let (rows, cols) = (size.rows(), size.cols());
    if rows.max(cols) > LETTERS.len() {
        return None;
    }
    let sides = if rows == cols { rows.to_string() } else { format!("{cols}:{rows}") };
    let mut text = format!("(;FF[4]GM[4]SZ[{sides}]\n");
    for &Move { point, player } in moves {
        let [col, row] =
            [point.col, point.row].map(|place| char::from(LETTERS.as_bytes()[place as usize]));
        _ = write!(text, ";{}[{col}{row}]", if player == Player::FIRST { 'B' } else { 'W' });
    }
    Some(text + ")\n")
}
