//! A board as the body has it, before anything is known of its marks or its size.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, SeqAccess, Visitor},
};

use super::{
    error::{Fault, MAX_CELLS},
    symbol::Symbol,
};
use crate::{engine::Size, notation::whole};

#[derive(Debug)]
pub struct WrittenBoard(pub(super) Spelling);

#[derive(Debug)]
pub(super) enum Spelling {
    /// Flat cells, or rows with separators.
    Text(String),
    /// Flat cells, or rows as strings.
    List(Palette, Vec<CellCode>),
    Nested(Palette, Vec<Vec<CellCode>>),
}

/// An index into a [`Palette`].
pub(super) type CellCode = u32;

const SLOT_OF_ZERO: usize = 129;

/// The symbols of a board. The usual ones are listed once, so a million cells are checked and
/// given their meanings by looking at a handful.
#[derive(Clone, Debug)]
pub(super) struct Palette {
    pub symbols: Vec<Symbol<'static>>,
    /// The codes of ASCII characters, then of the numbers -1 to 99, and last of `""` and null.
    usual: Box<[Option<CellCode>; 256]>,
}

impl Default for Palette {
    fn default() -> Self {
        Self { symbols: Vec::new(), usual: Box::new([None; 256]) }
    }
}

impl Palette {
    #[inline]
    fn code_of_known(&self, number: u64) -> Option<CellCode> {
        if number <= 99 { self.usual[SLOT_OF_ZERO + number as usize] } else { None }
    }

    fn code(&mut self, symbol: Symbol<'_>) -> CellCode {
        let slot = match &symbol {
            Symbol::Text(text) if text.len() <= 1 => text.bytes().next().or(Some(254)),
            Symbol::Number(number @ -1..=99) => Some((number + SLOT_OF_ZERO as i128) as u8),
            Symbol::Null => Some(255),
            _ => None,
        };
        let list = || {
            self.symbols.push(symbol.into_owned());
            self.symbols.len() as CellCode - 1
        };
        match slot {
            Some(slot) => *self.usual[usize::from(slot)].get_or_insert_with(list),
            None => list(),
        }
    }
}

/// A list that is being read.
#[derive(Default)]
pub(super) struct ListReader {
    pub palette: Palette,
    /// The entries that are not rows, or else the cells of the row being read.
    pub codes: Vec<CellCode>,
    rows: Vec<Vec<CellCode>>,
    /// Spaces are not counted, since those at the end of a row are dropped.
    cells: usize,
    place: Place,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Outermost,
    InRow,
    /// In a row that follows entries which are not rows.
    InStrayRow,
}

impl ListReader {
    /// Reads a list that holds no other lists into `codes`.
    pub fn read_cells<'de, A: SeqAccess<'de>>(&mut self, mut cells: A) -> Result<(), A::Error> {
        self.place = if self.codes.is_empty() { Place::InRow } else { Place::InStrayRow };
        while cells.next_element_seed(&mut *self)?.is_some() {}
        match std::mem::take(&mut self.place) {
            Place::InStrayRow => Err(de::Error::custom(Fault::MixedSpellings)),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn push<E: de::Error>(&mut self, symbol: Symbol<'_>) -> Result<(), E> {
        if self.place != Place::InRow && (self.place == Place::InStrayRow || !self.rows.is_empty())
        {
            return Err(E::custom(Fault::MixedSpellings));
        }
        self.cells += usize::from(!matches!(&symbol, Symbol::Text(text) if text == " "));
        if self.cells > MAX_CELLS {
            return Err(E::custom(Fault::Size));
        }
        self.codes.push(self.palette.code(symbol));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut ListReader {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut ListReader {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.place {
            Place::Outermost => "a row such as \"XO.\" or [1, 2, 0], or one cell",
            _ => "one mark: a whole number, a string such as \"X\", or null",
        })
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.push(Symbol::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.push(Symbol::Bool(value))
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        // Nearly every cell of a large board goes this way, at half the cost of `push`.
        if let Some(code) = self.palette.code_of_known(number)
            && self.place == Place::InRow
            && self.cells < MAX_CELLS
        {
            self.cells += 1;
            self.codes.push(code);
            return Ok(());
        }
        self.push(Symbol::Number(number.into()))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.push(Symbol::Number(number.into()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        let number = whole::from_float(number, &self)?;
        self.visit_i64(number)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.push(Symbol::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, cells: A) -> Result<(), A::Error> {
        if self.place != Place::Outermost {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        if self.rows.len() == Size::MAX_SIDE {
            return Err(de::Error::custom(Fault::Size));
        }
        self.read_cells(cells)?;
        let next_row = Vec::with_capacity(self.codes.len());
        self.rows.push(std::mem::replace(&mut self.codes, next_row));
        Ok(())
    }
}

impl<'de> Deserialize<'de> for WrittenBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BoardVisitor).map(Self)
    }
}

struct BoardVisitor;

impl<'de> Visitor<'de> for BoardVisitor {
    type Value = Spelling;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a list of rows such as [\"XO.\", \".X.\", \"..O\"], a list of cells, or a string",
        )
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Spelling, E> {
        Ok(Spelling::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Spelling, A::Error> {
        let mut list = ListReader::default();
        while entries.next_element_seed(&mut list)?.is_some() {}
        Ok(match list.rows.is_empty() {
            true => Spelling::List(list.palette, list.codes),
            false => Spelling::Nested(list.palette, list.rows),
        })
    }
}
