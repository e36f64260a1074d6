//! The idempotency keys that a game has accepted.

use foldhash::HashMap;

use crate::session::{identity::Hash, journal::IdempotencyRecord};

/// Boxed, since most games have none.
#[derive(Debug, Default)]
pub struct IdempotencyRecords(Option<Box<HashMap<Hash, Hash>>>);

impl IdempotencyRecords {
    pub fn keep(&mut self, record: IdempotencyRecord) {
        self.0.get_or_insert_default().insert(record.key, record.request);
    }

    /// The request that a key was accepted with.
    pub fn request_of(&self, key: Hash) -> Option<Hash> {
        self.0.as_ref()?.get(&key).copied()
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |requests| 64 + 40 * requests.capacity())
    }
}
