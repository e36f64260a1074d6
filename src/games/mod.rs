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
mod jobs;
mod matching;
mod ratings;
mod removal;
mod retention;
mod tournaments;
mod upkeep;
mod users;
mod watch;
mod watchers;

use std::{sync::Arc, time::Duration};

use dashmap::DashMap;
use tokio::sync::Semaphore;

pub use self::{
    announcements::Announcer,
    ratings::{RatedUser, leaderboard::Rung},
    tournaments::requests::Organiser,
    users::{
        erasure::Erasure,
        feed::News,
        lists::{Place, Progress},
        presence::Following,
        table::{Phrase, TableEvent},
    },
};
use self::{
    cache_budget::CacheBudget, deadlines::Purpose, guard::Slot, heartbeat::Heartbeat,
    ratings::ledger::Ledger, users::presence::Connections, watchers::Watchers,
};
use crate::{
    engine::{Rules, Win},
    keyed_semaphore::KeyedSemaphore,
    search_pool::{QueueFull, SearchPool},
    session::{CorruptJournal, GameId, Hash, Refusal, Session, TournamentId, UserId},
    store::{Store, StoreError},
    tournament::TournamentRefusal,
};

/// How often a request tries again when another has got there first.
const MAX_RACES: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub games: usize,
    pub bytes: usize,
    pub retention: Duration,
    pub rates_guests: bool,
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
    connections: Connections,
    /// One at a time: a user's requests that count something, and a link or an erasure.
    busy_users: KeyedSemaphore<UserId>,
    busy_accounts: KeyedSemaphore<UserId>,
    matching_queues: KeyedSemaphore<Hash>,
    /// One at a time for each tournament: a change, and a director's turn.
    busy_tournaments: KeyedSemaphore<TournamentId>,
    directors: KeyedSemaphore<TournamentId>,
    ledger: Ledger,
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
    #[error("you have 20 challenges open; abort one, or wait for an answer")]
    TooManyChallenges,
    #[error("a user can block up to 1,000 others; unblock someone first")]
    TooManyBlocks,
    #[error("this guest is now you; challenge another user")]
    OwnGuest,
    #[error("a seat may say one thing in three seconds; wait a moment")]
    TooTalkative,
    #[error("a banned user takes no new seat; ask the operator")]
    Banned,
    #[error(
        "this guest has signed in, so its token acts only in the seats that it held; use the sign-in"
    )]
    LinkedGuest,
    #[error("this guest is linked to another user; sign in as them, or go on without the guest")]
    AlreadyLinked,
    #[error("on this server, rated games are for signed-in users; sign in, or play unrated")]
    GuestsUnrated,
    #[error("no tournament has this id; check it, or make one with POST /tournaments")]
    NoSuchTournament,
    #[error("you organise five unfinished tournaments; cancel one, or let it end")]
    TooManyTournaments,
    #[error("the server holds as many tournaments as it may; try again later")]
    NoRoomForTournament,
    #[error(transparent)]
    Tournament(#[from] TournamentRefusal),
    #[error(transparent)]
    QueueFull(#[from] QueueFull),
    #[error("the store is unavailable; try again shortly, and keep a change's Idempotency-Key")]
    Store(#[from] StoreError),
    #[error(transparent)]
    CorruptJournal(#[from] CorruptJournal),
}

impl GameError {
    /// For work to which a deleted game or tournament is no failure.
    fn unless_not_found(self) -> Result<(), Self> {
        if let Self::NotFound | Self::NoSuchTournament = self { Ok(()) } else { Err(self) }
    }

    pub fn refused(why: impl Into<Refusal>, by: &Session) -> Self {
        Self::Refused { why: why.into(), version: by.version() }
    }
}

impl Games {
    pub fn new(
        store: Store,
        searchers: SearchPool,
        limits: Limits,
        announcer: Announcer,
    ) -> Result<Self, StoreError> {
        // Sweeps lock one shard at a time, so many small shards keep their pauses short.
        let live = DashMap::with_hasher_and_shard_amount(Default::default(), 256);
        Ok(Self {
            connections: Connections::beside(&store)?,
            live,
            endings: Semaphore::new(background_width(&store)),
            refreshes: Semaphore::new(6),
            store,
            searchers,
            watchers: Watchers::default(),
            budget: CacheBudget::new(limits),
            heartbeat: Heartbeat::default(),
            busy_users: KeyedSemaphore::new(1),
            busy_accounts: KeyedSemaphore::new(1),
            matching_queues: KeyedSemaphore::new(1),
            busy_tournaments: KeyedSemaphore::new(1),
            directors: KeyedSemaphore::new(1),
            ledger: Ledger::default(),
            announcer,
        })
    }

    fn limits(&self) -> Limits {
        self.budget.limits
    }

    fn background_width(&self) -> usize {
        background_width(&self.store)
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

    /// Likewise for several, in order, but for any that have been deleted. A shared store is asked about all in one query.
    async fn read_all<T>(
        &'static self,
        ids: Vec<GameId>,
        read: impl Fn(&Session) -> T,
    ) -> Result<Vec<(GameId, T)>, GameError> {
        let (mut bookmarks, mut pages) = (Vec::new(), Vec::new());
        if self.store.is_shared() && !ids.is_empty() {
            for &id in &ids {
                bookmarks.push(self.lock(id).await.bookmark());
            }
            pages = self.store.read_all(&bookmarks).await?;
        }
        let (mut ahead, mut games) = (bookmarks.into_iter().zip(pages), Vec::new());
        for id in ids {
            let reading = async {
                let Some((bookmark, page)) = ahead.next() else {
                    return self.read(id, &read).await;
                };
                let mut guard = self.lock(id).await;
                guard.catch_up_from(bookmark, page).await?;
                guard.keep_time(Purpose::Read).await?;
                Ok(read(guard.session()?))
            };
            match reading.await {
                Ok(seen) => games.push((id, seen)),
                Err(error) => error.unless_not_found()?,
            }
        }
        Ok(games)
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

/// How many commits background work may have under way. SQLite makes many at once, but on PostgreSQL each takes a connection.
fn background_width(store: &Store) -> usize {
    if store.is_shared() { 3 } else { 32 }
}
