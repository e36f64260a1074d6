//! The fitted numbers behind the evaluation and the order of moves.
//!
//! `weights.bin` begins with a line of text, its [`header`]. Little-endian 16-bit integers follow: for each
//! [`Role`], its [head](HeadLayout), and then a [`Row`] for each set of shapes.

use std::{array::from_fn, sync::LazyLock};

use strum::EnumCount;

use super::crossing::SHAPE_SETS;
use crate::engine::{Player, Win};

/// The width of the evaluation's one hidden layer.
pub const HIDDEN: usize = 16;
/// A weight of 1 is stored as this.
pub const UNIT: i32 = 128;
/// A cell is 0 to 4 rows from an earlier move, or further, and likewise for columns.
pub const DISTANCES: usize = 6;

/// Renju's two sides value shapes in their own ways.
#[derive(Clone, Copy, PartialEq, Eq, Hash, EnumCount, strum::VariantArray)]
pub enum Role {
    Plain,
    RenjuBlack,
    RenjuWhite,
}

impl Role {
    pub fn of(player: Player, win: Win) -> Self {
        match win {
            Win::Renju if player == Player::FIRST => Self::RenjuBlack,
            Win::Renju => Self::RenjuWhite,
            _ => Self::Plain,
        }
    }
}

/// Offsets in a head: the weights that depend on the mover's role but not on shapes.
pub struct HeadLayout;

impl HeadLayout {
    pub const HIDDEN_BIAS: usize = 0;
    pub const OUTPUT: usize = HIDDEN;
    pub const OUTPUT_BIAS: usize = 2 * HIDDEN;
    const NEARNESS: usize = Self::OUTPUT_BIAS + 1;
    pub const LENGTH: usize = Self::NEARNESS + 2 * DISTANCES * DISTANCES;

    /// The appeal of a cell at these distances from the last move, or with `age` 1 the one before.
    #[inline]
    pub fn nearness(age: usize, rows: usize, cols: usize) -> usize {
        let [near, far] = [rows.min(cols), rows.max(cols)].map(|apart| apart.min(DISTANCES - 1));
        Self::NEARNESS + (age * DISTANCES + near) * DISTANCES + far
    }
}

/// Offsets in a row: the weights for one player's shapes at a free cell.
pub struct Row;

impl Row {
    /// What they add to the hidden layer when that player is to move, and then when not.
    pub const INPUTS: usize = 2 * HIDDEN;
    const APPEALS: usize = 4;
    pub const LENGTH: usize = Self::INPUTS + Self::APPEALS;

    /// The offset, after the inputs, of what the shapes add to the cell's appeal.
    #[inline]
    pub fn appeal(is_movers: bool, is_threatened: bool) -> usize {
        2 * usize::from(is_threatened) + usize::from(is_movers)
    }
}

pub struct RoleWeights {
    pub head: [i16; HeadLayout::LENGTH],
    /// The two parts of each row.
    pub inputs: Vec<Inputs>,
    pub appeals: Vec<[i16; Row::APPEALS]>,
}

/// One line of the processor's cache.
#[repr(align(64))]
pub struct Inputs(pub [i16; Row::INPUTS]);

pub struct Weights([RoleWeights; Role::COUNT]);

/// Why a file is not taken for weights.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum WeightsError {
    /// It is another kind of file, or is for another layout.
    #[error("these are not weights for this build, whose first line is `{}`", header().trim_end())]
    Header,
    /// It has more numbers than its header says, or fewer.
    #[error("the weights are cut short, or have more after their end")]
    Length,
}

/// The first line of a file. Raise its number when the same layout comes to mean something else.
pub fn header() -> String {
    let (roles, sets) = (Role::COUNT, SHAPE_SETS.len());
    format!("inarow weights 1: {roles} roles, {sets} sets of shapes, {HIDDEN} hidden units\n")
}

/// How many numbers a file has.
pub fn count() -> usize {
    Role::COUNT * (HeadLayout::LENGTH + SHAPE_SETS.len() * Row::LENGTH)
}

impl Weights {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            Weights::read(include_bytes!("weights.bin")).expect("they fit this build")
        });
        &SHIPPED
    }

    pub fn read(file: &[u8]) -> Result<Self, WeightsError> {
        let bytes = file.strip_prefix(header().as_bytes()).ok_or(WeightsError::Header)?;
        if bytes.len() != 2 * count() {
            return Err(WeightsError::Length);
        }
        let mut numbers = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || numbers.next().unwrap_or_default();
        Ok(Self(from_fn(|_| {
            let head = from_fn(|_| next());
            let row = |_| (Inputs(from_fn(|_| next())), from_fn(|_| next()));
            let (inputs, appeals) = SHAPE_SETS.iter().map(row).unzip();
            RoleWeights { head, inputs, appeals }
        })))
    }

    pub fn of(&self, role: Role) -> &RoleWeights {
        &self.0[role as usize]
    }
}

/// A file of these numbers.
pub fn write(numbers: impl Iterator<Item = i16>) -> Vec<u8> {
    header().bytes().chain(numbers.flat_map(i16::to_le_bytes)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_file_of_this_layout_is_read() {
        let file = include_bytes!("weights.bin");
        let wider = header().replace(&format!("{HIDDEN} hidden"), "999 hidden");
        let numbers = &file[header().len()..];
        for (bytes, error) in [
            (&file[..], None),
            (numbers, Some(WeightsError::Header)),
            (&[wider.as_bytes(), numbers].concat(), Some(WeightsError::Header)),
            (&file[..file.len() - 2], Some(WeightsError::Length)),
            (&[file, &b"00"[..]].concat(), Some(WeightsError::Length)),
        ] {
            assert_eq!(Weights::read(bytes).err(), error);
        }
    }
}
