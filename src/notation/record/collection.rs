//! Every game of a file, in time that grows with the file and not with its square.

use std::borrow::Cow;

use super::{Record, RecordError, RecordFormat, ReplayError, Replayed, decode, pgn, psq, sgf};
use crate::notation::{Letters, WrittenRules};

pub struct Collection<'a> {
    text: Cow<'a, str>,
    format: RecordFormat,
}

impl<'a> Collection<'a> {
    pub fn read(bytes: &'a [u8], format: Option<RecordFormat>) -> Result<Self, RecordError> {
        decode(bytes, format).map(|(text, format)| Self { text, format })
    }

    /// Whether it is text of several lines that make one legal game.
    pub fn joins_lines(&self, rules: Option<WrittenRules>, letters: Letters) -> bool {
        self.format == RecordFormat::Text
            && self.lines().nth(1).is_some()
            && self.replay(&self.text, rules, letters).is_ok()
    }

    /// Each game, or why it cannot be played. A message counts lines from the start of its game.
    pub fn games(
        &self,
        rules: Option<WrittenRules>,
        letters: Letters,
        has_a_game_per_line: bool,
    ) -> impl Iterator<Item = Result<Replayed, ReplayError>> {
        let replay = move |text| self.replay(text, rules, letters);
        let text = &*self.text;
        let texts = match self.format {
            RecordFormat::Psq => cut(text, psq::later_starts(text)),
            RecordFormat::Sgf => cut(text, sgf::later_starts(text)),
            RecordFormat::Pgn => cut(text, pgn::later_starts(text)),
            RecordFormat::Text
                if has_a_game_per_line
                    || matches!(replay(text), Err(ReplayError::MaybeSeveral(_))) =>
            {
                self.lines().collect()
            }
            RecordFormat::Text => vec![text],
        };
        let games = texts.len();
        texts.into_iter().map(move |text| Ok(Replayed { games, ..replay(text)? }))
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split(['\r', '\n']).filter(|line| !line.trim().is_empty())
    }

    fn replay(
        &self,
        text: &str,
        rules: Option<WrittenRules>,
        letters: Letters,
    ) -> Result<Replayed, ReplayError> {
        Record::parse(text, self.format, None)?.with_letters(letters).replay(rules)
    }
}

/// The pieces of a text between some offsets.
fn cut(text: &str, offsets: impl Iterator<Item = usize>) -> Vec<&str> {
    let mut start = 0;
    offsets.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]).collect()
}
