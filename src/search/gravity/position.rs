//! A position, from the side of the player to move.

use super::{bits::Bits, geometry::Geometry};
use crate::{
    engine::Point,
    search::{Finding, Value},
};

/// Positive for a win, and larger the sooner it comes: one more than the stones that the winner
/// could still have played after it. A draw is 0, and a loss the negative of the other's win.
pub type Score = i32;

#[derive(Clone, Copy)]
pub struct Position<B> {
    pub own: B,
    pub other: B,
    /// The empty cells that would complete a line of the other's.
    pub other_threats: B,
    /// The number of empty cells.
    pub left: i32,
}

impl<B: Bits> Position<B> {
    pub fn empty(geometry: impl Geometry<Bits = B>) -> Self {
        Self {
            own: B::ZERO,
            other: B::ZERO,
            other_threats: B::ZERO,
            left: (geometry.rows() * geometry.cols()) as i32,
        }
    }

    #[inline]
    pub fn taken(self) -> B {
        self.own | self.other
    }

    /// The lowest free cell of each column.
    #[inline]
    pub fn playable(self, geometry: impl Geometry<Bits = B>) -> B {
        (self.taken() + geometry.floor()) & geometry.cells()
    }

    pub fn winning_cells(self, geometry: impl Geometry<Bits = B>) -> B {
        geometry.threats(self.own) & self.playable(geometry)
    }

    /// The moves after which the other cannot win at once.
    #[inline]
    pub fn safe_cells(self, geometry: impl Geometry<Bits = B>) -> B {
        let playable = self.playable(geometry);
        let forced = playable & self.other_threats;
        let choices = if !forced.any() {
            playable
        } else if forced.has_several() {
            B::ZERO
        } else {
            forced
        };
        choices & !(self.other_threats >> 1)
    }

    #[inline]
    pub fn after(self, geometry: impl Geometry<Bits = B>, cell: B) -> Self {
        let other = self.own | cell;
        let other_threats = geometry.threats(other) & !(other | self.other);
        Self { own: self.other, other, other_threats, left: self.left - 1 }
    }

    /// A unique key: the mover's stones, and a marker bit on top of each column.
    #[inline]
    pub fn key(self, geometry: impl Geometry<Bits = B>) -> B {
        self.own + self.taken() + geometry.floor()
    }

    /// A key that it shares with its mirror image.
    #[inline]
    pub fn shared_key(self, geometry: impl Geometry<Bits = B>) -> B {
        self.key(geometry).min(self.mirrored(geometry).key(geometry))
    }

    /// The score of winning with this move.
    pub fn soonest_win(self) -> Score {
        (self.left + 1) / 2
    }

    /// What an exact score says of the move at `cell`.
    pub fn finding(self, geometry: impl Geometry<Bits = B>, cell: B, score: Score) -> Finding {
        let value = match score {
            1.. => Value::Win,
            0 => Value::Draw,
            ..0 => Value::Loss,
        };
        // The mover's wins come on odd plies, and the other's on even ones.
        let latest = self.left - 2 * (score.abs() - 1);
        let plies = latest - (latest + i32::from(score > 0)) % 2;
        let (height, col) =
            (cell.trailing_zeros() % geometry.stride(), cell.trailing_zeros() / geometry.stride());
        let point = Point::new((geometry.rows() - 1 - height).into(), col.into());
        Finding::proven(point, value, (score != 0).then_some(plies as u32))
    }

    pub fn mirrored(self, geometry: impl Geometry<Bits = B>) -> Self {
        let [own, other, other_threats] =
            [self.own, self.other, self.other_threats].map(|bits| geometry.mirrored(bits));
        Self { own, other, other_threats, left: self.left }
    }
}
