//! The one track that is followed closely, because it holds the live stretch.

use std::collections::BTreeMap;

use crate::engine::{
    Move, Player,
    tracks::{Track, TrackId},
};

/// Places along the track are offsets from its start.
#[derive(Clone, Debug)]
pub struct LiveTrack {
    pub id: TrackId,
    track: Track,
    marks: BTreeMap<i64, Player>,
    /// Each stone whose next stone is another player's, with that one's place. A stretch is dead
    /// exactly when it holds such a pair.
    clashes: BTreeMap<i64, i64>,
    /// Where the live stretch starts.
    start: i64,
}

impl LiveTrack {
    pub fn if_alive(
        id: TrackId,
        track: Track,
        marks: BTreeMap<i64, Player>,
        k: i64,
    ) -> Option<Self> {
        let pairs = marks.iter().zip(marks.iter().skip(1));
        let clashes = pairs
            .filter(|((_, one), (_, other))| one != other)
            .map(|((&from, _), (&to, _))| (from, to))
            .collect();
        let live = Self { id, track, marks, clashes, start: 0 };
        Some(Self { start: live.first_alive(0, k)?, ..live })
    }

    /// Adds a stone on this track, and says whether the track still has a live stretch.
    pub fn survives(&mut self, stone: Move, k: i64) -> bool {
        let offset = self.track.offset(stone.point);
        self.marks.insert(offset, stone.player);
        self.mend_clashes(offset);
        // An undo may have revived a stretch behind this one, so look there last.
        let start = self.first_alive(self.start, k).or_else(|| self.first_alive(0, k));
        start.inspect(|&start| self.start = start).is_some()
    }

    pub fn forget(&mut self, stone: Move) {
        let offset = self.track.offset(stone.point);
        self.marks.remove(&offset);
        self.clashes.remove(&offset);
        self.mend_clashes(offset);
    }

    pub fn heap_bytes(&self) -> usize {
        // A node of a tree is about half full.
        32 * (self.marks.len() + self.clashes.len())
    }

    /// Recomputes the clashes that a change at `offset` can affect.
    fn mend_clashes(&mut self, offset: i64) {
        let previous = self.marks.range(..offset).next_back();
        for (&from, player) in previous.into_iter().chain(self.marks.get_key_value(&offset)) {
            match self.marks.range(from + 1..).next() {
                Some((&to, next)) if next != player => self.clashes.insert(from, to),
                _ => self.clashes.remove(&from),
            };
        }
    }

    /// The first live stretch from `start` on, found by jumping from clash to clash.
    fn first_alive(&self, mut start: i64, k: i64) -> Option<i64> {
        for (&from, &to) in self.clashes.range(start..) {
            if to >= start + k || start + k > self.track.length {
                break;
            }
            start = from + 1;
        }
        (start + k <= self.track.length).then_some(start)
    }
}
