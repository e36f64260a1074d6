//! The Smart Game Format: what its properties say of a game.

mod result;
mod stones;
mod syntax;
mod write;

use std::num::NonZeroUsize;

use encoding_rs::Encoding;
#[cfg(feature = "server")]
pub use syntax::later_starts;
pub use write::write;

use self::{
    stones::{LETTERS, Stones},
    syntax::{Value, damaged},
};
use super::{Record, RecordError, rule_names};
use crate::{
    engine::{Player, Preset, Size},
    notation::{End, GameResult, MoveList, Word, WrittenRules},
};

/// What `CA` names. It matters because in some encodings half a character looks like `]` or `\`.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).take(1 << 16).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // A file that can spell the label in ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label).map(Encoding::output_encoding)
}

pub fn read(text: &str, game: NonZeroUsize) -> Result<Record, RecordError> {
    let (text, games) = syntax::find_game(text, game)?;
    let mut record = Record { games, ..Record::of(MoveList::default()) };
    let (mut event, mut is_little_golem, mut end) = (None, false, None);
    syntax::walk(text, |value| {
        match &value.property {
            b"SZ" => record.size = Some(size(value)?),
            b"RU" => {
                (record.rules, record.other_game) =
                    (rules(value)?, rule_names::other_game(value.text))
            }
            b"XP" => record.allows_passes = value.text == "1",
            b"RE" => record.result = result::read(value.text),
            b"XE" => end = Word::find(value.text).map(|Word(end)| end),
            b"EV" => {
                event = value.text.split_once('.').and_then(|(game, _)| Word::<Preset>::find(game))
            }
            b"SO" => is_little_golem = value.text.to_ascii_lowercase().contains("littlegolem"),
            _ => {}
        }
        Ok(())
    })?;
    let aborted = (end == Some(End::Aborted)).then_some(GameResult { winner: None, end });
    record.result =
        record.result.map(|result| GameResult { end: end.or(result.end), ..result }).or(aborted);

    // The size may come after the stones, and says how to read them.
    let mut stones = Stones::new(record.size);
    syntax::walk(text, |value| stones.read(value))?;
    // Little Golem's events begin with the game's name, but outside its tournaments are `null`.
    let event = event.filter(|_| is_little_golem || stones.has_numbered_rows()).map(|word| word.0);
    let is_connect6 = stones.has_pairs || (is_little_golem && stones.has_numbered_rows());
    record.rules =
        record.rules.or(event.or(is_connect6.then_some(Preset::Connect6)).map(Into::into));
    Ok(stones.add_to(record))
}

fn size(value: Value<'_>) -> Result<Size, RecordError> {
    let (cols, rows) = value.text.split_once(':').unwrap_or((value.text, value.text));
    let side = |side: &str| side.trim().parse().ok().filter(|&side| side <= LETTERS.len());
    let size = side(rows).zip(side(cols)).and_then(|(rows, cols)| Size::new(rows, cols));
    size.ok_or_else(|| damaged(value.node, "`SZ` must be a side from 1 to 52, or `columns:rows`"))
}

/// A name, or rules with no name as the JSON object that an export holds.
fn rules(value: Value<'_>) -> Result<Option<WrittenRules>, RecordError> {
    if !value.text.starts_with("{\"") {
        return Ok(rule_names::read(value.text));
    }
    serde_json::from_str(&value.text.replace('\\', "").to_ascii_lowercase())
        .map_err(|_| damaged(value.node, "`RU` holds an object that is not a game's `rules`"))
}

fn colour(player: Player) -> char {
    if player == Player::FIRST { 'B' } else { 'W' }
}
