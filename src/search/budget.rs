//! Every search counts its nodes here, and stops when its budget is spent.

use std::{ops::ControlFlow, time::Duration};

use super::Finding;
use crate::engine::Point;

/// A node's nominal duration, so that a budget of nodes can be split as one of time is.
const NANOS_PER_NODE: u64 = 250;
/// The fastest search runs at most this many times the nominal speed.
const FASTEST_NODES: u32 = 4;

/// A search that counts nodes may fall behind the clock for the first of so many parts of its time.
const GRACE_PARTS: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfBudget;

/// What a search has found of the position that was asked about.
#[cfg_attr(not(feature = "judge"), expect(dead_code))]
pub(crate) enum News {
    /// The best move, and the expected play from it on.
    Best(Finding, Vec<Point>),
    /// Every move, best first.
    Moves(Vec<Finding>),
}

/// It gets the news, and the budget as it stands. It can end the search.
pub(crate) type Listener = Box<dyn FnMut(News, &Budget) -> ControlFlow<()> + Send>;

struct Clock {
    read: Box<dyn Fn() -> Duration + Send>,
    start: Duration,
    /// For the whole search.
    limit: Duration,
}

/// How much a search may do.
pub struct Budget {
    clock: Option<Clock>,
    /// If shares are measured in nodes, the nominal time of them all.
    node_time: Option<Duration>,
    /// When the present share ends.
    end: Duration,
    pub(crate) nodes: u64,
    max_nodes: u64,
    next_look: u64,
    /// The deepest finished iteration in the position that was asked about.
    pub(crate) depth: u32,
    /// Whether that position is being searched, and not one that follows from it.
    pub(crate) is_at_root: bool,
    pub(crate) listener: Option<Listener>,
}

impl Budget {
    /// About so many positions. From a new [`Searcher`](super::Searcher) with the same seed, the answer is always the same.
    pub fn nodes(count: u64) -> Self {
        Self {
            clock: None,
            node_time: Some(time_for(count)),
            end: time_for(count),
            nodes: 0,
            max_nodes: u64::MAX,
            next_look: 0,
            depth: 0,
            is_at_root: false,
            listener: None,
        }
    }

    /// So much time from now. `clock` gives the time since any fixed moment.
    pub fn time(limit: Duration, clock: impl Fn() -> Duration + Send + 'static) -> Self {
        let clock = Clock { start: clock(), read: Box::new(clock), limit };
        Self { clock: Some(clock), node_time: None, end: limit, ..Self::nodes(0) }
    }

    /// Stops after about `count` nodes, if this budget's `time` has not run out before.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub(crate) fn with_nodes(self, count: u64, time: Duration, must_repeat: bool) -> Self {
        if !must_repeat && time_for(count) > time / 2 {
            return Self { max_nodes: count, ..self };
        }
        // With an unreachable count, a share of a fixed length would last no time at all.
        let end = time_for(count).min(time.saturating_mul(FASTEST_NODES));
        Self { clock: self.clock, end, node_time: Some(end), ..Self::nodes(count) }
    }

    /// The real time since the search began.
    pub(crate) fn elapsed(&self) -> Duration {
        self.clock.as_ref().map_or(Duration::ZERO, |clock| match (clock.read)() {
            Duration::MAX => Duration::MAX,
            reading => reading.saturating_sub(clock.start),
        })
    }

    fn now(&self) -> Duration {
        let (elapsed, counted) = (self.elapsed(), time_for(self.nodes));
        let limit = self.clock.as_ref().map_or(Duration::MAX, |clock| clock.limit);
        match self.node_time {
            _ if self.nodes >= self.max_nodes || elapsed >= limit => Duration::MAX,
            None => elapsed,
            Some(_) if elapsed <= limit / GRACE_PARTS => counted,
            // Nodes that will not all fit give way to the clock, so that each later stage still gets its share.
            Some(whole) => counted.max(whole.mul_f64(elapsed.div_duration_f64(limit))),
        }
    }

    /// Whether [`Self::deepened`] would pass this depth on.
    pub(crate) fn wants_news_of(&self, depth: u32) -> bool {
        self.is_at_root && self.listener.is_some() && depth > self.depth
    }

    /// Notes a finished iteration.
    pub(crate) fn deepened(&mut self, depth: u32, best: Finding, line: Vec<Point>) {
        if self.is_at_root && depth > self.depth {
            self.depth = depth;
            self.tell(|| News::Best(best, line));
        }
    }

    pub(crate) fn tell(&mut self, news: impl FnOnce() -> News) {
        let Some(mut listener) = self.listener.take() else { return };
        match listener(news(), self) {
            ControlFlow::Continue(()) => self.listener = Some(listener),
            ControlFlow::Break(()) => self.max_nodes = 0,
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

    /// Leaves at most so many more nodes, until the result is given to [`Self::restore_nodes`].
    #[must_use]
    pub(crate) fn limit_nodes(&mut self, count: u64) -> u64 {
        let sooner = self.max_nodes.min(self.nodes.saturating_add(count));
        std::mem::replace(&mut self.max_nodes, sooner)
    }

    pub(crate) fn restore_nodes(&mut self, whole: u64) {
        self.max_nodes = whole;
    }
}

fn time_for(nodes: u64) -> Duration {
    Duration::from_nanos(nodes.saturating_mul(NANOS_PER_NODE))
}
