//! Boards as bits, a column after a column, each from the bottom up with a spare bit on top.
//!
//! ```text
//!  6 13 20 27 34 41 48   always clear, so that no line runs on into the next column
//!  5 12 19 26 33 40 47
//!  4 11 18 25 32 39 46
//!  3 10 17 24 31 38 45
//!  2  9 16 23 30 37 44
//!  1  8 15 22 29 36 43
//!  0  7 14 21 28 35 42
//! ```

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

pub trait Bits:
    Copy
    + Ord
    + From<u64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;
    const ONE: Self;

    fn low_word(self) -> u64;
    fn trailing_zeros(self) -> u32;
    /// A bijection whose top bits depend on all of the input.
    fn scrambled(self) -> Self;
    /// Shifts that give zero when they go too far.
    fn up(self, count: u32) -> Self;
    fn down(self, count: u32) -> Self;
    fn count(self) -> i32;

    fn any(self) -> bool {
        self != Self::ZERO
    }

    fn has_several(self) -> bool {
        self.any() && (self & (self - Self::ONE)).any()
    }

    fn lowest(self) -> Self {
        Self::ONE.up(self.trailing_zeros())
    }
}

macro_rules! bits {
    ($word:ty) => {
        impl Bits for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            fn low_word(self) -> u64 {
                self as u64
            }

            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }

            fn scrambled(self) -> Self {
                self.wrapping_mul(0xf39c_c060_5ced_c835_9e37_79b9_7f4a_7c15_u128 as Self)
            }

            fn up(self, count: u32) -> Self {
                self.unbounded_shl(count)
            }

            fn down(self, count: u32) -> Self {
                self.unbounded_shr(count)
            }

            fn count(self) -> i32 {
                self.count_ones() as i32
            }
        }
    };
}

bits!(u64);
bits!(u128);
