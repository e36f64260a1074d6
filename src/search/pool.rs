//! A fixed number of search threads, with a short queue.

use std::{num::NonZeroU16, sync::Mutex, time::Duration};

use tokio::sync::Semaphore;

use super::Searcher;

const QUEUE_PER_THREAD: usize = 8;
const MAX_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the computer is busy with other games; try again shortly")]
pub struct Busy;

pub struct Pool {
    /// Places for searches that run or wait.
    places: Semaphore,
    threads: Semaphore,
    /// A searcher, with its memory, is made only when all the others are in use.
    idle: Mutex<Vec<Searcher>>,
}

impl Pool {
    pub fn new(threads: NonZeroU16) -> Self {
        let threads = usize::from(threads.get());
        Self {
            places: Semaphore::new(threads * (1 + QUEUE_PER_THREAD)),
            threads: Semaphore::new(threads),
            idle: Mutex::default(),
        }
    }

    pub async fn run<T: Send + 'static>(
        &'static self,
        search: impl FnOnce(&mut Searcher) -> T + Send + 'static,
    ) -> Result<T, Busy> {
        let place = self.places.try_acquire().map_err(|_| Busy)?;
        let Ok(Ok(thread)) = tokio::time::timeout(MAX_WAIT, self.threads.acquire()).await else {
            return Err(Busy);
        };
        // A blocking job cannot be aborted, so it holds the permits itself.
        let job = move || {
            let mut searcher =
                self.idle.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default();
            let found = search(&mut searcher);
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
