//! The fixed memory of one search thread, which each kind of search lays out its own way.

use memmap2::MmapMut;

use crate::engine::Rules;

/// 32 MiB.
pub const WORDS: usize = 1 << 22;

pub type Words = [u64; WORDS];

pub struct Memory {
    bytes: MmapMut,
    contents: Contents,
}

#[derive(PartialEq)]
enum Contents {
    Nothing,
    /// Facts about this game, which stay true from one search to the next.
    Solved(Rules),
    Scratch,
}

impl Default for Memory {
    fn default() -> Self {
        let bytes =
            MmapMut::map_anon(size_of::<Words>()).expect("there is memory for a search thread");
        // A table is read at random, so with small pages most of a read is spent finding its page.
        #[cfg(target_os = "linux")]
        bytes.advise(memmap2::Advice::HugePage).ok();
        Self { bytes, contents: Contents::Nothing }
    }
}

impl Memory {
    /// The gravity solver's table for these rules.
    pub fn solved(&mut self, rules: &Rules) -> &mut Words {
        if ![Contents::Nothing, Contents::Solved(*rules)].contains(&self.contents) {
            self.clear();
        }
        self.contents = Contents::Solved(*rules);
        self.words()
    }

    /// Memory with anything in it.
    pub fn scratch(&mut self) -> &mut Words {
        self.contents = Contents::Scratch;
        self.words()
    }

    pub fn clear(&mut self) {
        self.bytes.fill(0);
        self.contents = Contents::Nothing;
    }

    fn words(&mut self) -> &mut Words {
        bytemuck::cast_slice_mut(&mut self.bytes).try_into().expect("the map has this size")
    }
}
