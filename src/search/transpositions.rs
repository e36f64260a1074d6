//! The transposition table of the depth-limited searches.
//!
//! Keys are sums of random numbers drawn afresh for each search, so old entries never match and
//! the memory needs no clearing. A match compares 64 bits, besides those that chose the slot.

pub struct TranspositionTable<'a>(pub &'a mut [u64]);

#[derive(Clone, Copy)]
pub struct Entry {
    pub score: i32,
    pub depth: i32,
    pub cell: usize,
    is_floor: bool,
    is_ceiling: bool,
}

impl Entry {
    /// The result of a search between `alpha` and `beta`.
    pub fn new(score: i32, (alpha, beta): (i32, i32), depth: i32, cell: usize) -> Self {
        Self { score, depth, cell, is_floor: score > alpha, is_ceiling: score < beta }
    }

    /// Whether it answers such a search.
    pub fn settles(self, (alpha, beta): (i32, i32), depth: i32) -> bool {
        self.depth >= depth
            && (self.is_floor || self.score <= alpha)
            && (self.is_ceiling || self.score >= beta)
    }
}

impl TranspositionTable<'_> {
    #[inline]
    pub fn get(&self, key: u128) -> Option<Entry> {
        let (slot, check) = self.locate(key);
        let data = self.0[slot + 1];
        (self.0[slot] == check).then_some(Entry {
            score: (data as i16).into(),
            depth: ((data >> 16) as i16).into(),
            cell: ((data >> 32) as u16).into(),
            is_floor: data >> 48 & 1 == 1,
            is_ceiling: data >> 49 == 1,
        })
    }

    #[inline]
    pub fn put(&mut self, key: u128, entry: Entry) {
        let (slot, check) = self.locate(key);
        let fields = [
            entry.score as u16,
            entry.depth as u16,
            entry.cell as u16,
            u16::from(entry.is_floor) | u16::from(entry.is_ceiling) << 1,
        ];
        self.0[slot] = check;
        self.0[slot + 1] =
            fields.into_iter().rev().fold(0, |data, field| data << 16 | u64::from(field));
    }

    fn locate(&self, key: u128) -> (usize, u64) {
        (key as usize & (self.0.len() - 2), (key >> 64) as u64)
    }
}
