//! Single values: enum words and player numbers.

use std::{fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::VariantArray;

use crate::engine::{Player, Preset, Turns, Win};

// The schema derive cannot see through type parameters.
pub type PresetWord = Word<Preset>;
pub type WinWord = Word<Win>;
pub type TurnsWord = Word<Turns>;
#[cfg_attr(not(feature = "judge"), expect(dead_code))]
pub type FormatWord = Word<super::RecordFormat>;
#[cfg_attr(not(feature = "judge"), expect(dead_code))]
pub type LettersWord = Word<super::Letters>;

pub type PassWord = Word<Pass>;

/// What stands for a pass in a list of moves.
#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Pass {
    Pass,
}

/// An enum as its name, read in any letter case and with any separators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word<T>(pub T);

impl<T: VariantArray + Copy + Into<&'static str>> Word<T> {
    pub fn names() -> impl Iterator<Item = &'static str> {
        T::VARIANTS.iter().map(|&variant| variant.into())
    }

    pub fn find(text: &str) -> Option<Self> {
        let position = Self::names().position(|name| essence(name).eq(essence(text)))?;
        Some(Self(T::VARIANTS[position]))
    }

    pub fn parse<E: de::Error>(text: &str) -> Result<Self, E> {
        let unknown =
            || E::invalid_value(de::Unexpected::Str(text), &WordVisitor::<T>(PhantomData));
        Self::find(text).ok_or_else(unknown)
    }
}

/// A name normalised for comparison: no case or separators, and `connect4` equal to `connect-four`.
fn essence(name: &str) -> impl Iterator<Item = char> {
    let letters = name.matches(|letter: char| !letter.is_whitespace() && !"-_".contains(letter));
    let spelled_out = letters.map(|letter| match letter {
        "4" => "four",
        "6" => "six",
        other => other,
    });
    spelled_out.flat_map(str::chars).map(|letter| letter.to_ascii_lowercase())
}

struct WordVisitor<T>(PhantomData<T>);

impl<T: VariantArray + Copy + Into<&'static str>> de::Visitor<'_> for WordVisitor<T> {
    type Value = Word<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of `{}`", Vec::from_iter(Word::<T>::names()).join("`, `"))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Word<T>, E> {
        Word::parse(text)
    }
}

impl<'de, T: VariantArray + Copy + Into<&'static str>> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(WordVisitor(PhantomData))
    }
}

impl<T: Copy + Into<&'static str>> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.into())
    }
}

/// A player as their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerNumber(pub Player);

impl<'de> Deserialize<'de> for PlayerNumber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = super::whole::required(deserializer)?;
        let unexpected = de::Unexpected::Unsigned(number);
        let player = Player::new(number).map(Self);
        player.ok_or_else(|| de::Error::invalid_value(unexpected, &"a player from 1 to 16"))
    }
}

impl Serialize for PlayerNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.0.number())
    }
}
