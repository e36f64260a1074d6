//! A position, from the side of the player to move.

use super::{bits::Bits, shape::Shape};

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
    pub fn empty(shape: impl Shape<Bits = B>) -> Self {
        Self {
            own: B::ZERO,
            other: B::ZERO,
            other_threats: B::ZERO,
            left: (shape.rows() * shape.cols()) as i32,
        }
    }

    #[inline]
    pub fn taken(self) -> B {
        self.own | self.other
    }

    /// The lowest free cell of each column.
    #[inline]
    pub fn playable(self, shape: impl Shape<Bits = B>) -> B {
        (self.taken() + shape.floor()) & shape.cells()
    }

    pub fn winning_cells(self, shape: impl Shape<Bits = B>) -> B {
        shape.threats(self.own) & self.playable(shape)
    }

    /// The moves after which the other cannot win at once.
    #[inline]
    pub fn safe_cells(self, shape: impl Shape<Bits = B>) -> B {
        let playable = self.playable(shape);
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
    pub fn after(self, shape: impl Shape<Bits = B>, cell: B) -> Self {
        let other = self.own | cell;
        let other_threats = shape.threats(other) & !(other | self.other);
        Self { own: self.other, other, other_threats, left: self.left - 1 }
    }

    /// A number that no other position has: the own stones, under a mark on top of each column.
    #[inline]
    pub fn key(self, shape: impl Shape<Bits = B>) -> B {
        self.own + self.taken() + shape.floor()
    }

    pub fn mirrored(self, shape: impl Shape<Bits = B>) -> Self {
        let [own, other, other_threats] =
            [self.own, self.other, self.other_threats].map(|bits| shape.mirrored(bits));
        Self { own, other, other_threats, left: self.left }
    }
}
