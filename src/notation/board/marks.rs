//! What each symbol on a board stands for.

use std::{fmt, num::NonZeroU64};

use serde::{
    Deserialize, Deserializer,
    de::{self, SeqAccess, Visitor},
};

use super::{
    error::Fault,
    symbol::Symbol,
    written::{CellCode, ListReader, Palette},
};
use crate::engine::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Empty,
    /// An empty cell, or only spacing. The layout tells which.
    Space,
    Stone(NonZeroU64),
}

impl Meaning {
    pub fn numbered(number: u64) -> Self {
        NonZeroU64::new(number).map_or(Self::Empty, Self::Stone)
    }
}

/// A request's own marks: the empty cell's, and then each player's in order of play.
#[derive(Debug)]
pub struct Marks(Vec<String>);

impl Marks {
    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|mark| mark == name).or_else(|| {
            let mut alike = (0..).zip(&self.0).filter(|(_, mark)| mark.eq_ignore_ascii_case(name));
            alike.next().filter(|_| alike.next().is_none()).map(|(position, _)| position)
        })
    }
}

/// A symbol as `marks` knows it. So 1 is also "1", and an emoji is itself with or without the
/// selector that keyboards add.
fn name(symbol: &Symbol<'_>) -> String {
    match symbol {
        Symbol::Null => String::new(),
        Symbol::Text(text) => text.replace(['\u{fe0e}', '\u{fe0f}'], ""),
        other => other.to_string(),
    }
}

/// The request's marks, or else the usual ones.
#[derive(Clone, Copy)]
pub(super) struct Legend<'a>(Option<&'a Marks>);

impl<'a> Legend<'a> {
    /// Generated Dart clients send an empty list for one that was left out.
    pub fn new(marks: Option<&'a Marks>) -> Self {
        Self(marks.filter(|marks| !marks.0.is_empty()))
    }

    pub fn is_usual(self) -> bool {
        self.0.is_none()
    }

    pub fn meaning(self, symbol: &Symbol<'_>) -> Option<Meaning> {
        let Some(marks) = self.0 else { return usual_meaning(symbol) };
        let name = name(symbol);
        match (name.as_str(), marks.position(&name)) {
            ("", _) => Some(Meaning::Empty),
            (" ", None | Some(0)) => Some(Meaning::Space),
            (_, position) => position.map(|position| Meaning::numbered(position as u64)),
        }
    }

    pub fn is_mark(self, text: &str) -> bool {
        self.meaning(&Symbol::Text(text.into())).is_some()
    }

    pub fn has_space_as_empty(self) -> bool {
        self.0.is_none_or(|marks| marks.0[0] == " ")
    }

    pub fn unknown(self, symbol: Symbol<'_>) -> Fault {
        match self.0 {
            Some(_) => Fault::NotAMark(symbol.into_owned()),
            None => Fault::NotACell(symbol.into_owned()),
        }
    }

    /// The meaning of each code, or the first code at fault.
    pub fn meanings(self, palette: &Palette) -> Result<Vec<Meaning>, (CellCode, Fault)> {
        let mut seen = SpellingsSeen::default();
        let meaning = |(code, symbol): (CellCode, &Symbol<'_>)| {
            let meaning =
                self.meaning(symbol).ok_or_else(|| (code, self.unknown(symbol.clone())))?;
            if self.0.is_none() {
                seen.add(symbol).map_err(|fault| (code, fault))?;
            }
            Ok(meaning)
        };
        (0..).zip(&palette.symbols).map(meaning).collect()
    }
}

fn usual_meaning(symbol: &Symbol<'_>) -> Option<Meaning> {
    let number = match symbol {
        Symbol::Null => 0,
        Symbol::Bool(_) => return None,
        Symbol::Number(-1) => 2,
        Symbol::Number(number) => u64::try_from(*number).ok()?,
        Symbol::Text(text) => match &**text {
            " " => return Some(Meaning::Space),
            "" | "." | "-" | "_" => 0,
            "X" | "x" => 1,
            "O" | "o" => 2,
            _ => return None,
        },
    };
    Some(Meaning::numbered(number))
}

/// Which of the usual spellings a board has used. With two, the numbers mean something else:
/// `["X", 1, 2]` numbers its empty cells, and `[-1, 1, 2]` has -1 for empty.
#[derive(Default)]
struct SpellingsSeen {
    has_letters: bool,
    has_numbers: bool,
    has_minus_one: bool,
    highest: i128,
}

impl SpellingsSeen {
    fn add(&mut self, symbol: &Symbol<'_>) -> Result<(), Fault> {
        match *symbol {
            Symbol::Text(ref text) => self.has_letters |= !text.is_empty(),
            Symbol::Number(number) => {
                self.has_numbers = true;
                self.has_minus_one |= number == -1;
                self.highest = self.highest.max(number);
            }
            Symbol::Null | Symbol::Bool(_) => {}
        }
        if self.has_letters && self.has_numbers {
            Err(Fault::MixedSpellings)
        } else if self.has_minus_one && self.highest > 1 {
            Err(Fault::SignedAndNumbered(self.highest))
        } else {
            Ok(())
        }
    }
}

impl<'de> Deserialize<'de> for Marks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(MarksVisitor)
    }
}

struct MarksVisitor;

impl<'de> Visitor<'de> for MarksVisitor {
    type Value = Marks;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a list of the empty cell's mark and 2 to 16 players', such as [\".\", \"R\", \"Y\"]",
        )
    }

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<Marks, A::Error> {
        let mut list = ListReader::default();
        list.read_cells(entries)?;
        if !list.codes.is_empty() && !(3..=1 + usize::from(Player::MAX)).contains(&list.codes.len())
        {
            return Err(de::Error::invalid_length(list.codes.len(), &self));
        }
        let mut names = Vec::new();
        for symbol in list.codes.iter().map(|&code| &list.palette.symbols[code as usize]) {
            let name = name(symbol);
            if !names.is_empty() && name.trim().is_empty() {
                return Err(de::Error::custom(format_args!(
                    "{symbol} cannot be a player's mark; the empty cell's mark comes first"
                )));
            }
            if names.contains(&name) {
                return Err(de::Error::custom(format_args!(
                    "{symbol} is listed twice; give each player a mark of their own"
                )));
            }
            names.push(name);
        }
        Ok(Marks(names))
    }
}
