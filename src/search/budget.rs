//! Every search counts its nodes here, and stops when its budget is spent.

use std::time::Duration;

/// A node's nominal duration, so that a budget of nodes can be split as one of time is.
const NANOS_PER_NODE: u64 = 250;
/// The fastest search runs at most this many times the nominal speed.
const FASTEST_NODES: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfBudget;

/// How much a search may do.
pub struct Budget {
    /// The clock, and the deadline for the whole search.
    clock: Option<(Box<dyn Fn() -> Duration + Send>, Duration)>,
    /// Whether shares are measured in nodes, with the clock only as a final deadline.
    is_paced_by_nodes: bool,
    /// When the present share ends.
    end: Duration,
    pub(crate) nodes: u64,
    max_nodes: u64,
    next_look: u64,
}

impl Budget {
    /// About so many positions. From a new [`Searcher`](super::Searcher) with the same seed, the answer is always the same.
    pub fn nodes(count: u64) -> Self {
        Self {
            clock: None,
            is_paced_by_nodes: true,
            end: time_for(count),
            nodes: 0,
            max_nodes: u64::MAX,
            next_look: 0,
        }
    }

    /// So much time from now. `clock` gives the time since any fixed moment.
    pub fn time(limit: Duration, clock: impl Fn() -> Duration + Send + 'static) -> Self {
        let end = clock().saturating_add(limit);
        let clock = Box::new(clock);
        Self { clock: Some((clock, end)), is_paced_by_nodes: false, end, ..Self::nodes(0) }
    }

    /// Stops after about `count` nodes, if this budget's `time` has not run out before.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub(crate) fn with_nodes(self, count: u64, time: Duration, must_repeat: bool) -> Self {
        if !must_repeat && time_for(count) > time / 2 {
            return Self { max_nodes: count, ..self };
        }
        // Cap an unreachable count, or the first search's share would use up all the time.
        let end = time_for(count).min(time.saturating_mul(FASTEST_NODES));
        Self { clock: self.clock, end, ..Self::nodes(count) }
    }

    fn now(&self) -> Duration {
        match self.clock.as_ref().map(|(clock, deadline)| (clock(), *deadline)) {
            _ if self.nodes >= self.max_nodes => Duration::MAX,
            Some((reading, _)) if !self.is_paced_by_nodes => reading,
            Some((reading, deadline)) if reading >= deadline => Duration::MAX,
            _ => time_for(self.nodes),
        }
    }

    pub(crate) fn left(&self) -> Duration {
        self.end.saturating_sub(self.now())
    }

    /// Counts a node. Reading the clock costs more than a node, so only some do.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), OutOfBudget> {
        self.nodes += 1;
        let is_spent = self.nodes.is_multiple_of(64) && self.left().is_zero();
        if is_spent { Err(OutOfBudget) } else { Ok(()) }
    }

    /// For searches that count their own nodes, which are many and cheap.
    #[inline]
    pub(crate) fn is_spent(&mut self) -> bool {
        if self.nodes < self.next_look {
            return false;
        }
        let is_spent = self.left().is_zero();
        self.next_look = self.nodes + if is_spent { 0 } else { 256 };
        is_spent
    }

    /// Runs `search` with at most `time` of what is left.
    pub(crate) fn within<T>(&mut self, time: Duration, search: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.shorten(time);
        let result = search(self);
        self.restore(whole);
        result
    }

    /// Leaves at most `time`, until the result is given to [`Self::restore`].
    #[must_use]
    pub(crate) fn shorten(&mut self, time: Duration) -> Duration {
        let sooner = self.end.min(self.now().saturating_add(time));
        std::mem::replace(&mut self.end, sooner)
    }

    pub(crate) fn restore(&mut self, whole: Duration) {
        self.end = whole;
    }
}

fn time_for(nodes: u64) -> Duration {
    Duration::from_nanos(nodes.saturating_mul(NANOS_PER_NODE))
}
