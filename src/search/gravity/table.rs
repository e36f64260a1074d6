//! The solver's transposition table. It never mistakes one position for another.
//!
//! A key is scrambled one to one. Its top bits choose a bucket, and an entry holds all the rest,
//! with what is known in the bits that this frees. A bucket keeps its costliest entry and its newest.

use std::{hint::select_unpredictable, marker::PhantomData};

use super::{bits::Bits, position::Score};
use crate::search::prefetch::prefetch;

#[derive(Clone, Copy)]
pub struct Bound(u32);

impl Bound {
    const BITS: u32 = 20;

    /// With a `col`, `score` is a lower bound that this move reaches. Without, it is an upper bound.
    pub fn new(score: Score, col: Option<u32>, nodes: u64) -> Self {
        let work = (nodes | 1).ilog2().min(31);
        Self((score + 128) as u32 | col.map_or(0, |col| col + 1) << 8 | work << 15)
    }

    pub fn score(self) -> Score {
        (self.0 & 0xff) as Score - 128
    }

    pub fn col(self) -> Option<u32> {
        (self.0 >> 8 & 0x7f).checked_sub(1)
    }

    fn work(self) -> u32 {
        self.0 >> 15
    }

    fn of<B: Bits>(entry: B) -> Self {
        Self(entry.low_word() as u32 & ((1 << Self::BITS) - 1))
    }
}

pub struct SolverTable<'a, B> {
    words: &'a mut [u64],
    index_bits: u32,
    key: PhantomData<B>,
}

impl<'a, B: Bits> SolverTable<'a, B> {
    const ENTRY_WORDS: usize = B::BITS as usize / 64;

    /// A table, unless there are too few buckets to free the bits for a [`Bound`].
    pub fn new(words: &'a mut [u64]) -> Option<Self> {
        let index_bits = (words.len() / Self::ENTRY_WORDS / 2).ilog2();
        (index_bits >= Bound::BITS).then_some(Self { words, index_bits, key: PhantomData })
    }

    #[inline]
    pub fn prefetch(&self, key: B) {
        prefetch(&self.words[self.locate(key).0 * Self::ENTRY_WORDS]);
    }

    #[inline]
    pub fn get(&self, key: B) -> Option<Bound> {
        let (slot, tag) = self.locate(key);
        let (costliest, newest) = (self.entry(slot), self.entry(slot + 1));
        let entry = if Self::has_tag(costliest, tag) { costliest } else { newest };
        Self::has_tag(entry, tag).then(|| Bound::of(entry))
    }

    /// The most that the position can score, as far as is known.
    #[inline]
    pub fn ceiling(&self, key: B) -> Score {
        let (slot, tag) = self.locate(key);
        let ceiling = |entry| {
            let known = Bound::of(entry);
            select_unpredictable(
                Self::has_tag(entry, tag) & known.col().is_none(),
                known.score(),
                Score::MAX,
            )
        };
        ceiling(self.entry(slot)).min(ceiling(self.entry(slot + 1)))
    }

    #[inline]
    pub fn put(&mut self, key: B, known: Bound) {
        let (slot, tag) = self.locate(key);
        let (costliest, entry) = (self.entry(slot), tag | B::from(known.0.into()));
        if Self::has_tag(costliest, tag) {
            self.set(slot, entry);
        } else if known.work() >= Bound::of(costliest).work() {
            self.set(slot, entry);
            self.set(slot + 1, costliest);
        } else {
            self.set(slot + 1, entry);
        }
    }

    #[inline]
    fn locate(&self, key: B) -> (usize, B) {
        let hash = key.scrambled();
        (2 * (hash >> (B::BITS - self.index_bits)).low_word() as usize, hash << self.index_bits)
    }

    #[inline]
    fn has_tag(entry: B, tag: B) -> bool {
        ((entry ^ tag) >> Bound::BITS == B::ZERO) & entry.any()
    }

    #[inline]
    fn entry(&self, slot: usize) -> B {
        (0..Self::ENTRY_WORDS).fold(B::ZERO, |entry, word| {
            entry | B::from(self.words[slot * Self::ENTRY_WORDS + word]).up(64 * word as u32)
        })
    }

    #[inline]
    fn set(&mut self, slot: usize, entry: B) {
        for word in 0..Self::ENTRY_WORDS {
            self.words[slot * Self::ENTRY_WORDS + word] = entry.down(64 * word as u32).low_word();
        }
    }
}
