//! The live games: a cache of the journal, or the only copy where the store keeps none.
//!
//! Each game has its own lock, so a slow request holds up only its own game. A session holds only what has
//! been committed, so a request may be dropped at any await and leave nothing half done.

mod act;
mod announcements;
mod bot;
mod cache_budget;
mod codes;
mod create;
mod deadlines;
mod effects;
mod guard;
mod heartbeat;
mod lists;
mod quick_match;
mod removal;
mod upkeep;
mod watch;
mod watchers;

use std::{sync::Arc, time::Duration};

use dashmap::DashMap;
use tokio::sync::Semaphore;

pub use self::{announcements::Announcer, lists::Place};
use self::{
    cache_budget::CacheBudget, deadlines::Purpose, guard::Slot, heartbeat::Heartbeat,
    watchers::Watchers,
};
use crate::{
    engine::{Rules, Win},
    keyed_semaphore::KeyedSemaphore,
    search_pool::{QueueFull, SearchPool},
    session::{CorruptJournal, GameId, Hash, Refusal, Session, UserId},
    store::{Store, StoreError},
};

/// How often a request tries again when another has got there first.
const MAX_RACES: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub games: usize,
    pub bytes: usize,
    pub retention: Duration,
}

pub struct Games {
    live: DashMap<GameId, Arc<Slot>, foldhash::fast::RandomState>,
    store: Store,
    pub searchers: SearchPool,
    watchers: Watchers,
    budget: CacheBudget,
    heartbeat: Heartbeat,
    /// These limit background work, so that a burst of it cannot starve requests of the store.
    endings: Semaphore,
    refreshes: Semaphore,
    matching_users: KeyedSemaphore<UserId>,
    matching_queues: KeyedSemaphore<Hash>,
    announcer: Announcer,
}

#[derive(Debug, thiserror::Error)]
pub enum GameError {
    #[error("no game has this id; check it, or start one with POST /games")]
    NotFound,
    #[error("{why}")]
    Refused { why: Refusal, version: u32 },
    #[error("the server holds as many games and moves as it may; try again later")]
    CacheFull,
    #[error("other requests keep changing this game first; try again")]
    Contended,
    #[error("you already wait for five quick matches; abort one, or let it find a player")]
    TooManyWaits,
    #[error(
        "too many quick matches were aborted or left by you, or by guests at your address; wait a few minutes"
    )]
    TooManyAborts(Duration),
    #[error("the server's disk is nearly full, so it starts no new games; try again later")]
    DiskFull,
    #[error(transparent)]
    QueueFull(#[from] QueueFull),
    #[error("the store is unavailable; try again shortly, and keep a change's Idempotency-Key")]
    Store(#[from] StoreError),
    #[error(transparent)]
    CorruptJournal(#[from] CorruptJournal),
}

impl GameError {
    pub fn refused(why: impl Into<Refusal>, by: &Session) -> Self {
        Self::Refused { why: why.into(), version: by.version() }
    }
}

impl Games {
    pub fn new(store: Store, searchers: SearchPool, limits: Limits, announcer: Announcer) -> Self {
        // Sweeps lock one shard at a time, so many small shards keep their pauses short.
        let live = DashMap::with_hasher_and_shard_amount(Default::default(), 256);
        Self {
            live,
            // SQLite commits many together. On PostgreSQL each takes one of the pool's connections.
            endings: Semaphore::new(if store.is_shared() { 3 } else { 32 }),
            refreshes: Semaphore::new(6),
            store,
            searchers,
            watchers: Watchers::default(),
            budget: CacheBudget::new(limits),
            heartbeat: Heartbeat::default(),
            matching_users: KeyedSemaphore::new(1),
            matching_queues: KeyedSemaphore::new(1),
            announcer,
        }
    }

    /// How many games are in memory.
    pub fn count(&self) -> usize {
        self.budget.games()
    }

    /// Reads a game as it stands after every change acknowledged so far, on any replica.
    pub async fn read<T>(
        &'static self,
        id: GameId,
        read: impl FnOnce(&Session) -> T,
    ) -> Result<T, GameError> {
        let mut guard = self.load(id).await?;
        guard.make_current().await?;
        guard.keep_time(Purpose::Read).await?;
        Ok(read(guard.session()?))
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Fails unless the store takes writes.
    pub async fn probe(&self) -> Result<(), GameError> {
        Ok(self.store.probe().await?)
    }

    /// Tidies the store before the process exits.
    pub async fn flush(&self) {
        if let Err(error) = self.store.flush().await {
            tracing::warn!(
                "the newest moves are still in the -wal file, so keep it with the database: {error}"
            );
        }
    }
}

/// Does work that judges a game's stones. On a large Renju board one stone can take milliseconds,
/// so there it first moves the thread's other tasks to another worker.
fn judging<T>(rules: Rules, work: impl FnOnce() -> T) -> T {
    let is_large = || rules.size().is_none_or(|size| size.area() > 400);
    if rules.win() == Win::Renju && is_large() { tokio::task::block_in_place(work) } else { work() }
}
