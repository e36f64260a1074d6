//! The threat that the shapes on a cell's four lines make together.

use std::{ops::BitXor, sync::LazyLock};

use strum::VariantArray;

use super::shapes::{Shape, ShapePair};
use crate::engine::Player;

/// The strongest threat that a stone would make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Threat {
    None,
    /// It shares a live stretch with another stone.
    Link,
    /// It prepares a three or a four.
    Build,
    Three,
    DoubleThree,
    Four,
    /// A four that prepares another.
    FourPlus,
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
}

/// Every set of four shapes, each from weakest to strongest.
pub static SHAPE_SETS: LazyLock<Vec<[Shape; 4]>> = LazyLock::new(|| {
    let sets = (0..1 << 16).filter_map(shapes_of).filter(|shapes| shapes.is_sorted());
    let mut sets = Vec::from_iter(sets);
    // The first is the set that a taken cell has.
    sets.sort_unstable_by_key(|&shapes| (shapes != [Shape::Weak; 4], shapes));
    sets
});

/// One player's shapes at a cell: their threat in the high bits, then their index in [`SHAPE_SETS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing(u16);

impl Crossing {
    const SET_BITS: u32 = 12;

    #[inline]
    pub fn set(self) -> usize {
        usize::from(self.0) & ((1 << Self::SET_BITS) - 1)
    }

    /// The threat, as a number.
    #[inline]
    pub fn rank(self) -> u8 {
        (self.0 >> Self::SET_BITS) as u8
    }

    #[inline]
    pub fn threat(self) -> Threat {
        Threat::VARIANTS[usize::from(self.rank())]
    }

    /// Whether it could be forbidden, were it Black's in Renju. Only the referee can say that it is.
    #[inline]
    pub fn is_suspect(self) -> bool {
        let shapes = SHAPE_SETS[self.set()];
        shapes[3] != Shape::Five && (is_surely_forbidden(shapes) || open_threes(shapes) > 1)
    }
}

/// A cell's pair of shapes on each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pairs(u32);

impl Pairs {
    #[inline]
    pub fn on(self, axis: usize) -> ShapePair {
        ShapePair((self.0 >> (8 * axis)) as u8)
    }

    /// With zero bits for the other axes.
    #[inline]
    pub fn only(axis: usize, pair: ShapePair) -> Self {
        Self(u32::from(pair.0) << (8 * axis))
    }
}

impl BitXor for Pairs {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

/// A player's crossing for any four shapes.
#[derive(Clone, Copy)]
pub struct CrossingTable(&'static [Crossing; 1 << 16]);

impl CrossingTable {
    pub fn new(is_restricted: bool) -> Self {
        static TABLES: [LazyLock<Box<[Crossing; 1 << 16]>>; 2] =
            [LazyLock::new(|| tabulate(false)), LazyLock::new(|| tabulate(true))];
        Self(&TABLES[usize::from(is_restricted)])
    }

    #[inline]
    pub fn get(self, pairs: Pairs, player: Player) -> Crossing {
        let own = pairs.0 >> (4 * player.index()) & 0x0f0f_0f0f;
        self.0[usize::from((own | own >> 12) as u16)]
    }
}

fn tabulate(is_restricted: bool) -> Box<[Crossing; 1 << 16]> {
    let mut table = Box::new([Crossing::default(); 1 << 16]);
    let index =
        |shapes: [Shape; 4]| shapes.iter().fold(0, |bits, &shape| bits << 4 | shape as usize);
    for (set, &shapes) in SHAPE_SETS.iter().enumerate() {
        let threat = threat_of(shapes, is_restricted);
        table[index(shapes)] = Crossing(set as u16 | (threat as u16) << Crossing::SET_BITS);
    }
    for bits in 0..1 << 16 {
        if let Some(mut shapes) = shapes_of(bits) {
            shapes.sort_unstable();
            table[bits] = table[index(shapes)];
        }
    }
    table
}

fn shapes_of(bits: usize) -> Option<[Shape; 4]> {
    let shape = |axis: usize| ShapePair((bits >> (4 * axis)) as u8).of(Player::FIRST);
    Some([shape(0)?, shape(1)?, shape(2)?, shape(3)?])
}

fn threat_of(shapes: [Shape; 4], is_restricted: bool) -> Threat {
    let [.., second, best] = shapes;
    match best {
        Shape::Five => Threat::Five,
        _ if is_restricted && is_surely_forbidden(shapes) => Threat::None,
        _ if best == Shape::OpenFour || second == Shape::Four => Threat::OpenFour,
        Shape::Four if second >= Shape::OpenThree => Threat::FourThree,
        Shape::Four if second >= Shape::Three => Threat::FourPlus,
        Shape::Four => Threat::Four,
        _ if second >= Shape::OpenThree => Threat::DoubleThree,
        _ if best >= Shape::OpenThree => Threat::Three,
        _ if best >= Shape::OpenTwo => Threat::Build,
        _ if best >= Shape::Two => Threat::Link,
        _ => Threat::None,
    }
}

fn is_surely_forbidden(shapes: [Shape; 4]) -> bool {
    shapes[0] == Shape::Foul || shapes[2] >= Shape::Four
}

fn open_threes(shapes: [Shape; 4]) -> usize {
    shapes.iter().filter(|shape| (Shape::OpenThree..Shape::Four).contains(shape)).count()
}
