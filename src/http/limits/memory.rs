//! A share of memory that requests borrow from.

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::http::error::{Code, Problem};

/// A body up to this size borrows nothing.
pub const UNCOUNTED_BYTES: usize = 16 << 10;

/// Counted in KiB.
pub struct MemoryBudget {
    free: Semaphore,
    total: usize,
}

/// Given back when dropped.
pub type MemoryPermit = SemaphorePermit<'static>;

impl MemoryBudget {
    pub fn new(bytes: usize) -> Self {
        Self { free: Semaphore::new(bytes >> 10), total: bytes >> 10 }
    }

    pub fn try_borrow(&'static self, bytes: usize) -> Result<MemoryPermit, Problem> {
        self.free.try_acquire_many(bytes.div_ceil(1 << 10) as u32).map_err(|_| overloaded())
    }

    /// Waits its turn. A job larger than the whole budget runs alone.
    pub async fn borrow(&'static self, bytes: usize) -> Result<MemoryPermit, Problem> {
        self.free.acquire_many((bytes >> 10).min(self.total) as u32).await.map_err(|_| overloaded())
    }
}

pub fn overloaded() -> Problem {
    Problem::new(
        Code::Overloaded,
        "the server is busy with other large requests; try again shortly",
    )
}
