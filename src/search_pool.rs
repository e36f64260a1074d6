//! A fixed number of search threads, with short queues. Someone waits at the board for a bot, so
//! bots go before analyses, and one thread is only for them.

use std::{
    num::NonZeroU16,
    sync::Mutex,
    time::{Duration, Instant},
};

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_util::sync::CancellationToken;

use crate::search::{Budget, Searcher};

const TABLE_BYTES: usize = 32 << 20;
const QUICK_TABLE_BYTES: usize = 64 << 10;
const QUEUE_PER_THREAD: usize = 8;
const QUICK_PLACES: usize = 1024;
const MAX_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the computer is busy with other games; try again shortly")]
pub struct QueueFull;

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Analysis,
    Bot,
    /// It takes milliseconds, and waits only for others of its kind.
    QuickBot,
}

/// The jobs of one kind.
struct Lane {
    /// For those that run or wait.
    places: Semaphore,
    turns: Semaphore,
}

impl Lane {
    fn new(at_once: usize, places: usize) -> Self {
        Self { places: Semaphore::new(places), turns: Semaphore::new(at_once) }
    }
}

pub struct SearchPool {
    /// By job.
    lanes: [Lane; 3],
    /// Shared by analyses and bots. An analysis asks for one only once it has its turn.
    threads: Semaphore,
    /// A searcher, with its memory, is made only when all the others are in use.
    idle: Mutex<Vec<Searcher>>,
}

impl SearchPool {
    pub fn new(threads: NonZeroU16) -> Self {
        let threads = usize::from(threads.get());
        let queued = |at_once| Lane::new(at_once, at_once * (1 + QUEUE_PER_THREAD));
        Self {
            lanes: [queued(threads), queued(threads + 1), Lane::new(threads + 1, QUICK_PLACES)],
            threads: Semaphore::new(threads + 1),
            idle: Mutex::default(),
        }
    }

    /// Runs a search, whose `time` starts when it gets a thread. It stops if nobody waits for it any more.
    pub async fn run<T: Send + 'static>(
        &'static self,
        job: Job,
        time: Duration,
        search: impl FnOnce(&mut Searcher, Budget) -> T + Send + 'static,
    ) -> Result<T, QueueFull> {
        let permits = tokio::time::timeout(MAX_WAIT, self.admit(job))
            .await
            .ok()
            .flatten()
            .ok_or(QueueFull)?;
        let abandoned = CancellationToken::new();
        let _until_dropped = abandoned.clone().drop_guard();
        // A blocking job cannot be aborted, so it holds the permits itself.
        let work = move || {
            let started = Instant::now();
            let clock =
                move || if abandoned.is_cancelled() { Duration::MAX } else { started.elapsed() };
            let found =
                self.with_searcher(job, |searcher| search(searcher, Budget::time(time, clock)));
            drop(permits);
            found
        };
        // A panic is a bug, and is answered as one.
        Ok(tokio::task::spawn_blocking(work)
            .await
            .unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())))
    }

    async fn admit(&'static self, job: Job) -> Option<Vec<SemaphorePermit<'static>>> {
        let lane = &self.lanes[job as usize];
        let mut permits = vec![lane.places.try_acquire().ok()?, lane.turns.acquire().await.ok()?];
        if job != Job::QuickBot {
            permits.push(self.threads.acquire().await.ok()?);
        }
        Some(permits)
    }

    fn with_searcher<T>(&self, job: Job, search: impl FnOnce(&mut Searcher) -> T) -> T {
        if job == Job::QuickBot {
            return search(&mut Searcher::new(rand::random(), QUICK_TABLE_BYTES));
        }
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut searcher = idle.unwrap_or_else(|| Searcher::new(rand::random(), TABLE_BYTES));
        let found = search(&mut searcher);
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(searcher);
        }
        found
    }
}
