//! SQL that is written once, for every store.
//!
//! Write it as for PostgreSQL, with `$1` and the `inarow_` prefix, in what SQLite also understands.
//! SQLite's side leaves out the prefix, `FOR UPDATE` and `SKIP LOCKED`. A table names a game by its id.

use crate::{
    engine::Preset,
    notation::Word,
    session::{GameId, Hash, Name, TournamentId, UserId},
};

pub struct Statement {
    pub(super) sql: &'static str,
    pub(super) params: Vec<Value>,
    pub(super) is_required: bool,
}

impl Statement {
    pub fn new(sql: &'static str, params: Vec<Value>) -> Self {
        Self { sql, params, is_required: false }
    }

    /// Makes its commit fail whole unless it changes a row.
    pub fn required(self) -> Self {
        Self { is_required: true, ..self }
    }
}

/// A [`Statement`] from its text and its parameters.
macro_rules! sql {
    ($sql:literal $(, $param:expr)* $(,)?) => {
        $crate::store::Statement::new($sql, vec![$($param.into()),*])
    };
}
pub(crate) use sql;

#[derive(Debug)]
pub enum Value {
    Null,
    /// Only in parameters. A row has 0 or 1.
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Bytes(Vec<u8>),
}

/// What one column of a result can be read as.
pub trait Column: Sized {
    fn read(value: Value) -> Option<Self>;
}

/// Each line lets a type be a parameter, and also a result column if it has a `$read` function.
macro_rules! values {
    ($($type:ty: $variant:ident, $write:expr $(, $read:expr)?;)*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant($write(value))
            }
        }
        $(impl Column for $type {
            fn read(value: Value) -> Option<Self> {
                if let Value::$variant(value) = value { $read(value) } else { None }
            }
        })?
    )*};
}

values! {
    bool: Bool, bool::from;
    i64: Int, i64::from, Some;
    usize: Int, |number| number as i64, |number| usize::try_from(number).ok();
    f64: Float, f64::from, Some;
    &str: Text, String::from;
    String: Text, String::from, Some;
    &UserId: Text, |user: &UserId| user.as_str().into();
    &Name: Text, |name: &Name| name.as_str().into();
    Preset: Text, |preset| <&str>::from(preset).into(), |name: String| Word::find(&name).map(|word| word.0);
    Hash: Bytes, |hash: Hash| hash.as_bytes().into(), |bytes: Vec<u8>| bytes.try_into().ok().map(Hash::from_bytes);
    [u8; 16]: Bytes, Vec::from, |bytes: Vec<u8>| bytes.try_into().ok();
    GameId: Bytes, |id: GameId| id.0.into(), |bytes: Vec<u8>| bytes.try_into().ok().map(GameId);
    TournamentId: Bytes, |id: TournamentId| id.0.into(), |bytes: Vec<u8>| bytes.try_into().ok().map(TournamentId);
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

impl Column for UserId {
    fn read(value: Value) -> Option<Self> {
        Self::new(&String::read(value)?).ok()
    }
}

impl Column for Name {
    fn read(value: Value) -> Option<Self> {
        Self::new(Some(&String::read(value)?)).ok()?
    }
}

impl Column for bool {
    fn read(value: Value) -> Option<Self> {
        i64::read(value).map(|number| number != 0)
    }
}

impl<T: Column> Column for Option<T> {
    fn read(value: Value) -> Option<Self> {
        if let Value::Null = value { Some(None) } else { T::read(value).map(Some) }
    }
}

/// A tuple of columns.
pub trait Row: Sized {
    fn read(values: Vec<Value>) -> Option<Self>;
}

macro_rules! rows {
    ($(($($column:ident),+))*) => {$(
        impl<$($column: Column),+> Row for ($($column,)+) {
            fn read(values: Vec<Value>) -> Option<Self> {
                let mut values = values.into_iter();
                Some(($($column::read(values.next()?)?,)+))
            }
        }
    )*};
}

rows! { (A) (A, B) (A, B, C) (A, B, C, D) (A, B, C, D, E) (A, B, C, D, E, F) (A, B, C, D, E, F, G, H, I, J) }
