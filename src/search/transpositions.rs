//! The transposition table of every search but the gravity solver. It lasts from one search to the next.
//!
//! A match compares 64 bits of a key, besides those that chose the bucket.

use super::prefetch::prefetch;

/// Kinds of entry share the table, and never match one another.
#[derive(Clone, Copy)]
pub enum Topic {
    /// An [`Entry`] of the search that tries every move.
    General,
    /// An [`Entry`] of a search that leaves moves out.
    Selective,
    /// A proven win for the first player, or the second.
    Proof(usize),
    /// The proof and disproof numbers from one attempt at a player's win.
    Progress { attacker: usize, attempt: u32 },
    /// The move that won in a similar position.
    Killer,
    /// How deep a search for fours or other forcing moves has failed.
    NoForcedWin,
}

impl Topic {
    #[inline]
    fn check(self, key: u128) -> u64 {
        let topic = match self {
            Self::General => 0,
            Self::Selective => 1,
            Self::Killer => 2,
            Self::NoForcedWin => 3,
            Self::Proof(attacker) => 4 + attacker as u64,
            Self::Progress { attacker, attempt } => 6 + attacker as u64 + 2 * u64::from(attempt),
        };
        (key >> 64) as u64 ^ topic
    }
}

/// A slot's data is, from the low bits up: value, worth, and the generation that wrote it.
const VALUE_BITS: u32 = 52;
const WORTH_BITS: u32 = 7;
const AGES: u64 = 1 << (64 - VALUE_BITS - WORTH_BITS);
/// A slot counts as worth this much less for each search since it was written.
const AGEING: i64 = 6;

#[derive(Clone, Copy, Default)]
struct Slot {
    check: u64,
    data: u64,
}

/// One line of the processor's cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub struct TranspositionTable {
    /// Their number is a power of two.
    buckets: Vec<Bucket>,
    age: u64,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Self {
        let buckets = 1 << (bytes / size_of::<Bucket>()).max(16).ilog2();
        Self { buckets: vec![Bucket::default(); buckets], age: 0 }
    }

    pub fn clear(&mut self) {
        self.buckets.fill(Bucket::default());
        self.age = 0;
    }

    /// Starts a new generation, so that the present entries are evicted sooner.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    fn bucket_index(&self, key: u128) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    /// Starts to fetch a key's bucket from memory, so that a later read need not wait.
    #[inline]
    pub fn prefetch(&self, key: u128) {
        prefetch(&self.buckets[self.bucket_index(key)]);
    }

    #[inline]
    pub fn get(&self, topic: Topic, key: u128) -> Option<u64> {
        let slots = &self.buckets[self.bucket_index(key)].0;
        let slot = slots.iter().find(|slot| slot.check == topic.check(key))?;
        Some(slot.data & ((1 << VALUE_BITS) - 1))
    }

    /// Stores a value of up to 52 bits. `worth` grows with the logarithm of the work that it saves.
    #[inline]
    pub fn put(&mut self, topic: Topic, key: u128, value: u64, worth: u32) {
        let (check, age, index) = (topic.check(key), self.age, self.bucket_index(key));
        let worth_now = |slot: &&mut Slot| {
            let searches_ago = (age + AGES - (slot.data >> (VALUE_BITS + WORTH_BITS))) % AGES;
            let worth = (slot.data >> VALUE_BITS) % (1 << WORTH_BITS);
            match slot.check {
                same if same == check => i64::MIN,
                0 => i64::MIN + 1,
                _ => worth as i64 - AGEING * searches_ago as i64,
            }
        };
        let header = age << WORTH_BITS | u64::from(worth).min((1 << WORTH_BITS) - 1);
        if let Some(slot) = self.buckets[index].0.iter_mut().min_by_key(worth_now) {
            *slot = Slot { check, data: header << VALUE_BITS | value };
        }
    }
}

/// A win scores this, less the ply at which the game ends. It must fit an [`Entry`]'s 16 bits.
pub const WIN: i32 = 30_000;

/// The result of an alpha-beta search.
#[derive(Clone, Copy)]
pub struct Entry {
    pub score: i32,
    pub depth: i32,
    pub cell: usize,
    pub is_floor: bool,
    pub is_ceiling: bool,
}

impl Entry {
    /// The result of a search between `alpha` and `beta`.
    pub fn new(score: i32, (alpha, beta): (i32, i32), depth: i32, cell: usize) -> Self {
        Self { score, depth, cell, is_floor: score > alpha, is_ceiling: score < beta }
    }

    /// A guess at the score, brought within what this entry allows.
    pub fn bound(self, guess: i32) -> i32 {
        let is_outside = if self.score > guess { self.is_floor } else { self.is_ceiling };
        if is_outside { self.score } else { guess }
    }

    /// Whether it gives a cutoff for this window and depth.
    pub fn settles(self, (alpha, beta): (i32, i32), depth: i32) -> bool {
        self.depth >= depth
            && (self.is_floor || self.score <= alpha)
            && (self.is_ceiling || self.score >= beta)
    }
}

impl From<u64> for Entry {
    #[inline]
    fn from(value: u64) -> Self {
        Self {
            score: (value as i16).into(),
            depth: ((value >> 16) as i16).into(),
            cell: ((value >> 32) as u16).into(),
            is_floor: value >> 48 & 1 == 1,
            is_ceiling: value >> 49 == 1,
        }
    }
}

impl From<Entry> for u64 {
    #[inline]
    fn from(entry: Entry) -> Self {
        let bounds = u16::from(entry.is_floor) | u16::from(entry.is_ceiling) << 1;
        let fields = [bounds, entry.cell as u16, entry.depth as u16, entry.score as u16];
        fields.into_iter().fold(0, |value, field| value << 16 | u64::from(field))
    }
}
