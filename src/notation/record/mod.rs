//! Games as files: psq, SGF, PlayOK's text and plain text.

#[cfg(feature = "server")]
mod collection;
mod export;
mod pgn;
mod psq;
mod replay;
mod rule_names;
mod sgf;

use std::{borrow::Cow, num::NonZeroUsize};

#[cfg(feature = "server")]
pub use collection::Collection;
pub use export::Export;
#[cfg(feature = "judge")]
pub use replay::{ReplayError, Replayed};

use super::{GameResult, Letters, MoveList, WrittenRules};
use crate::engine::{Player, Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum RecordFormat {
    Psq,
    Sgf,
    /// The string form of a move list.
    Text,
    /// PlayOK's text. It is only read.
    Pgn,
}

/// What a file says of one game. Its moves are yet to be judged.
#[derive(Debug)]
pub struct Record {
    size: Option<Size>,
    rules: Option<WrittenRules>,
    /// The game that it names in place of rules, if that is one that we do not referee.
    other_game: Option<&'static str>,
    /// Whether it says that players may pass, even if nobody did.
    allows_passes: bool,
    /// The stones that are placed, or taken off again, before the first move.
    set_up: Vec<(Point, Option<Player>)>,
    /// Who is to move after the set-up, if the file says.
    to_move: Option<Player>,
    moves: MoveList,
    /// Whether the moves' rows count from 1 at the bottom, of a board whose size the rules may give.
    counts_rows_upwards: bool,
    result: Option<GameResult>,
    /// How many games the file holds.
    games: usize,
    /// In plain text, the game that was asked for. Only the rules can tell whether each line is one.
    line: Option<NonZeroUsize>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("{0}")]
    Damaged(String),
    #[error("{0}")]
    Unsupported(String),
    #[error(
        "line 1 begins neither a psq file (`Piskvorky`) nor an SGF file (`(;`) nor PlayOK's tags; send the file's own bytes, \
         and add `format=psq`, `format=sgf`, `format=pgn`, or `format=text` for a string of moves"
    )]
    UnknownFormat,
    #[error("`game` runs from 1 to {0}, the number of games in this file")]
    NoSuchGame(usize),
}

impl Record {
    /// Reads one game of a file, telling its format from its first bytes if need be.
    pub fn read(
        bytes: &[u8],
        format: Option<RecordFormat>,
        wanted: Option<NonZeroUsize>,
    ) -> Result<Self, RecordError> {
        let (text, format) = decode(bytes, format)?;
        Self::parse(&text, format, wanted)
    }

    fn parse(
        text: &str,
        format: RecordFormat,
        wanted: Option<NonZeroUsize>,
    ) -> Result<Self, RecordError> {
        let game = wanted.unwrap_or(NonZeroUsize::MIN);
        match format {
            RecordFormat::Psq => psq::read(text, game),
            RecordFormat::Sgf => sgf::read(text, game),
            RecordFormat::Pgn => pgn::read(text, game),
            RecordFormat::Text => {
                Ok(Self { line: wanted, ..Self::of(MoveList::Text(text.into(), Letters::All)) })
            }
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
            other_game: None,
            allows_passes: false,
            set_up: Vec::new(),
            to_move: None,
            moves,
            counts_rows_upwards: false,
            result: None,
            games: 1,
            line: None,
        }
    }
}

/// A file's text, and its format: the given one, or that which its first bytes tell.
fn decode(
    bytes: &[u8],
    format: Option<RecordFormat>,
) -> Result<(Cow<'_, str>, RecordFormat), RecordError> {
    refuse_libraries(bytes)?;
    // Names and comments may be in any encoding. Nothing is read from them, so they may be garbled.
    let (text, ..) = sgf::declared_encoding(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes);
    let start = text.trim_start();
    let format = match format {
        Some(format) => format,
        None if start.starts_with('(') => RecordFormat::Sgf,
        None if pgn::split_tag(start).is_some() => RecordFormat::Pgn,
        None if psq::after_magic(start).is_some() => RecordFormat::Psq,
        None => return Err(RecordError::UnknownFormat),
    };
    Ok((text, format))
}

/// Stops one past the most that a list may hold, which is enough to refuse it.
fn push<T>(list: &mut Vec<T>, entry: T) {
    if list.len() <= MoveList::MAX {
        list.push(entry);
    }
}

/// Names the two kinds of file that Renju players have most of, neither of which is one game.
fn refuse_libraries(bytes: &[u8]) -> Result<(), RecordError> {
    let has_early = |mark: &[u8]| bytes.windows(mark.len()).take(1024).any(|window| window == mark);
    let kind = if bytes.starts_with(b"\xffRenLib") {
        "a RenLib library, which is a tree of variations"
    } else if has_early(b"<database") && !has_early(b"(;") {
        "a RenjuNet database"
    } else {
        return Ok(());
    };
    Err(RecordError::Unsupported(format!(
        "this file is {kind}; save one game as SGF, or send its moves with `format=text`"
    )))
}
