//! The memory of bodies on their way in or out. A client sets their pace, so when room is short,
//! those that have gone longest without progress are evicted.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use tokio_util::sync::CancellationToken;

use crate::http::error::{Code, Problem};

/// A body up to this size is a small one.
pub const SMALL_BYTES: usize = 16 << 10;
/// A large body makes progress in blocks of this size, so that a trickle does not count.
pub const BLOCK: usize = 64 << 10;
const SMALL_BUDGET: usize = 16 << 20;
/// What a request takes apart from its body.
const REQUEST_BYTES: usize = 4 << 10;
/// A large body cannot be evicted for this long after each block.
const PATIENCE: Duration = Duration::from_millis(500);

/// Each kind has its own pool, so that large bodies never hold up a move.
pub struct Transit {
    small: Pool,
    large: Pool,
}

struct Pool {
    bytes: usize,
    patience: Duration,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    total: usize,
    tickets: u64,
    /// By ticket, and so in the order of their last progress.
    waiting: BTreeMap<u64, Row>,
}

struct Row {
    bytes: usize,
    since: Instant,
    eviction: CancellationToken,
}

/// One body's share, given back when dropped.
pub struct Hold {
    pool: &'static Pool,
    bytes: usize,
    /// None while the body waits on the server, when it cannot be evicted.
    ticket: Option<u64>,
    eviction: CancellationToken,
}

impl Transit {
    pub fn new(large_bytes: usize) -> Self {
        let pool = |bytes, patience| Pool { bytes, patience, ledger: Mutex::default() };
        Self { small: pool(SMALL_BUDGET, Duration::ZERO), large: pool(large_bytes, PATIENCE) }
    }

    /// Never fails, since it evicts the most stalled small bodies. `eviction` is cancelled if this one is evicted.
    pub fn small(&'static self, bytes: usize, eviction: CancellationToken) -> Hold {
        let mut hold = Hold { pool: &self.small, bytes: 0, ticket: None, eviction };
        hold.try_grow(REQUEST_BYTES + bytes, 0);
        hold.await_client();
        hold
    }

    pub fn large(&'static self, bytes: usize) -> Result<Hold, Problem> {
        let mut hold =
            Hold { pool: &self.large, bytes: 0, ticket: None, eviction: CancellationToken::new() };
        hold.try_grow(bytes, 0).then_some(hold).ok_or_else(overloaded)
    }
}

impl Pool {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Hold {
    /// Names the token to cancel when this is evicted.
    pub fn evicted_by(mut self, token: CancellationToken) -> Self {
        self.eviction = token;
        self
    }

    /// Reserves more bytes. If the pool is full, it waits long enough for stalled bodies to become evictable.
    pub async fn grow(&mut self, bytes: usize) -> Result<(), Problem> {
        self.await_server();
        let until = Instant::now() + 2 * self.pool.patience;
        // Uploads leave a little for answers, which cannot wait for room.
        while !self.try_grow(bytes, self.pool.bytes / 16) {
            if Instant::now() >= until {
                return Err(overloaded());
            }
            tokio::time::sleep(self.pool.patience / 5).await;
        }
        self.await_client();
        Ok(())
    }

    /// Notes progress. From now on it is the client's turn, and this may be evicted.
    pub fn await_client(&mut self) {
        self.await_server();
        let mut ledger = self.pool.ledger();
        ledger.tickets += 1;
        let ticket = *self.ticket.insert(ledger.tickets);
        ledger.waiting.insert(
            ticket,
            Row { bytes: self.bytes, since: Instant::now(), eviction: self.eviction.clone() },
        );
    }

    /// From now on it cannot be evicted.
    pub fn await_server(&mut self) {
        if self
            .ticket
            .take()
            .is_some_and(|ticket| self.pool.ledger().waiting.remove(&ticket).is_none())
        {
            // It was evicted, which has already taken its bytes off the total.
            self.bytes = 0;
        }
    }

    fn try_grow(&mut self, bytes: usize, spare: usize) -> bool {
        let mut ledger = self.pool.ledger();
        while ledger.total + bytes + spare > self.pool.bytes {
            let stalled = ledger
                .waiting
                .first_entry()
                .filter(|row| row.get().since.elapsed() >= self.pool.patience);
            let Some(row) = stalled.map(|row| row.remove()) else { return false };
            ledger.total -= row.bytes;
            row.eviction.cancel();
        }
        ledger.total += bytes;
        self.bytes += bytes;
        true
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.await_server();
        self.pool.ledger().total -= self.bytes;
    }
}

pub fn overloaded() -> Problem {
    Problem::new(
        Code::Overloaded,
        "the server is busy with other large requests; try again shortly",
    )
}
