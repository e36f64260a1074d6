//! The properties that place stones: moves, and set-up stones before them.

use super::syntax::{Value, damaged};
use crate::{
    engine::{Attempt, Player, Point, Size},
    notation::{
        End, GameResult, MoveList, Record, RecordError, move_string::split_point, moves::Entry,
        record::push,
    },
};

pub const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    /// `B[jj]`
    Letters,
    /// Little Golem's `B[j10]` and `W[j9l11]`.
    NumberedRows,
}

#[derive(Default)]
pub struct Stones {
    longest_side: usize,
    set_up: Vec<(Point, Option<Player>)>,
    to_move: Option<Player>,
    moves: Vec<Entry>,
    ends_with_a_blank: bool,
    dialect: Option<Dialect>,
    /// Whether some move has two stones.
    pub has_pairs: bool,
    resigned: Option<Player>,
}

impl Stones {
    pub fn new(size: Option<Size>) -> Self {
        Self {
            longest_side: size.map_or(0, |size| size.rows().max(size.cols())),
            ..Self::default()
        }
    }

    pub fn has_numbered_rows(&self) -> bool {
        self.dialect == Some(Dialect::NumberedRows)
    }

    pub fn add_to(mut self, record: Record) -> Record {
        // Some programs write a resignation as a blank move. Our own files say when it is a pass.
        let is_drawn_by_passes = matches!(self.moves[..], [.., Entry::Pass(_), Entry::Pass(_)])
            && record.result.is_some_and(|result| result.winner.is_none());
        if self.ends_with_a_blank
            && record.result.is_some()
            && !record.allows_passes
            && !is_drawn_by_passes
        {
            self.moves.pop();
        }
        let resignation = self.resigned.map(|loser| GameResult {
            winner: Some(loser.opponent()),
            end: Some(End::Resignation),
        });
        Record {
            counts_rows_upwards: self.has_numbered_rows(),
            set_up: self.set_up,
            to_move: self.to_move,
            moves: MoveList::Entries(self.moves),
            result: record.result.or(resignation),
            ..record
        }
    }

    pub fn read(&mut self, value: Value<'_>) -> Result<(), RecordError> {
        match &value.property {
            b"B " => self.read_move(value, Player::FIRST),
            b"W " => self.read_move(value, Player::SECOND),
            b"AB" => self.read_set_up(value, Some(Player::FIRST)),
            b"AW" => self.read_set_up(value, Some(Player::SECOND)),
            b"AE" => self.read_set_up(value, None),
            b"PL" if self.moves.is_empty() => {
                self.to_move = match value.text {
                    "B" | "b" | "1" => Some(Player::FIRST),
                    "W" | "w" | "2" => Some(Player::SECOND),
                    _ => None,
                };
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn read_move(&mut self, value: Value<'_>, player: Player) -> Result<(), RecordError> {
        let Value { text, node, .. } = value;
        self.ends_with_a_blank = text.is_empty();
        if text.is_empty()
            || text.eq_ignore_ascii_case("pass")
            || (text == "tt" && self.longest_side <= 19)
        {
            push(&mut self.moves, Entry::Pass(Some(player)));
            return Ok(());
        }
        if text.eq_ignore_ascii_case("resign") {
            self.resigned = Some(player);
            return Ok(());
        }
        let has_digits = text.contains(|character: char| character.is_ascii_digit());
        let dialect = *self.dialect.get_or_insert(if has_digits {
            Dialect::NumberedRows
        } else {
            Dialect::Letters
        });
        let (first, second) = match dialect {
            Dialect::Letters => self.point(text).map(|point| (point, None)).ok_or_else(|| {
                damaged(node, "a move must be two letters, the column and then the row")
            }),
            Dialect::NumberedRows => numbered_points(text).ok_or_else(|| {
                damaged(
                    node,
                    "in this file a move must be one or two points, as in `j10` or `j9l11`",
                )
            }),
        }?;
        self.has_pairs |= second.is_some();
        for point in [first].into_iter().chain(second) {
            push(&mut self.moves, Entry::Stone(Attempt::from(point).by(player)));
        }
        Ok(())
    }

    /// A point, or a rectangle such as `aa:cc`.
    fn read_set_up(&mut self, value: Value<'_>, stone: Option<Player>) -> Result<(), RecordError> {
        let Value { text, node, .. } = value;
        if text.is_empty() || self.set_up.len() > MoveList::MAX {
            return Ok(());
        }
        if !self.moves.is_empty() {
            return Err(unsupported(
                node,
                "set-up stones after a move, and they are read only before the first",
            ));
        }
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let (from, to) = self.point(from).zip(self.point(to)).ok_or_else(|| {
            damaged(node, "a set-up stone must be two letters, the column and then the row")
        })?;
        for row in from.row.min(to.row)..=from.row.max(to.row) {
            let cols = from.col.min(to.col)..=from.col.max(to.col);
            self.set_up.extend(cols.map(|col| (Point::new(row, col), stone)));
        }
        Ok(())
    }

    fn point(&self, text: &str) -> Option<Point> {
        // In SGF, capitals count from 27. On a smaller board, read them as lower case.
        let place = |letter: u8| {
            let letter = if self.longest_side <= 26 { letter.to_ascii_lowercase() } else { letter };
            LETTERS.find(char::from(letter)).map(|place| place as i64)
        };
        let &[col, row] = text.as_bytes() else { return None };
        Some(Point::new(place(row)?, place(col)?))
    }
}

/// One or two points, with their rows as written.
fn numbered_points(text: &str) -> Option<(Point, Option<Point>)> {
    fn split(text: &str) -> Option<(Point, &str)> {
        let mut characters = text.chars();
        let (col, row, rest) = split_point(characters.next()?, characters.as_str()).ok()?;
        Some((Point::new(row, col), rest))
    }
    match split(text)? {
        (first, "") => Some((first, None)),
        (first, rest) => {
            split(rest).filter(|(_, rest)| rest.is_empty()).map(|(second, _)| (first, Some(second)))
        }
    }
}

fn unsupported(node: usize, what: &str) -> RecordError {
    RecordError::Unsupported(format!("node {node} has {what}"))
}
