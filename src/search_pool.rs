//! A fixed number of search threads, with a short queue.

use std::{
    num::NonZeroU16,
    sync::Mutex,
    time::{Duration, Instant},
};

use tokio::sync::Semaphore;

use crate::search::{Budget, Searcher};

const TABLE_BYTES: usize = 32 << 20;
const QUEUE_PER_THREAD: usize = 8;
const MAX_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the computer is busy with other games; try again shortly")]
pub struct QueueFull;

pub struct SearchPool {
    /// Places for searches that run or wait.
    places: Semaphore,
    threads: Semaphore,
    /// A searcher, with its memory, is made only when all the others are in use.
    idle: Mutex<Vec<Searcher>>,
}

impl SearchPool {
    pub fn new(threads: NonZeroU16) -> Self {
        let threads = usize::from(threads.get());
        Self {
            places: Semaphore::new(threads * (1 + QUEUE_PER_THREAD)),
            threads: Semaphore::new(threads),
            idle: Mutex::default(),
        }
    }

    /// Runs a search, whose `time` starts when it gets a thread.
    pub async fn run<T: Send + 'static>(
        &'static self,
        time: Duration,
        search: impl FnOnce(&mut Searcher, Budget) -> T + Send + 'static,
    ) -> Result<T, QueueFull> {
        let place = self.places.try_acquire().map_err(|_| QueueFull)?;
        let Ok(Ok(thread)) = tokio::time::timeout(MAX_WAIT, self.threads.acquire()).await else {
            return Err(QueueFull);
        };
        // A blocking job cannot be aborted, so it holds the permits itself.
        let job = move || {
            let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
            let mut searcher = idle.unwrap_or_else(|| Searcher::new(rand::random(), TABLE_BYTES));
            let started = Instant::now();
            let found = search(&mut searcher, Budget::time(time, move || started.elapsed()));
            if let Ok(mut idle) = self.idle.lock() {
                idle.push(searcher);
            }
            drop((place, thread));
            found
        };
        // A panic is a bug, and is answered as one.
        Ok(tokio::task::spawn_blocking(job)
            .await
            .unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())))
    }
}
