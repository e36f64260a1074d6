//! What a stone would make along one line.

use std::sync::{
    OnceLock,
    atomic::{AtomicU8, Ordering::Relaxed},
};

use strum::VariantArray;

use crate::engine::{Cell, Player, Point, Win, lines_through};

/// How far a line is read on each side of its cell.
pub const REACH: i64 = 5;
pub const EDGE: u8 = 3;

/// Named as if k were 5. A *three* can become a four, and an *open* one an open four.
/// A *wide* shape has more ways to take that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
pub enum Shape {
    /// In Renju, Black's overline, or two fours on one line.
    Foul = 1,
    Weak,
    OpenOne,
    Two,
    WideTwo,
    OpenTwo,
    WideOpenTwo,
    WidestOpenTwo,
    Three,
    WideThree,
    OpenThree,
    WideOpenThree,
    Four,
    /// No one stone stops it.
    OpenFour,
    Five,
}

/// Both players' shapes at a cell, four bits each. Zero bits stand for a shape not yet worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShapePair(pub u8);

impl ShapePair {
    #[inline]
    pub fn of(self, player: Player) -> Option<Shape> {
        let number = self.0 >> (4 * player.index()) & 15;
        Shape::VARIANTS.get(usize::from(number).wrapping_sub(1)).copied()
    }
}

/// The ten neighbours of a cell on one line, two bits each: 0 empty, 1 or 2 a player, or [`EDGE`].
#[derive(Clone, Copy)]
pub struct Neighbours(pub u32);

impl Neighbours {
    fn shift(offset: i64) -> i64 {
        2 * (offset + REACH - i64::from(offset > 0))
    }

    pub fn at(self, offset: i64) -> u8 {
        (self.0 >> Self::shift(offset) & 3) as u8
    }

    pub fn with(self, offset: i64, player: Player) -> Self {
        Self(self.0 | u32::from(player.number()) << Self::shift(offset))
    }
}

/// The shapes for every set of neighbours, worked out from the referee's lines when first met.
#[derive(Clone, Copy)]
pub struct ShapeTable {
    pub k: i64,
    pub win: Win,
    pub reach: i64,
    /// The bits of the neighbours within reach.
    mask: u32,
    known: &'static [AtomicU8],
}

impl ShapeTable {
    /// The table that all searches under these rules share, if their lines are short enough to read.
    pub fn new(k: u64, win: Win) -> Option<Self> {
        static TABLES: [[OnceLock<Vec<AtomicU8>>; Win::VARIANTS.len()]; 3] =
            [const { [const { OnceLock::new() }; _] }; _];
        let table = &TABLES.get(usize::try_from(k).ok()?.checked_sub(4)?)?[win as usize];
        let reach = k as i64 - i64::from(win == Win::AtLeast);
        let unknown = || (0..1 << (4 * REACH)).map(|_| AtomicU8::new(0)).collect();
        (reach <= REACH).then(|| Self {
            k: k as i64,
            win,
            reach,
            mask: ((1 << (4 * reach)) - 1) << (2 * (REACH - reach)),
            known: table.get_or_init(unknown),
        })
    }

    #[inline]
    pub fn pair(&self, neighbours: Neighbours) -> ShapePair {
        let pair = self.known[(neighbours.0 & self.mask) as usize].load(Relaxed);
        if pair >> 4 != 0 && pair & 15 != 0 { ShapePair(pair) } else { self.new_pair(neighbours) }
    }

    #[cold]
    fn new_pair(&self, neighbours: Neighbours) -> ShapePair {
        let shape = |player| self.shape(neighbours, player) as u8;
        ShapePair(shape(Player::FIRST) | shape(Player::SECOND) << 4)
    }

    pub fn shape(&self, neighbours: Neighbours, player: Player) -> Shape {
        let neighbours = Neighbours(neighbours.0 & self.mask);
        let known = &self.known[neighbours.0 as usize];
        ShapePair(known.load(Relaxed)).of(player).unwrap_or_else(|| {
            let shape = self.work_out(neighbours, player);
            known.fetch_or((shape as u8) << (4 * player.index()), Relaxed);
            shape
        })
    }

    /// A shape follows from the best that one more stone could make of it.
    fn work_out(&self, neighbours: Neighbours, player: Player) -> Shape {
        use Shape::*;
        if self.is_line(neighbours, player, self.win) {
            return Five;
        }
        if self.win.restricts(player) && self.is_line(neighbours, player, Win::AtLeast) {
            return Foul;
        }
        let next = Vec::from_iter(
            free(neighbours, self.k - 1)
                .map(|offset| (offset, self.shape(neighbours.with(offset, player), player))),
        );
        let ways = |least| next.iter().filter(|&&(_, shape)| shape >= least).count();
        let graded = |least, grades: &[Shape], fewest: usize| {
            grades[ways(least).saturating_sub(fewest).min(grades.len() - 1)]
        };
        match next.iter().map(|&(_, shape)| shape).max() {
            Some(Five) => {
                let fives = next.iter().filter(|&&(_, shape)| shape == Five);
                self.four(neighbours, player, &Vec::from_iter(fives.map(|&(offset, _)| offset)))
            }
            Some(OpenFour) => graded(OpenFour, &[OpenThree, WideOpenThree], 1),
            Some(Four) => graded(Four, &[Three, WideThree], 2),
            Some(OpenThree | WideOpenThree) => {
                graded(OpenThree, &[OpenTwo, WideOpenTwo, WidestOpenTwo], 2)
            }
            Some(Three | WideThree) => graded(Three, &[Two, WideTwo], 3),
            Some(OpenTwo | WideOpenTwo | WidestOpenTwo) => OpenOne,
            _ => Weak,
        }
    }

    /// The shape whose line a stone at any of `fives` would finish.
    fn four(&self, neighbours: Neighbours, player: Player, fives: &[i64]) -> Shape {
        let stops_all = |block| {
            let blocked = neighbours.with(block, player.opponent());
            let mut others = fives.iter().filter(|&&five| five != block);
            others.all(|&five| !self.is_line(blocked.with(five, player), player, self.win))
        };
        match *fives {
            [first, last] if self.win.restricts(player) && last - first != self.k => Shape::Foul,
            _ if free(neighbours, self.reach).any(stops_all) => Shape::Four,
            _ => Shape::OpenFour,
        }
    }

    fn is_line(&self, neighbours: Neighbours, player: Player, win: Win) -> bool {
        let cells = |Point { row, col }| match (row, col.abs()) {
            (0, 0) => Cell::Own,
            (0, apart) if apart <= self.reach => seen_by(player, neighbours.at(col)),
            // A cell outside the window may block a line, so assume that it does.
            (0, _) => Cell::Opposing,
            _ => Cell::OffBoard,
        };
        !lines_through(&cells, Point::new(0, 0), player, self.k as u64, win).is_empty()
    }
}

/// The offsets of the empty neighbours within `reach`.
pub fn free(neighbours: Neighbours, reach: i64) -> impl Iterator<Item = i64> {
    (-reach..=reach).filter(move |&offset| offset != 0 && neighbours.at(offset) == 0)
}

#[inline]
pub fn seen_by(viewer: Player, content: u8) -> Cell {
    match content {
        EDGE => Cell::OffBoard,
        _ => Cell::seen_by(viewer.number(), (content != 0).then_some(content)),
    }
}
