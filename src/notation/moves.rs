//! Move lists, as an array of entries or as a string.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

use super::{
    PlayerNumber,
    move_string::{self, Letters, column_letter},
    scalars::PassWord,
    whole::{self, Whole},
};
use crate::engine::{Allowance, Attempt, Game, MoveError, Player, Rules, Size};

#[derive(Debug)]
pub enum MoveList {
    Entries(Vec<Entry>),
    /// What a string means depends on the rules, which may come later in the body.
    Text(String, Letters),
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Stone(Attempt),
    /// With its player, if the file names one.
    Pass(Option<Player>),
}

impl Entry {
    pub(super) fn player(self) -> Option<Player> {
        match self {
            Self::Stone(Attempt { player, .. }) | Self::Pass(player) => player,
        }
    }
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
        "move {0}, counting from 0, has no row, and this game has no gravity. Programs count cell numbers from 0 or from 1, so write it as [row, col]: cell n from 0 is [n / columns, n % columns]"
    )]
    CellNumber(usize),
    #[error(
        "move {0}, counting from 0, is off the {1} board; in a string, columns start at `1` or `a`, and rows at 1"
    )]
    OffBoard(usize, Size),
    #[error(
        "move {0}, counting from 0, is in column `{1}`, one past the last; if your columns skip the letter I, set `letters` to `skip_i`"
    )]
    OnePastLastColumn(usize, char),
}

impl Default for MoveList {
    fn default() -> Self {
        Self::Entries(Vec::new())
    }
}

impl MoveList {
    /// The most moves that any list holds.
    pub const MAX: usize = 1_000_000;

    /// The same list, with a string's columns named by these letters.
    pub fn with_letters(self, letters: Letters) -> Self {
        match self {
            Self::Text(text, _) => Self::Text(text, letters),
            entries => entries,
        }
    }

    /// Plays the list from the empty board, if it has at most `limit` moves.
    pub fn play(&self, rules: Rules, limit: usize) -> Result<Game, MoveListError> {
        let mut game = Game::new(rules);
        self.play_on(&mut game, &self.entries(&rules, limit)?).map(|()| game)
    }

    pub(super) fn entries(
        &self,
        rules: &Rules,
        limit: usize,
    ) -> Result<Cow<'_, [Entry]>, MoveListError> {
        let entries: Cow<'_, _> = match self {
            Self::Entries(entries) => entries.into(),
            Self::Text(text, letters) => (0..=limit)
                .zip(move_string::Reader::new(text, rules, *letters))
                .map(|(index, read)| read.map_err(|why| MoveListError::Unreadable(index, why)))
                .collect::<Result<_, _>>()?,
        };
        if entries.len() > limit { Err(MoveListError::TooLong(limit)) } else { Ok(entries) }
    }

    /// Plays some of this list's entries after the moves of `game`.
    pub(super) fn play_on(&self, game: &mut Game, entries: &[Entry]) -> Result<(), MoveListError> {
        let mut allowance = Allowance::for_moves(entries.len());
        game.reserve(entries.len());
        for &entry in entries {
            match entry {
                Entry::Stone(attempt) => {
                    game.play_within(attempt, &mut allowance)
                        .map_err(|why| self.explain(game, attempt, why))?;
                }
                Entry::Pass(player) => {
                    let passed = game.check_pass(player).and_then(|_| game.pass());
                    passed.map_err(|why| MoveListError::Illegal(game.ply(), why))?;
                }
            }
        }
        Ok(())
    }

    fn explain(&self, game: &Game, attempt: Attempt, why: MoveError) -> MoveListError {
        let index = game.ply();
        let lacks_row = attempt.row.is_none() && !game.rules().gravity();
        match (self, why) {
            (_, MoveError::RowNeeded | MoveError::OutOfBounds(_)) if lacks_row => {
                MoveListError::CellNumber(index)
            }
            (Self::Text(_, letters), MoveError::OutOfBounds(Some(size))) => {
                let may_skip_i =
                    *letters == Letters::All && attempt.row.is_some() && size.cols() > 8;
                if may_skip_i && attempt.col == size.cols() as i64 {
                    MoveListError::OnePastLastColumn(index, column_letter(attempt.col))
                } else {
                    MoveListError::OffBoard(index, size)
                }
            }
            _ => MoveListError::Illegal(index, why),
        }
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
        f.write_str(
            "a list of moves such as [[1, 1], [0, 2]], or a string such as \"h8i9\" or \"4453\"",
        )
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<MoveList, E> {
        Ok(MoveList::Text(text.to_owned(), Letters::All))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<MoveList, A::Error> {
        let mut list = Vec::new();
        while let Some(entry) = entries.next_element_seed(EntryReader)? {
            list.push(entry);
            // One move past the limit is enough for `play` to refuse the list.
            if list.len() > MoveList::MAX {
                IgnoredAny.visit_seq(entries)?;
                break;
            }
        }
        Ok(MoveList::Entries(list))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveObject {
    row: Option<Whole<i64>>,
    col: Whole<i64>,
    player: Option<PlayerNumber>,
    /// Ignored, so that moves with their times can be sent as they are.
    #[serde(rename = "at")]
    _at: Option<IgnoredAny>,
}

struct EntryReader;

impl<'de> de::DeserializeSeed<'de> for EntryReader {
    type Value = Entry;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Entry, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for EntryReader {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "[row, col], [row, col, player], {\"row\": 1, \"col\": 2}, \"pass\", or under gravity a column",
        )
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Entry, E> {
        let pass = PassWord::find(word).map(|_| Entry::Pass(None));
        pass.ok_or_else(|| E::invalid_type(de::Unexpected::Str(word), &self))
    }

    fn visit_i64<E: de::Error>(self, col: i64) -> Result<Entry, E> {
        Ok(Entry::Stone(Attempt::column(col)))
    }

    fn visit_u64<E: de::Error>(self, col: u64) -> Result<Entry, E> {
        self.visit_i64(col.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: de::Error>(self, col: f64) -> Result<Entry, E> {
        let col = whole::from_float(col, &self)?;
        self.visit_i64(col)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Entry, A::Error> {
        let MoveObject { row, col, player, .. } =
            MoveObject::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(Entry::Stone(Attempt {
            row: row.map(|row| row.0),
            col: col.0,
            player: player.map(|number| number.0),
        }))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Entry, A::Error> {
        let wrong_length = |length| de::Error::invalid_length(length, &self);
        let Whole(row) = parts.next_element()?.ok_or_else(|| wrong_length(0))?;
        let Whole(col) = parts.next_element()?.ok_or_else(|| wrong_length(1))?;
        let player = parts.next_element::<Option<PlayerNumber>>()?;
        let mut length = 3;
        while player.is_some() && parts.next_element::<IgnoredAny>()?.is_some() {
            length += 1;
        }
        if length > 3 {
            return Err(wrong_length(length));
        }
        Ok(Entry::Stone(Attempt {
            row: Some(row),
            col,
            player: player.flatten().map(|number| number.0),
        }))
    }
}
