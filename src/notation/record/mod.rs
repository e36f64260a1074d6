//! Games as files: psq, SGF and plain text.

mod psq;
mod replay;
mod rule_names;
mod sgf;

use std::num::NonZeroUsize;

#[cfg(feature = "judge")]
pub use replay::ReplayError;

use super::{GameResult, Letters, MoveList, WrittenRules, move_string};
use crate::engine::{Move, Player, Point, Rules, Size, Turns};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum RecordFormat {
    Psq,
    Sgf,
    /// The string form of a move list.
    Text,
}

/// What a file says of one game. Its moves are yet to be judged.
#[derive(Debug)]
pub struct Record {
    size: Option<Size>,
    rules: Option<WrittenRules>,
    /// The stones that are placed, or taken off again, before the first move.
    set_up: Vec<(Point, Option<Player>)>,
    /// Who is to move after the set-up, if the file says.
    to_move: Option<Player>,
    moves: MoveList,
    /// Whether the moves' rows count from 1 at the bottom, of a board whose size the rules may give.
    counts_rows_upwards: bool,
    /// The result as the file states it.
    pub result: Option<GameResult>,
    /// How many games the file holds.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub games: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("{0}")]
    Damaged(String),
    #[error("{0}")]
    Unsupported(String),
    #[error("`game` runs from 1 to {0}, the number of games in this file")]
    NoSuchGame(usize),
}

impl Record {
    /// Reads one game of a file, telling its format from its first bytes if need be.
    pub fn read(
        bytes: &[u8],
        format: Option<RecordFormat>,
        game: NonZeroUsize,
    ) -> Result<Self, RecordError> {
        // Names and comments may be in any encoding. Nothing is read from them, so they may be garbled.
        let (text, ..) = sgf::declared_encoding(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes);
        match format {
            Some(RecordFormat::Psq) => psq::read(&text, game),
            Some(RecordFormat::Sgf) => sgf::read(&text, game),
            Some(RecordFormat::Text) if game.get() > 1 => Err(RecordError::NoSuchGame(1)),
            Some(RecordFormat::Text) => Ok(Self::of(MoveList::Text(text.into(), Letters::All))),
            None if text.trim_start().starts_with('(') => sgf::read(&text, game),
            None if psq::after_magic(text.trim_start()).is_some() => psq::read(&text, game),
            None => Err(RecordError::Damaged(
                "line 1 begins neither a psq file (`Piskvorky`) nor an SGF file (`(;`); send the file as the raw body, \
                 and add `format=psq`, `format=sgf`, or `format=text` for a string of moves"
                    .into(),
            )),
        }
    }

    /// The same record, with the columns of a string of moves named by these letters.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub fn with_letters(self, letters: Letters) -> Self {
        Self { moves: self.moves.with_letters(letters), ..self }
    }

    fn of(moves: MoveList) -> Self {
        Self {
            size: None,
            rules: None,
            set_up: Vec::new(),
            to_move: None,
            moves,
            counts_rows_upwards: false,
            result: None,
            games: 1,
        }
    }
}

/// Stops one past the most that a list may hold, which is enough to refuse it.
fn push<T>(list: &mut Vec<T>, entry: T) {
    if list.len() <= MoveList::MAX {
        list.push(entry);
    }
}

impl RecordFormat {
    pub fn write(
        self,
        rules: &Rules,
        moves: &[Move],
        result: Option<GameResult>,
        names: &[(Player, String)],
    ) -> Result<String, RecordError> {
        let size = rules.size().filter(|_| rules.players() == 2);
        let takes_turns = rules.turns() != Turns::Free;
        let (text, holds) = match self {
            Self::Psq => (
                size.filter(|_| takes_turns).map(|size| psq::write(rules, size, moves, result)),
                "psq holds two players who take turns on a bounded board",
            ),
            Self::Sgf => (
                size.and_then(|size| sgf::write(rules, size, moves, result, names)),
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
