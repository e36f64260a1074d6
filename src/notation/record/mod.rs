//! Games as files: psq and SGF.

mod psq;
mod sgf;

use super::{MoveList, move_string};
use crate::engine::{Attempt, Move, Rules, Size, Turns};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum RecordFormat {
    Psq,
    Sgf,
    /// The string form of a move list.
    Text,
}

/// What a file says: a board's size, perhaps, and moves that are yet to be judged.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub size: Option<Size>,
    /// It stops one past the most that a list may hold.
    pub moves: Vec<Attempt>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("{0}")]
    Damaged(String),
    #[error("{0}")]
    Unsupported(String),
}

impl Record {
    /// Reads a file, telling its format from its first bytes if need be.
    pub fn read(bytes: &[u8], format: Option<RecordFormat>) -> Result<Self, RecordError> {
        // Names and comments may be in any encoding. Nothing is read from them, so they may be garbled.
        let (text, ..) = sgf::declared_encoding(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes);
        match format {
            Some(RecordFormat::Psq) => psq::read(&text),
            Some(RecordFormat::Sgf) => sgf::read(&text),
            Some(RecordFormat::Text) => Err(RecordError::Unsupported("send a string of moves to /winner".into())),
            None if text.trim_start().starts_with('(') => sgf::read(&text),
            None if psq::after_magic(text.trim_start()).is_some() => psq::read(&text),
            None => Err(RecordError::Damaged(
                "line 1 begins neither a psq file (`Piskvorky`) nor an SGF file (`(;`); send the file as the raw body, \
                 and add `format` if it is one of them"
                    .into(),
            )),
        }
    }

    fn push(&mut self, attempt: Attempt) {
        if self.moves.len() <= MoveList::MAX {
            self.moves.push(attempt);
        }
    }
}

impl RecordFormat {
    pub fn write(self, rules: &Rules, moves: &[Move]) -> Result<String, RecordError> {
        let (has_two, takes_turns) = (rules.players() == 2, rules.turns() != Turns::Free);
        let (text, holds) = match self {
            Self::Psq => (
                rules.size().filter(|_| has_two && takes_turns).map(|size| psq::write(size, moves)),
                "psq holds two players who take turns on a bounded board",
            ),
            Self::Sgf => (
                rules.size().filter(|_| has_two).and_then(|size| sgf::write(size, moves)),
                "SGF holds two players on a board of up to 52 cells a side",
            ),
            Self::Text => (
                move_string::write(rules, moves).filter(|_| takes_turns),
                "a string holds players who take turns on up to 26 columns, or 9 under gravity",
            ),
        };
        text.ok_or_else(|| {
            RecordError::Unsupported(format!("{holds}; use another format, or the game's /moves"))
        })
    }
}
