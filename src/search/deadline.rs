//! Every search counts its nodes here, and stops when its time is up.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub struct OutOfTime;

pub struct Deadline {
    at: Instant,
    pub nodes: u64,
    next_look: u64,
}

impl Deadline {
    pub fn after(time: Duration) -> Self {
        Self { at: Instant::now() + time, nodes: 0, next_look: 0 }
    }

    pub fn left(&self) -> Duration {
        self.at.saturating_duration_since(Instant::now())
    }

    /// Counts a node. Reading the clock costs more than a node, so only some do.
    #[inline]
    pub fn tick(&mut self) -> Result<(), OutOfTime> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(64) && self.left().is_zero() { Err(OutOfTime) } else { Ok(()) }
    }

    /// For searches that count their own nodes, which are many and cheap.
    #[inline]
    pub fn is_past(&mut self) -> bool {
        if self.nodes < self.next_look {
            return false;
        }
        let is_past = self.left().is_zero();
        self.next_look = self.nodes + if is_past { 0 } else { 256 };
        is_past
    }

    /// Runs `search` with at most `time` of what is left.
    pub fn within<T>(&mut self, time: Duration, search: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.shorten(time);
        let result = search(self);
        self.restore(whole);
        result
    }

    /// Leaves at most `time`, until the result is given to [`Self::restore`].
    #[must_use]
    pub fn shorten(&mut self, time: Duration) -> Instant {
        let sooner = self.at.min(Instant::now() + time);
        std::mem::replace(&mut self.at, sooner)
    }

    pub fn restore(&mut self, whole: Instant) {
        self.at = whole;
    }
}
