//! The transposition table of the depth-limited searches.
//!
//! Keys are sums of random numbers drawn afresh for each search, so old entries never match and
//! the memory needs no clearing. A match compares 85 bits.

use super::memory::{WORDS, Words};

pub struct Memo<'a>(pub &'a mut Words);

#[derive(Clone, Copy)]
pub struct Note {
    pub score: i32,
    pub depth: i32,
    pub cell: usize,
    is_floor: bool,
    is_ceiling: bool,
}

impl Note {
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

impl Memo<'_> {
    #[inline]
    pub fn get(&self, key: u128) -> Option<Note> {
        let (slot, check) = locate(key);
        let data = self.0[slot + 1];
        (self.0[slot] == check).then_some(Note {
            score: (data as i16).into(),
            depth: ((data >> 16) as i16).into(),
            cell: ((data >> 32) as u16).into(),
            is_floor: data >> 48 & 1 == 1,
            is_ceiling: data >> 49 == 1,
        })
    }

    #[inline]
    pub fn put(&mut self, key: u128, note: Note) {
        let (slot, check) = locate(key);
        let fields = [
            note.score as u16,
            note.depth as u16,
            note.cell as u16,
            u16::from(note.is_floor) | u16::from(note.is_ceiling) << 1,
        ];
        self.0[slot] = check;
        self.0[slot + 1] =
            fields.into_iter().rev().fold(0, |data, field| data << 16 | u64::from(field));
    }
}

fn locate(key: u128) -> (usize, u64) {
    (2 * (key as usize % (WORDS / 2)), (key >> 64) as u64)
}
