//! Rules, stones, bots and openings as the journal holds them.

use serde::{Deserialize, Serialize};

use crate::{
    engine::{Choice, Move, OpeningRule, Player, Ply, Point, Rules, RulesError, Size, Turns, Win},
    search::Level,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredRules {
    rows: Option<usize>,
    cols: Option<usize>,
    unbounded: bool,
    k: u64,
    players: u8,
    gravity: bool,
    #[serde(with = "StoredWin")]
    win: Win,
    #[serde(with = "StoredTurns")]
    turns: Turns,
    /// Missing from the oldest journals.
    #[serde(default)]
    misere: bool,
    early_draw: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    passes: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Win", rename_all = "snake_case")]
enum StoredWin {
    AtLeast,
    Exact,
    Renju,
    Caro,
    CaroOverline,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Turns", rename_all = "snake_case")]
enum StoredTurns {
    Alternate,
    Free,
    Connect6,
}

impl From<&Rules> for StoredRules {
    fn from(rules: &Rules) -> Self {
        Self {
            rows: rules.size().map(Size::rows),
            cols: rules.size().map(Size::cols),
            unbounded: rules.size().is_none(),
            k: rules.k(),
            players: rules.players(),
            gravity: rules.gravity(),
            win: rules.win(),
            turns: rules.turns(),
            misere: rules.misere(),
            early_draw: rules.early_draw(),
            passes: rules.passes(),
        }
    }
}

impl TryFrom<StoredRules> for Rules {
    type Error = RulesError;

    fn try_from(stored: StoredRules) -> Result<Self, RulesError> {
        let board = match (stored.rows.zip(stored.cols), stored.unbounded) {
            (Some((rows, cols)), false) => Self::bounded(rows, cols, stored.k),
            (None, true) => Self::unbounded(stored.k),
            _ => return Err(RulesError::Size),
        };
        board
            .players(stored.players)
            .gravity(stored.gravity)
            .win(stored.win)
            .turns(stored.turns)
            .misere(stored.misere)
            .early_draw(stored.early_draw)
            .passes(stored.passes)
            .build()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredStone {
    row: i64,
    col: i64,
    #[serde(with = "number")]
    player: Player,
}

impl From<Move> for StoredStone {
    fn from(Move { point, player }: Move) -> Self {
        Self { row: point.row, col: point.col, player }
    }
}

impl From<StoredStone> for Move {
    fn from(StoredStone { row, col, player }: StoredStone) -> Self {
        Self { point: Point::new(row, col), player }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum StoredPly {
    Stone(StoredStone),
    Pass {
        #[serde(with = "number")]
        pass: Player,
    },
}

impl From<Ply> for StoredPly {
    fn from(ply: Ply) -> Self {
        ply.stone().map_or(Self::Pass { pass: ply.player() }, |stone| Self::Stone(stone.into()))
    }
}

impl From<StoredPly> for Ply {
    fn from(stored: StoredPly) -> Self {
        match stored {
            StoredPly::Stone(stone) => Self::Stone(stone.into()),
            StoredPly::Pass { pass } => Self::Pass(pass),
        }
    }
}

/// The computer, as one of the players.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bot {
    #[serde(with = "number")]
    pub player: Player,
    #[serde(with = "number")]
    pub level: Level,
}

/// Stores a player or a level as its number.
pub mod number {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::{Level, Player};

    pub trait Numbered: Copy {
        const NEW: fn(u64) -> Option<Self>;
        const NUMBER: fn(Self) -> u8;
    }

    impl Numbered for Player {
        const NEW: fn(u64) -> Option<Self> = Self::new;
        const NUMBER: fn(Self) -> u8 = Self::number;
    }

    impl Numbered for Level {
        const NEW: fn(u64) -> Option<Self> = Self::new;
        const NUMBER: fn(Self) -> u8 = Self::number;
    }

    pub fn serialize<T: Numbered, S: Serializer>(
        value: &T,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(T::NUMBER(*value))
    }

    pub fn deserialize<'de, T: Numbered, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        T::NEW(u64::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("a number is out of range"))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredOpening(#[serde(with = "StoredOpeningRule")] pub OpeningRule);

#[derive(Serialize, Deserialize)]
#[serde(remote = "OpeningRule", rename_all = "snake_case")]
enum StoredOpeningRule {
    Swap2,
    Swap,
    Pro,
    LongPro,
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Choice", rename_all = "snake_case")]
pub enum StoredChoice {
    Black,
    White,
    PlaceTwo,
    OfferTen,
}
