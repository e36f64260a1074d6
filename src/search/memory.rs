//! The memory of one searcher, which each kind of search lays out as its own table.

use crate::engine::Rules;

const MIN_BYTES: usize = 1 << 10;

pub struct TableMemory {
    /// Their number is a power of two.
    words: Vec<u64>,
    contents: Contents,
}

#[derive(PartialEq)]
enum Contents {
    Nothing,
    /// Facts about this game, which stay true from one search to the next.
    Solved(Rules),
    Scratch,
}

impl TableMemory {
    pub fn new(bytes: usize) -> Self {
        let words = (1 << bytes.max(MIN_BYTES).ilog2()) / size_of::<u64>();
        Self { words: vec![0; words], contents: Contents::Nothing }
    }

    /// The gravity solver's table for these rules.
    pub fn solved(&mut self, rules: &Rules) -> &mut [u64] {
        if ![Contents::Nothing, Contents::Solved(*rules)].contains(&self.contents) {
            self.clear();
        }
        self.contents = Contents::Solved(*rules);
        &mut self.words
    }

    /// Memory with anything in it.
    pub fn scratch(&mut self) -> &mut [u64] {
        self.contents = Contents::Scratch;
        &mut self.words
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
        self.contents = Contents::Nothing;
    }
}
