//! Keeps long work off the async threads, within a budget of cores and memory.

use std::{num::NonZero, thread, time::Duration};

use tokio::sync::Semaphore;

use super::transit::overloaded;
use crate::{http::error::Problem, judge::Work, notation::MoveList};

/// A body up to this size is read faster than it could be handed to another thread.
const QUICK_LENGTH: usize = 4 << 10;
/// The memory that a search for a move order may use.
const SEARCH_BYTES: usize = 48 << 20;
/// At worst each byte of a body is a move, whose stone allocates a board tile of its own.
const BYTES_PER_MOVE: usize = 224;
/// For jobs that run or wait.
const PLACES: usize = 256;
const MAX_WAIT: Duration = Duration::from_secs(10);

pub struct Workers {
    places: Semaphore,
    cores: Semaphore,
    /// Counted in KiB.
    memory: Semaphore,
    total_memory: usize,
}

impl Workers {
    pub fn new(bytes: usize) -> Self {
        Self {
            cores: Semaphore::new(thread::available_parallelism().map_or(1, NonZero::get)),
            memory: Semaphore::new(bytes >> 10),
            total_memory: bytes >> 10,
            places: Semaphore::new(PLACES),
        }
    }

    /// Does the work that a body of this length calls for: in place while it is quick, otherwise on another thread.
    pub async fn run<T: Send + 'static>(
        &'static self,
        length: usize,
        read: impl FnOnce() -> Result<Work<T>, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        if length > QUICK_LENGTH {
            let bytes = SEARCH_BYTES.max(length.min(MoveList::MAX) * BYTES_PER_MOVE);
            return self.offload(bytes, || read()?.finish()).await;
        }
        match read()? {
            Work::Done(answer) => Ok(answer),
            Work::Slow(job) => self.offload(SEARCH_BYTES, job).await,
        }
    }

    pub async fn offload<T: Send + 'static>(
        &'static self,
        bytes: usize,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let _place = self.places.try_acquire().map_err(|_| overloaded())?;
        // A job larger than the whole budget runs alone.
        let share = (bytes >> 10).min(self.total_memory) as u32;
        let turn = async { (self.memory.acquire_many(share).await, self.cores.acquire().await) };
        let Ok((Ok(memory), Ok(core))) = tokio::time::timeout(MAX_WAIT, turn).await else {
            return Err(overloaded());
        };
        // A blocking job cannot be aborted, so it holds the permits itself.
        let job = tokio::task::spawn_blocking(move || (job(), memory, core).0);
        job.await.map_err(|_| Problem::internal())?
    }
}
