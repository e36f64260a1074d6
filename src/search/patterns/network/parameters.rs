//! The network as it is fitted and stored: real numbers, each shared by whatever is alike.
//!
//! Most sets of four shapes are rare. So a set's row is the sum of a row for each of its *parts*: every
//! one, two and three of its shapes. Renju's two sides add rows of their own for the ones and twos.

use std::{array::from_fn, sync::LazyLock};

use foldhash::HashMap;
use smallvec::SmallVec;
use strum::{EnumCount, VariantArray};

use super::WIDTH;
use crate::{
    engine::{Player, Win},
    search::patterns::{crossing::SHAPE_SETS, shapes::Shape},
};

/// A cell is 0 to 4 rows from an earlier move, or further, and likewise for columns.
pub const DISTANCES: usize = 6;
/// The contents of the three cells on each side of a cell, two bits each.
pub const SURROUNDINGS: usize = 1 << 12;
/// What the inputs of a layer are multiplied by, so that one learning rate suits all the parameters.
pub const INPUT_SCALE: f32 = 0.25;

pub type Vector = [f32; WIDTH];

/// Renju's two sides value shapes in their own ways.
#[derive(Clone, Copy, PartialEq, Eq, Hash, EnumCount, VariantArray)]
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

/// What one player's shapes add at a cell. Whatever is "by threat" has one value for a calm position, and one for facing an open three.
#[derive(Clone, Copy, Default)]
pub struct Row {
    /// The first half is that player's own, and the second the opponent's.
    pub features: Vector,
    /// By threat: for that player's move, and then for the opponent's.
    pub appeals: [[f32; 2]; 2],
}

#[derive(Clone)]
pub struct Parameters {
    pub parts: Vec<Row>,
    /// By unit, its weights for the summed features. The mover's half comes first.
    pub hidden: [Vector; WIDTH],
    /// These three are by the mover's role.
    pub hidden_biases: [Vector; Role::COUNT],
    pub outputs: [Vector; Role::COUNT],
    pub output_biases: [f32; Role::COUNT],
    /// By hidden unit, what it adds to the query.
    pub query: [Vector; WIDTH],
    /// By threat.
    pub query_biases: [Vector; 2],
    /// The appeal of [`surroundings`], by threat.
    pub surroundings: Vec<[f32; 2]>,
    /// The appeal of [`nearness`] to the last move, and to the one before.
    pub nearness: [[f32; DISTANCES * DISTANCES]; 2],
}

impl Parameters {
    pub fn zeros() -> Self {
        Self {
            parts: vec![Row::default(); PARTS.count],
            hidden: Default::default(),
            hidden_biases: Default::default(),
            outputs: Default::default(),
            output_biases: Default::default(),
            query: Default::default(),
            query_biases: Default::default(),
            surroundings: vec![[0.0; 2]; SURROUNDINGS],
            nearness: [[0.0; _]; 2],
        }
    }

    /// All the numbers, in the order of a file.
    pub fn slices(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let rows = self.parts.iter_mut();
        rows.flat_map(|row| [&mut row.features[..], row.appeals.as_flattened_mut()]).chain([
            self.hidden.as_flattened_mut(),
            self.hidden_biases.as_flattened_mut(),
            self.outputs.as_flattened_mut(),
            &mut self.output_biases,
            self.query.as_flattened_mut(),
            self.query_biases.as_flattened_mut(),
            self.surroundings.as_flattened_mut(),
            self.nearness.as_flattened_mut(),
        ])
    }

    pub fn row(&self, role: Role, set: usize) -> Row {
        let mut row = Row::default();
        parts_of(role, set).for_each(|part| row.add(&self.parts[part], is_blank(set)));
        row
    }
}

impl Row {
    /// A blank set has no features, or the size of the board would sway the evaluation.
    #[inline]
    pub fn add(&mut self, other: &Self, is_blank: bool) {
        self.appeals =
            from_fn(|side| from_fn(|at| self.appeals[side][at] + other.appeals[side][at]));
        if !is_blank {
            add(&mut self.features, &other.features, 1.0);
        }
    }
}

/// Adds a multiple of `terms`.
#[inline]
pub fn add(sums: &mut Vector, terms: &Vector, factor: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

/// Features as the other player sees them.
#[inline]
pub fn swapped(features: &Vector) -> Vector {
    from_fn(|lane| features[(lane + WIDTH / 2) % WIDTH])
}

/// Whether it is a set that an empty stretch of board has.
pub fn is_blank(set: usize) -> bool {
    SHAPE_SETS[set].iter().all(|shape| matches!(shape, Shape::Weak | Shape::OpenOne))
}

/// One index for a cell's surroundings on a line, for their mirror image, and for the same with the players swapped.
pub fn surroundings(contents: usize, mover: Player) -> usize {
    const LOW_BITS: usize = SURROUNDINGS / 3;
    let swapped = (contents & LOW_BITS) << 1 | contents >> 1 & LOW_BITS;
    let [seen, reversed] =
        if mover == Player::FIRST { [contents, swapped] } else { [swapped, contents] };
    // Reversing the bits mirrors the cells, and swaps the players again.
    seen.min(reversed.reverse_bits() >> (usize::BITS - SURROUNDINGS.ilog2()))
}

/// One index for being so many rows and columns away, in either order.
pub fn nearness(rows: usize, cols: usize) -> usize {
    rows.min(cols) * DISTANCES + rows.max(cols)
}

pub fn parts_of(role: Role, set: usize) -> impl Iterator<Item = usize> {
    PARTS.of_sets[role as usize][set].iter().map(|&part| part.into())
}

struct Parts {
    count: usize,
    /// By role and set.
    of_sets: [Vec<Vec<u16>>; Role::COUNT],
}

static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    let mut indexes = HashMap::default();
    let mut parts_of = |role: Role, shapes: &[Shape; 4]| {
        let mut parts = Vec::new();
        for axes in 0b0001..0b1111 {
            let chosen = (0..4).filter(|axis| axes >> axis & 1 == 1);
            let part = SmallVec::<[Shape; 4]>::from_iter(chosen.map(|axis| shapes[axis]));
            let has_own_row = role != Role::Plain && part.len() < 3;
            for owner in [Role::Plain].into_iter().chain(has_own_row.then_some(role)) {
                let next = indexes.len() as u16;
                parts.push(*indexes.entry((owner, part.clone())).or_insert(next));
            }
        }
        parts
    };
    let of_sets = from_fn(|role| {
        SHAPE_SETS.iter().map(|shapes| parts_of(Role::VARIANTS[role], shapes)).collect()
    });
    Parts { count: indexes.len(), of_sets }
});
