//! One entry of a written board.

use std::{borrow::Cow, fmt};

/// A cell, or a row as a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Symbol<'a> {
    Null,
    Bool(bool),
    Number(i128),
    Text(Cow<'a, str>),
}

impl Symbol<'_> {
    pub fn into_owned(self) -> Symbol<'static> {
        match self {
            Self::Null => Symbol::Null,
            Self::Bool(value) => Symbol::Bool(value),
            Self::Number(number) => Symbol::Number(number),
            Self::Text(text) => Symbol::Text(text.into_owned().into()),
        }
    }
}

impl fmt::Display for Symbol<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "\"{text}\""),
        }
    }
}
