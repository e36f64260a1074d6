//! A board's size and k, and the lines on it.

use super::bits::Bits;

/// The search is compiled for each geometry, so that Connect Four's is all constants.
pub trait Geometry: Copy {
    type Bits: Bits;

    fn rows(self) -> u32;
    fn cols(self) -> u32;
    fn k(self) -> u32;
    /// The bottom cell of each column.
    fn floor(self) -> Self::Bits;
    fn cells(self) -> Self::Bits;
    /// The top row, and every second one below it.
    fn upper_rows(self) -> Self::Bits;

    #[inline]
    fn stride(self) -> u32 {
        self.rows() + 1
    }

    #[inline]
    fn column(self, col: u32) -> Self::Bits {
        ((Self::Bits::ONE << self.rows()) - Self::Bits::ONE) << (col * self.stride())
    }

    /// The column at this place in the order from the middle outwards.
    #[inline]
    fn central_column(self, place: u32) -> u32 {
        if place.is_multiple_of(2) {
            self.cols() / 2 + place / 2
        } else {
            self.cols() / 2 - place.div_ceil(2)
        }
    }

    /// The first cell of each line of `stones` that goes in steps of `step` bits.
    #[inline]
    fn line_starts(self, stones: Self::Bits, step: u32) -> Self::Bits {
        if self.k() == 4 {
            let pairs = stones & stones.down(step);
            return pairs & pairs.down(2 * step);
        }
        (1..self.k()).fold(stones, |starts, count| starts & stones.down(count * step))
    }

    #[inline]
    fn has_line(self, stones: Self::Bits) -> bool {
        let starts = |step| self.line_starts(stones, step);
        (starts(1) | starts(self.stride() - 1) | starts(self.stride()) | starts(self.stride() + 1))
            .any()
    }

    /// The cells, taken or not, that would complete a line of `stones`.
    #[inline]
    fn threats(self, stones: Self::Bits) -> Self::Bits {
        let all = !Self::Bits::ZERO;
        let below =
            |count, step| (1..=count).fold(all, |cells, place| cells & stones.up(place * step));
        let above =
            |count, step| (1..=count).fold(all, |cells, place| cells & stones.down(place * step));
        let mut threats = below(self.k() - 1, 1);
        for step in [self.stride() - 1, self.stride(), self.stride() + 1] {
            if self.k() == 4 {
                let (before, after) = (stones.up(step), stones.down(step));
                threats = threats | (before & stones.up(2 * step) & (stones.up(3 * step) | after));
                threats =
                    threats | (after & stones.down(2 * step) & (stones.down(3 * step) | before));
            } else {
                for count in 0..self.k() {
                    threats = threats | (below(count, step) & above(self.k() - 1 - count, step));
                }
            }
        }
        threats & self.cells()
    }

    /// The cells at or above any of `cells`, in their columns.
    #[inline]
    fn and_above(self, cells: Self::Bits) -> Self::Bits {
        let stoppers = self.floor() << self.rows();
        let stopped = cells | stoppers;
        // Subtracting the floor flips each column up to its lowest set bit.
        (cells | !(stopped ^ (stopped - self.floor()))) & self.cells()
    }

    fn mirrored(self, bits: Self::Bits) -> Self::Bits {
        (0..self.cols()).fold(Self::Bits::ZERO, |mirror, col| {
            mirror
                | ((bits >> (col * self.stride())) & self.column(0))
                    << ((self.cols() - 1 - col) * self.stride())
        })
    }
}

#[derive(Clone, Copy)]
pub struct ConnectFour;

impl Geometry for ConnectFour {
    type Bits = u64;

    fn rows(self) -> u32 {
        6
    }

    fn cols(self) -> u32 {
        7
    }

    fn k(self) -> u32 {
        4
    }

    fn floor(self) -> u64 {
        0x0408_1020_4081
    }

    fn cells(self) -> u64 {
        self.floor() * 0b11_1111
    }

    fn upper_rows(self) -> u64 {
        self.floor() * 0b10_1010
    }
}

#[derive(Clone, Copy)]
pub struct AnyGeometry<B> {
    rows: u32,
    cols: u32,
    k: u32,
    floor: B,
    upper_rows: B,
}

impl<B: Bits> AnyGeometry<B> {
    pub fn new(rows: u32, cols: u32, k: u32) -> Self {
        let floor = (0..cols).fold(B::ZERO, |floor, col| floor | B::ONE << (col * (rows + 1)));
        let upper_rows =
            (0..rows).rev().step_by(2).fold(B::ZERO, |upper, row| upper | floor << row);
        Self { rows, cols, k, floor, upper_rows }
    }
}

impl<B: Bits> Geometry for AnyGeometry<B> {
    type Bits = B;

    fn rows(self) -> u32 {
        self.rows
    }

    fn cols(self) -> u32 {
        self.cols
    }

    fn k(self) -> u32 {
        self.k
    }

    fn floor(self) -> B {
        self.floor
    }

    fn cells(self) -> B {
        (self.floor << self.rows) - self.floor
    }

    fn upper_rows(self) -> B {
        self.upper_rows
    }
}
