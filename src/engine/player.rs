//! Players, and the order in which they move.

use std::{fmt, num::NonZeroU8};

/// A player, numbered from 1. Player 1 moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(NonZeroU8);

impl Player {
    /// The most players that a game can have.
    pub const MAX: u8 = 16;
    /// Player 1, also called X, A and Black.
    pub const FIRST: Self = Self::from_index(0);
    /// Player 2, also called O, B and White.
    pub const SECOND: Self = Self::from_index(1);

    /// The player with this number, if it is from 1 to [`Self::MAX`].
    pub fn new(number: u64) -> Option<Self> {
        let number = u8::try_from(number).ok().filter(|&number| number <= Self::MAX)?;
        NonZeroU8::new(number).map(Self)
    }

    /// The player's number.
    pub fn number(self) -> u8 {
        self.0.get()
    }

    /// The other player, in a game of two.
    pub(crate) fn opponent(self) -> Self {
        if self == Self::FIRST { Self::SECOND } else { Self::FIRST }
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.number() - 1)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", self.0)
    }
}

/// Who moves when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Turns {
    /// One stone each, in the order of the players' numbers.
    Alternate,
    /// Any order. Each move names its player.
    Free,
    /// One stone for the first turn, and two for each after it.
    Connect6,
}

impl Turns {
    /// Who moves once `ply` turns of one stone have been taken, unless anyone may.
    #[inline]
    pub(crate) fn mover(self, ply: usize, players: u8) -> Option<Player> {
        let turn = match self {
            Self::Alternate => ply,
            Self::Connect6 => ply.div_ceil(2),
            Self::Free => return None,
        };
        Some(Player::from_index(turn % usize::from(players)))
    }
}
