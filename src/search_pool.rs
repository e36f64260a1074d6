//! A fixed number of search threads. Someone waits at the board for a bot, so one thread is only for
//! bots, and their replies are never refused. When they are busy they think less, and each requester
//! gets an equal share of them.

use std::{
    num::NonZeroU16,
    sync::Mutex,
    time::{Duration, Instant},
};

use tokio::{sync::Semaphore, time::timeout};
use tokio_util::sync::CancellationToken;

use crate::{
    keyed_semaphore::KeyedSemaphore,
    search::{Budget, Searcher},
    session::Requester,
};

/// About the most that one thread's tables take.
pub const BYTES_PER_THREAD: usize = 40 << 20;
const QUICK_TABLE_BYTES: usize = 64 << 10;
const QUEUE_PER_THREAD: usize = 8;
const MAX_WAIT: Duration = Duration::from_secs(10);
/// How many new games of one requester may wait for a bot's first turn.
const MAX_FIRST_TURNS: usize = 256;
/// Under load, bots shorten their searches so that all the waiting ones answer within this time.
const BUSY_REPLY: Duration = Duration::from_secs(1);
const LEAST_THOUGHT: Duration = Duration::from_millis(3);
/// A search that takes longer is not a quick one.
const QUICK: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the computer is busy with other games; try again shortly")]
pub struct QueueFull;

/// Whose share a bot's search counts against. New games have one of their own, so that they take
/// nothing from games in play at the same address.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Share {
    Replies(Requester),
    FirstTurns(Requester),
}

/// Threads, handed out in order. One share may queue no more searches than there are threads.
struct Lane {
    threads: Semaphore,
    shares: KeyedSemaphore<Share>,
    width: u32,
}

impl Lane {
    fn new(width: usize) -> Self {
        Self {
            threads: Semaphore::new(width),
            shares: KeyedSemaphore::new(width),
            width: width as u32,
        }
    }

    async fn enter(&'static self, share: &Share) -> impl Send + use<> {
        (self.shares.acquire(share.clone()).await, self.threads.acquire().await)
    }

    /// The time for one search, such that all of this share's finish within `left`. There is no
    /// limit while no search is queued.
    fn allowance(&self, share: &Share, left: Duration) -> Duration {
        match self.shares.keys().saturating_mul(self.shares.demand(share)) as u32 {
            searches if searches <= self.width => Duration::MAX,
            searches => (left * self.width / searches).max(LEAST_THOUGHT),
        }
    }
}

pub struct SearchPool {
    /// For bots and analyses. An analysis first needs one of `analysis_turns`, which leaves a thread for bots.
    main: Lane,
    quick: Lane,
    analysis_turns: Semaphore,
    /// For analyses that run or wait.
    analysis_places: Semaphore,
    /// A searcher, with its memory, is made only when all the others are in use.
    idle: Mutex<Vec<Searcher>>,
}

impl SearchPool {
    pub fn new(threads: NonZeroU16) -> Self {
        let threads = usize::from(threads.get());
        Self {
            main: Lane::new(threads + 1),
            quick: Lane::new(threads + 1),
            analysis_turns: Semaphore::new(threads),
            analysis_places: Semaphore::new(threads * (1 + QUEUE_PER_THREAD)),
            idle: Mutex::default(),
        }
    }

    /// Runs an analysis, whose `time` starts when it gets a thread.
    pub async fn analyse<T: Send + 'static>(
        &'static self,
        time: Duration,
        search: impl FnOnce(&mut Searcher, Budget) -> T + Send + 'static,
    ) -> Result<T, QueueFull> {
        let place = self.analysis_places.try_acquire().map_err(|_| QueueFull)?;
        let turn =
            async { (self.analysis_turns.acquire().await, self.main.threads.acquire().await) };
        let turn = timeout(MAX_WAIT, turn).await.map_err(|_| QueueFull)?;
        Ok(run((place, turn), time, |budget| {
            self.with_searcher(|searcher| search(searcher, budget))
        })
        .await)
    }

    /// Runs a bot's search for up to `time`.
    pub async fn think<T: Send + 'static>(
        &'static self,
        share: &Share,
        time: Duration,
        search: impl FnOnce(&mut Searcher, Budget) -> T + Send + 'static,
    ) -> Result<T, QueueFull> {
        if matches!(share, Share::FirstTurns(_))
            && self.main.shares.demand(share) >= MAX_FIRST_TURNS
        {
            return Err(QueueFull);
        }
        let arrived = Instant::now();
        let turn = self.main.enter(share).await;
        let time =
            time.min(self.main.allowance(share, BUSY_REPLY.saturating_sub(arrived.elapsed())));
        Ok(run(turn, time, |budget| self.with_searcher(|searcher| search(searcher, budget))).await)
    }

    /// Runs a bot's search without queueing behind long ones. None if it used up `QUICK`.
    pub async fn think_quickly<T: Send + 'static>(
        &'static self,
        share: &Share,
        search: impl FnOnce(&mut Searcher, Budget) -> T + Send + 'static,
    ) -> Option<T> {
        run(self.quick.enter(share).await, QUICK, |budget| {
            let started = Instant::now();
            let found = search(&mut Searcher::new(rand::random(), QUICK_TABLE_BYTES), budget);
            (started.elapsed() < QUICK).then_some(found)
        })
        .await
    }

    fn with_searcher<T>(&self, search: impl FnOnce(&mut Searcher) -> T) -> T {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut searcher =
            idle.unwrap_or_else(|| Searcher::new(rand::random(), Searcher::FULL_TABLE_BYTES));
        let found = search(&mut searcher);
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(searcher);
        }
        found
    }
}

/// Searches on another thread, until `time` is up or nobody waits any more.
async fn run<T: Send + 'static>(
    permits: impl Send + 'static,
    time: Duration,
    search: impl FnOnce(Budget) -> T + Send + 'static,
) -> T {
    let abandoned = CancellationToken::new();
    let _until_dropped = abandoned.clone().drop_guard();
    // A blocking job cannot be aborted, so it holds the permits itself.
    let work = move || {
        let (_permits, started) = (permits, Instant::now());
        let clock =
            move || if abandoned.is_cancelled() { Duration::MAX } else { started.elapsed() };
        search(Budget::time(time, clock))
    };
    // A panic is a bug, and is answered as one.
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}
