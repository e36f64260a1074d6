//! The stones, laid out once for each axis, so that one read gives a cell's neighbours along it.

use super::shapes::{EDGE, Neighbours, REACH};
use crate::engine::{Player, Size, Tracks};

/// Every track in turn, two bits a cell, with edge cells between them.
pub struct Lines {
    bytes: Vec<u8>,
    /// By cell and axis, how many cells come before it.
    places: Vec<[u32; 4]>,
}

/// The cells on a line up to twice [`REACH`] from one of them, from the lowest bits up.
#[derive(Clone, Copy)]
pub struct Window(u64);

impl Lines {
    pub fn new(size: Size) -> Self {
        let (mut places, mut next) = (vec![[0; 4]; size.area()], 2 * REACH as u32);
        for track in Tracks::new(size, 1).all() {
            for cell in (0..track.length).filter_map(|offset| size.index(track.point(offset))) {
                places[cell][track.axis as usize] = next;
                next += 1;
            }
            next += REACH as u32;
        }
        let mut bytes = vec![u8::MAX; next as usize / 4 + size_of::<u64>()];
        for &place in places.as_flattened() {
            bytes[place as usize / 4] ^= EDGE << (2 * (place % 4));
        }
        Self { bytes, places }
    }

    /// Adds a stone or removes it again, and gives what is around it now.
    #[inline]
    pub fn toggle(&mut self, cell: usize, axis: usize, player: Player) -> Window {
        let (byte, shift) = self.start(cell, axis);
        let word = self.word(byte) ^ u64::from(player.number()) << (shift + 4 * REACH as u32);
        self.bytes[byte..byte + 8].copy_from_slice(&word.to_le_bytes());
        Window(word >> shift)
    }

    #[inline]
    pub fn window(&self, cell: usize, axis: usize) -> Window {
        let (byte, shift) = self.start(cell, axis);
        Window(self.word(byte) >> shift)
    }

    /// A cell's two bits, coded as in [`Neighbours`].
    #[inline]
    pub fn content(&self, cell: usize) -> u8 {
        let place = self.places[cell][0];
        self.bytes[place as usize / 4] >> (2 * (place % 4)) & 3
    }

    /// The byte and bit at which a window starts.
    #[inline]
    fn start(&self, cell: usize, axis: usize) -> (usize, u32) {
        let place = self.places[cell][axis] - 2 * REACH as u32;
        (place as usize / 4, 2 * (place % 4))
    }

    #[inline]
    fn word(&self, byte: usize) -> u64 {
        self.bytes[byte..].first_chunk().map_or(u64::MAX, |&bytes| u64::from_le_bytes(bytes))
    }
}

impl Window {
    /// The neighbours of the cell at this offset from the middle.
    #[inline]
    pub fn around(self, offset: i64) -> Neighbours {
        const SIDE: u32 = (1 << (2 * REACH)) - 1;
        let bits = (self.0 >> (2 * (offset + REACH))) as u32;
        Neighbours(bits & SIDE | bits >> 2 & SIDE << (2 * REACH))
    }

    /// The part that the shapes of the cells within `reach` of the middle can see.
    #[inline]
    pub fn seen_within(self, reach: i64) -> u64 {
        self.0 >> (4 * (REACH - reach)) & ((1 << (8 * reach + 2)) - 1)
    }

    pub fn without_middle(self) -> Self {
        Self(self.0 & !(3 << (4 * REACH)))
    }

    /// The offsets of the empty cells within `reach` of the middle.
    #[inline]
    pub fn free(self, reach: i64) -> impl Iterator<Item = i64> {
        const LOW_BITS: u64 = u64::MAX / 3;
        let near = ((1 << (4 * reach + 1)) - 1) << (2 * (2 * REACH - reach));
        bits(!(self.0 | self.0 >> 1) & LOW_BITS & near).map(|bit| bit as i64 / 2 - 2 * REACH)
    }
}

/// The places of the set bits.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit as usize)
    })
}
