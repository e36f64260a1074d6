//! What a stone would make along one line, and what its four lines come to together.

use std::sync::LazyLock;

use strum::VariantArray;

use crate::engine::{Cell, Player, Point, Win, lines_through};

/// How far a line is read on each side of its cell.
pub const REACH: i64 = 5;

/// Named as if k were 5. A *three* can become a four, and an *open* one an open four.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Shape {
    /// Too long to be a line.
    Overline,
    Dead,
    One,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    /// Two points would finish it.
    OpenFour,
    Five,
}

/// The ten neighbours of a cell on one line, two bits each: 0 empty, 1 or 2 a player, 3 the edge.
pub type Neighbours = u32;

pub fn neighbour(offset: i64, content: u32) -> Neighbours {
    content << (2 * (offset + REACH - i64::from(offset > 0)))
}

/// Each player's shape for every set of neighbours, worked out when first met.
pub struct Patterns {
    pub k: u64,
    pub win: Win,
    known: Vec<[Option<Shape>; 2]>,
}

impl Patterns {
    pub fn new(k: u64, win: Win) -> Self {
        Self { k, win, known: vec![[None; 2]; 1 << (4 * REACH)] }
    }

    /// How far away a stone can matter.
    pub fn reach(k: u64, win: Win) -> i64 {
        k.min(99) as i64 - i64::from(win == Win::AtLeast)
    }

    #[inline]
    pub fn shape(&mut self, neighbours: Neighbours, player: Player) -> Shape {
        self.known[neighbours as usize][player.index()]
            .unwrap_or_else(|| self.learn(neighbours, player))
    }

    #[cold]
    fn learn(&mut self, neighbours: Neighbours, player: Player) -> Shape {
        let own = u32::from(player.number());
        let cells = |Point { row, col }| match (row, col.abs()) {
            (0, 0) => Cell::Own,
            (0, ..=REACH) if neighbours & neighbour(col, 3) == 0 => Cell::Empty,
            (0, ..=REACH) if neighbours & neighbour(col, 3) == neighbour(col, own) => Cell::Own,
            (0, ..=REACH) if neighbours & neighbour(col, 3) != neighbour(col, 3) => Cell::Opposing,
            _ => Cell::OffBoard,
        };
        let k = self.k;
        let has_line = |win| !lines_through(&cells, Point::new(0, 0), player, k, win).is_empty();
        let shape = if has_line(self.win) {
            Shape::Five
        } else if has_line(Win::AtLeast) {
            Shape::Overline
        } else {
            let free =
                (1 - k as i64..k as i64).filter(|&col| cells(Point::new(0, col)) == Cell::Empty);
            let next = Vec::from_iter(
                free.map(|col| self.shape(neighbours | neighbour(col, own), player)),
            );
            match next.iter().max() {
                Some(Shape::Five)
                    if next.iter().filter(|&&shape| shape == Shape::Five).count() > 1 =>
                {
                    Shape::OpenFour
                }
                Some(Shape::Five) => Shape::Four,
                Some(Shape::OpenFour) => Shape::OpenThree,
                Some(Shape::Four) => Shape::Three,
                Some(Shape::OpenThree) => Shape::OpenTwo,
                Some(Shape::Three) => Shape::Two,
                Some(Shape::OpenTwo | Shape::Two | Shape::One) => Shape::One,
                Some(Shape::Dead | Shape::Overline) | None => Shape::Dead,
            }
        };
        self.known[neighbours as usize][player.index()] = Some(shape);
        shape
    }
}

/// The strongest threat that a stone would make.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    Three,
    DoubleThree,
    Four,
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
}

#[derive(Clone, Copy, Default)]
pub struct CellValue {
    pub threat: Threat,
    /// Whether it could be forbidden in Renju.
    pub is_suspect: bool,
    pub worth: i16,
}

/// By a cell's four shapes, four bits each.
pub static CELL_VALUES: LazyLock<Vec<CellValue>> = LazyLock::new(|| {
    let shape = |shapes: usize, axis: usize| {
        *Shape::VARIANTS.get(shapes >> (4 * axis) & 15).unwrap_or(&Shape::Dead)
    };
    (0..1 << 16).map(|shapes| cell_value([0, 1, 2, 3].map(|axis| shape(shapes, axis)))).collect()
});

fn cell_value(shapes: [Shape; 4]) -> CellValue {
    let count = |wanted| shapes.iter().filter(|&&shape| shape == wanted).count() as i16;
    let (fours, threes) = (count(Shape::Four), count(Shape::OpenThree));
    let builders = count(Shape::Three) + count(Shape::OpenTwo);
    let (threat, bonus) = match (fours, threes) {
        _ if count(Shape::Five) > 0 => (Threat::Five, 0),
        _ if count(Shape::OpenFour) > 0 || fours > 1 => (Threat::OpenFour, 100),
        (1, 1..) => (Threat::FourThree, 160),
        (1, _) => (Threat::Four, 30 * builders),
        (_, 2..) => (Threat::DoubleThree, 120),
        (_, 1) => (Threat::Three, 24 * builders),
        _ => (Threat::None, 8 * (builders - 1).max(0)),
    };
    let worth: i16 =
        shapes.iter().map(|&shape| [0, 0, 0, 2, 9, 12, 50, 50, 150, 400][shape as usize]).sum();
    let is_suspect = threat == Threat::OpenFour || threes > 1 || count(Shape::Overline) > 0;
    CellValue { threat, is_suspect, worth: worth + bonus }
}
