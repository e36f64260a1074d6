//! Black's forbidden moves in Renju.
//!
//! A line through the move is read as bits, with the move in the middle:
//!
//! ```text
//! bit   0 1 2 3 4 5 6 7 8 9 10
//!       . . . X X * . X . . .
//! ```

use super::{Cell, Point, geometry::Axis};

const MIDDLE: u32 = 5;
/// Whether a three counts is recursive. Real games need a handful of positions.
const MAX_POSITIONS: u32 = 5000;
const SHALLOW: u32 = 16;
const MAX_DEPTH: usize = 100;

/// Why a move loses for Black in Renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Forbidden {
    /// Six or more in a row.
    Overline,
    /// Two fours at once.
    DoubleFour,
    /// Two threes at once.
    DoubleThree,
}

/// The threes depend on one another too deeply to judge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RenjuSearchLimit;

/// How many positions the tests of one request may look at between them.
pub(crate) struct Allowance(u32);

impl Allowance {
    /// Enough for one test of the greatest depth, and for `count` ordinary ones.
    pub fn for_moves(count: usize) -> Self {
        Self(MAX_POSITIONS.saturating_mul(2).saturating_add((count as u32).saturating_mul(SHALLOW)))
    }

    #[cfg_attr(not(feature = "search"), expect(dead_code))]
    pub fn new(positions: u32) -> Self {
        Self(positions)
    }

    /// Enough for one test of the usual kind.
    #[cfg_attr(not(feature = "search"), expect(dead_code))]
    pub fn shallow() -> Self {
        Self(SHALLOW)
    }

    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

/// Whether a black stone at `point` is forbidden. `cells` are as Black sees them, with or without it.
pub(crate) fn forbidden(
    cells: &impl Fn(Point) -> Cell,
    point: Point,
) -> Result<Option<Forbidden>, RenjuSearchLimit> {
    forbidden_within(cells, point, &mut Allowance::for_moves(1))
}

pub(crate) fn forbidden_within(
    cells: &impl Fn(Point) -> Cell,
    point: Point,
    allowance: &mut Allowance,
) -> Result<Option<Forbidden>, RenjuSearchLimit> {
    let granted = allowance.0.min(MAX_POSITIONS);
    let mut judge = Judge { cells, imagined: Vec::new(), positions_left: granted };
    let kind = judge.effect(point);
    allowance.0 -= granted - judge.positions_left;
    Ok(match kind? {
        MoveKind::Forbidden(why) => Some(why),
        MoveKind::Five | MoveKind::Plain => None,
    })
}

#[derive(PartialEq)]
enum MoveKind {
    Five,
    Forbidden(Forbidden),
    Plain,
}

struct Judge<'a, Cells> {
    cells: &'a Cells,
    /// Black stones that are being tried out.
    imagined: Vec<Point>,
    positions_left: u32,
}

impl<Cells: Fn(Point) -> Cell> Judge<'_, Cells> {
    fn effect(&mut self, point: Point) -> Result<MoveKind, RenjuSearchLimit> {
        self.positions_left = self.positions_left.checked_sub(1).ok_or(RenjuSearchLimit)?;
        if self.imagined.len() > MAX_DEPTH {
            return Err(RenjuSearchLimit);
        }
        let strips = Axis::ALL.map(|axis| self.strip(point, axis));
        let lengths = strips.map(|strip| middle_run(strip.black).count_ones());
        Ok(if lengths.contains(&5) {
            MoveKind::Five
        } else if lengths.iter().any(|&length| length > 5) {
            MoveKind::Forbidden(Forbidden::Overline)
        } else if strips.iter().map(|strip| strip.fours()).sum::<usize>() > 1 {
            MoveKind::Forbidden(Forbidden::DoubleFour)
        } else if self.has_two_threes(point, strips)? {
            MoveKind::Forbidden(Forbidden::DoubleThree)
        } else {
            MoveKind::Plain
        })
    }

    /// Two threes never share a line: the second's stones would make the first's five a six.
    fn has_two_threes(
        &mut self,
        point: Point,
        strips: [Strip; 4],
    ) -> Result<bool, RenjuSearchLimit> {
        let mut possible =
            strips.iter().filter(|strip| strip.three_completions().next().is_some()).count();
        if possible < 2 {
            return Ok(false);
        }
        self.imagined.push(point);
        let mut real = 0;
        for (axis, strip) in Axis::ALL.into_iter().zip(strips) {
            let mut completions = strip.three_completions().peekable();
            if completions.peek().is_none() || real == 2 || possible < 2 {
                continue;
            }
            let effects = completions.map(|offset| self.effect(point.step(axis, offset)));
            match effects
                .into_iter()
                .find(|effect| !matches!(effect, Ok(MoveKind::Five | MoveKind::Forbidden(_))))
                .transpose()?
            {
                Some(_) => real += 1,
                None => possible -= 1,
            }
        }
        self.imagined.pop();
        Ok(real == 2)
    }

    fn strip(&self, point: Point, axis: Axis) -> Strip {
        let mut strip = Strip { black: 1 << MIDDLE, empty: 0 };
        for bit in (0..=2 * MIDDLE).filter(|&bit| bit != MIDDLE) {
            let point = point.step(axis, i64::from(bit) - i64::from(MIDDLE));
            match (self.cells)(point) {
                Cell::Empty if !self.imagined.contains(&point) => strip.empty |= 1 << bit,
                Cell::Own | Cell::Empty => strip.black |= 1 << bit,
                Cell::Opposing | Cell::OffBoard => {}
            }
        }
        strip
    }
}

#[derive(Clone, Copy)]
struct Strip {
    black: u16,
    empty: u16,
}

/// The unbroken run of bits through the middle one.
fn middle_run(bits: u16) -> u16 {
    let up = (bits >> MIDDLE).trailing_ones();
    let down = (bits << (u16::BITS - MIDDLE)).leading_ones();
    ((1 << (up + down)) - 1) << (MIDDLE - down)
}

impl Strip {
    /// The empty cells that would extend the middle run: none, one or both of its ends.
    fn ends(self) -> impl Iterator<Item = u16> {
        let run = middle_run(self.black);
        [run >> 1, run << 1]
            .into_iter()
            .map(move |shifted| shifted & !run & self.empty)
            .filter(|&end| end != 0)
    }

    fn five_points(self) -> usize {
        self.ends().filter(|end| middle_run(self.black | end).count_ones() == 5).count()
    }

    fn is_straight_four(self) -> bool {
        middle_run(self.black).count_ones() == 4 && self.five_points() == 2
    }

    fn fours(self) -> usize {
        if self.is_straight_four() { 1 } else { self.five_points() }
    }

    /// The offsets from the middle at which one more stone makes a straight four.
    fn three_completions(self) -> impl Iterator<Item = i64> {
        let with = move |end: u16| Self { black: self.black | end, empty: self.empty & !end };
        let completions = self.ends().filter(move |&end| with(end).is_straight_four());
        completions.map(|end| i64::from(end.trailing_zeros()) - i64::from(MIDDLE))
    }
}
