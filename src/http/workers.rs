//! Keeps long work off the async threads.

use std::{num::NonZero, sync::Arc, thread};

use tokio::sync::Semaphore;

use super::problem::Problem;

pub struct Workers(Arc<Semaphore>);

impl Workers {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(thread::available_parallelism().map_or(1, NonZero::get))))
    }

    /// Runs a quick job in place, and any other on a blocking thread, one for each core at most.
    pub async fn run<T: Send + 'static>(
        &self,
        is_quick: bool,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        if is_quick {
            return job();
        }
        // A blocking job cannot be aborted, so it holds the permit itself.
        let permit = Arc::clone(&self.0).acquire_owned().await;
        let job = tokio::task::spawn_blocking(move || (job(), permit).0);
        job.await.map_err(|_| Problem::internal())?
    }
}
