//! Move lists, as an array of entries or as a string.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny, SeqAccess, Visitor},
};

use super::{PlayerNumber, move_string};
use crate::engine::{Attempt, Game, MoveError, Rules, Size};

#[derive(Debug)]
pub enum MoveList {
    Entries(Vec<Attempt>),
    /// What a string means depends on the rules, which may come later in the body.
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveListError {
    #[error("the list has more than {0} moves, which is the most that this route takes")]
    TooLong(usize),
    #[error("move {0}, counting from 0, cannot be read: {1}")]
    Unreadable(usize, move_string::Unreadable),
    #[error("move {0}, counting from 0, is illegal: {1}")]
    Illegal(usize, MoveError),
    #[error(
        "move {0}, counting from 0, is off the {1} board; in a string, columns start at `1` or `a`, and rows at 1"
    )]
    OffBoard(usize, Size),
}

impl Default for MoveList {
    fn default() -> Self {
        Self::Entries(Vec::new())
    }
}

impl MoveList {
    /// The most moves that any list holds.
    pub const MAX: usize = 1_000_000;

    /// Plays the list from the empty board, if it has at most `limit` moves.
    pub fn play(self, rules: Rules, limit: usize) -> Result<Game, MoveListError> {
        let is_text = matches!(self, Self::Text(_));
        let attempts = match self {
            Self::Entries(attempts) => attempts,
            Self::Text(text) => move_string::read(&text, &rules)
                .take(limit + 1)
                .enumerate()
                .map(|(index, read)| read.map_err(|why| MoveListError::Unreadable(index, why)))
                .collect::<Result<_, _>>()?,
        };
        if attempts.len() > limit {
            return Err(MoveListError::TooLong(limit));
        }
        let mut game = Game::new(rules);
        game.reserve(attempts.len());
        for (index, attempt) in attempts.into_iter().enumerate() {
            game.play(attempt).map_err(|why| match why {
                MoveError::OutOfBounds(Some(size)) if is_text => {
                    MoveListError::OffBoard(index, size)
                }
                why => MoveListError::Illegal(index, why),
            })?;
        }
        Ok(game)
    }
}

impl<'de> Deserialize<'de> for MoveList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListVisitor)
    }
}

struct ListVisitor;

impl<'de> Visitor<'de> for ListVisitor {
    type Value = MoveList;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of moves, or a string such as \"h8i9\" or \"4453\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<MoveList, E> {
        Ok(MoveList::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<MoveList, A::Error> {
        let mut attempts = Vec::new();
        while let Some(attempt) = entries.next_element_seed(EntryReader)? {
            attempts.push(attempt);
            // One move past the limit is enough for `play` to refuse the list.
            if attempts.len() > MoveList::MAX {
                IgnoredAny.visit_seq(entries)?;
                break;
            }
        }
        Ok(MoveList::Entries(attempts))
    }
}

struct EntryReader;

impl<'de> de::DeserializeSeed<'de> for EntryReader {
    type Value = Attempt;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Attempt, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for EntryReader {
    type Value = Attempt;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[row, col], [row, col, player], or under gravity a column")
    }

    fn visit_i64<E: de::Error>(self, col: i64) -> Result<Attempt, E> {
        Ok(Attempt::column(col))
    }

    fn visit_u64<E: de::Error>(self, col: u64) -> Result<Attempt, E> {
        self.visit_i64(col.try_into().unwrap_or(i64::MAX))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Attempt, A::Error> {
        let wrong_length = |length| de::Error::invalid_length(length, &self);
        let row = parts.next_element()?.ok_or_else(|| wrong_length(0))?;
        let col = parts.next_element()?.ok_or_else(|| wrong_length(1))?;
        let player = parts.next_element::<Option<PlayerNumber>>()?;
        if player.is_some() && parts.next_element::<IgnoredAny>()?.is_some() {
            return Err(wrong_length(4));
        }
        Ok(Attempt { row: Some(row), col, player: player.flatten().map(|number| number.0) })
    }
}
