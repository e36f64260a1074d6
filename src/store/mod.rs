//! The journal. A game is its creation and an append-only list of changes, all opaque text here.

mod backend;
mod expiring_flag;
mod lookup;
mod memory;
mod outbox;
mod postgres;
mod sqlite;
mod write;

use std::{
    cmp::Reverse, error::Error, fmt::Write as _, path::PathBuf, str::FromStr, time::Duration,
};

pub use lookup::{Listed, Place, QueueState, Span, Uptime};
pub use outbox::{Backlog, Settlement, WEBHOOK_LIFETIME, Webhook, WebhookId};
use prometheus_client::{
    metrics::histogram::{Histogram, exponential_buckets},
    registry::{Registry, Unit},
};
use tokio::sync::Notify;
pub use write::{Head, JournalEntry, Page, Tip, Write};

use self::{
    backend::Backend, expiring_flag::ExpiringFlag, memory::Memory, postgres::Postgres,
    sqlite::Sqlite,
};
use crate::session::{self, GameId, Hash, Millis, UserId};

/// How long a request waits for the store.
const TIMEOUT: Duration = Duration::from_secs(4);
const SECOND: Duration = Duration::from_secs(1);
/// The most changes read at once.
pub const PAGE: usize = 2000;
/// The most writes in one commit.
const BATCH: usize = 512;
/// The most games expired in one statement.
const EXPIRY_BATCH: usize = 500;

/// What `--store` names.
#[derive(Clone)]
pub enum Location {
    Memory,
    Sqlite(PathBuf),
    Postgres(String),
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (scheme, rest) = text.split_once(':').unwrap_or((text, ""));
        let path = rest.strip_prefix("//").unwrap_or(rest);
        match scheme.to_ascii_lowercase().as_str() {
            "memory" if rest.is_empty() => Ok(Self::Memory),
            "sqlite" if !path.is_empty() => Ok(Self::Sqlite(path.into())),
            "postgres" | "postgresql" => Ok(Self::Postgres(text.into())),
            _ => Err("--store takes `sqlite:PATH`, `memory` or a postgres:// URL"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Options {
    /// Without it, PostgreSQL's other replicas are heard of only by polling.
    pub listens: bool,
    /// The bytes of SQLite's disk that are kept for games in play, unless that is left to the default.
    pub disk_reserve: Option<u64>,
}

/// The store failed. After a write, whether it was committed is unknown.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

impl StoreError {
    fn of(error: impl Error) -> Self {
        let mut text = error.to_string();
        if let Some(cause) =
            error.source().map(ToString::to_string).filter(|cause| !text.contains(cause))
        {
            _ = write!(text, ": {cause}");
        }
        // PostgreSQL's later lines quote rows, which hold secrets.
        text.truncate(text.find('\n').unwrap_or(text.len()));
        Self(text)
    }

    pub fn timed_out() -> Self {
        Self("it did not answer in time".into())
    }

    fn newer_schema(found: usize, known: usize) -> Self {
        Self(format!(
            "its schema is version {found}, but this inarow knows only up to {known}; upgrade inarow"
        ))
    }
}

/// A back end, with timeouts and a memory of its recent failures.
pub struct Store {
    backend: Box<dyn Backend>,
    /// After a timeout, requests fail at once, so that they do not time out in single file.
    paused: ExpiringFlag,
    /// A probe can fit on a disk that is too full for real writes, so their failures count too.
    failing: ExpiringFlag,
    /// Anyone may ask for a probe, so one commit answers for many.
    probed: ExpiringFlag,
    webhook_stored: Notify,
}

impl Store {
    /// Opens and migrates a store.
    pub async fn open(
        location: &Location,
        Options { listens, disk_reserve }: Options,
        metrics: &mut Registry,
    ) -> Result<Self, StoreError> {
        let commit_time = Histogram::new(exponential_buckets(0.000_125, 2.0, 16));
        metrics.register_with_unit(
            "commit",
            "The time of one group commit",
            Unit::Seconds,
            commit_time.clone(),
        );
        let backend: Box<dyn Backend> = match location {
            Location::Memory => Box::new(Memory::default()),
            Location::Sqlite(path) => Box::new(Sqlite::open(path, disk_reserve, commit_time)?),
            Location::Postgres(url) => Box::new(Postgres::open(url, listens, commit_time).await?),
        };
        let [paused, failing, probed] = Default::default();
        Ok(Self { backend, paused, failing, probed, webhook_stored: Notify::new() })
    }

    pub fn is_durable(&self) -> bool {
        self.backend.is_durable()
    }

    pub fn is_shared(&self) -> bool {
        self.backend.is_shared()
    }

    pub async fn write(&self, write: Write) -> Result<bool, StoreError> {
        let is_probe = matches!(write, Write::Probe);
        let has_webhook = write.has_webhook();
        let result = self.in_time(self.backend.write(write)).await;
        if has_webhook {
            self.webhook_stored.notify_one();
        }
        if result.is_err() && !is_probe {
            self.failing.raise_for(3 * SECOND);
        }
        result
    }

    /// Fails unless the store takes writes.
    pub async fn probe(&self) -> Result<(), StoreError> {
        if self.failing.is_raised() {
            return Err(StoreError("a write has just failed".into()));
        }
        if !self.probed.is_raised() {
            self.write(Write::Probe).await?;
            self.probed.raise_for(SECOND / 2);
        }
        Ok(())
    }

    pub async fn read(&self, id: GameId, known: Option<u32>) -> Result<Option<Page>, StoreError> {
        self.in_time(self.backend.read(id, known)).await
    }

    pub async fn due(&self, now: Millis) -> Result<Vec<GameId>, StoreError> {
        self.in_time(self.backend.due(now)).await
    }

    /// Some of a user's games, newest first. `is_over` narrows them down to those that are or are not.
    pub async fn games_of(
        &self,
        user: &UserId,
        is_over: Option<bool>,
        before: Place,
        limit: usize,
    ) -> Result<Vec<Listed>, StoreError> {
        let mut games = Vec::new();
        // In this order, a game that ends between the two queries is found twice rather than never.
        for kind in
            [false, true].into_iter().filter(|&kind| is_over.is_none_or(|wanted| wanted == kind))
        {
            games.extend(self.in_time(self.backend.games_of(user, kind, before, limit)).await?);
        }
        games.sort_unstable_by_key(|game| Reverse(game.place));
        games.dedup_by_key(|game| game.id);
        games.truncate(limit);
        Ok(games)
    }

    pub async fn queue(
        &self,
        queue: Hash,
        user: &UserId,
        address: Option<Hash>,
    ) -> Result<QueueState, StoreError> {
        self.in_time(self.backend.queue(queue, user, address)).await
    }

    pub async fn uptime(&self, from: i64) -> Result<Uptime, StoreError> {
        self.in_time(self.backend.uptime(from)).await
    }

    pub fn is_nearly_full(&self) -> bool {
        self.backend.is_nearly_full()
    }

    pub async fn game_with_code(
        &self,
        code: Hash,
        now: Millis,
    ) -> Result<Option<GameId>, StoreError> {
        self.in_time(self.backend.game_with_code(code, now)).await
    }

    pub fn try_forget(&self, id: GameId) -> bool {
        self.backend.try_forget(id)
    }

    pub async fn take_webhooks(
        &self,
        now: Millis,
        until: Millis,
        limit: usize,
    ) -> Result<Vec<Webhook>, StoreError> {
        self.in_time(self.backend.take_webhooks(now, until, limit)).await
    }

    pub async fn settle_webhooks(&self, settlements: Vec<Settlement>) -> Result<(), StoreError> {
        self.in_time(self.backend.settle_webhooks(settlements)).await
    }

    pub async fn backlog(&self) -> Result<Backlog, StoreError> {
        self.in_time(self.backend.backlog()).await
    }

    /// Waits until this process has stored a webhook since the last wait.
    pub async fn webhook_stored(&self) {
        self.webhook_stored.notified().await;
    }

    pub async fn heads(&self, ids: &[GameId]) -> Result<Vec<Head>, StoreError> {
        self.in_time(self.backend.heads(ids)).await
    }

    pub async fn listen(&self, on_change: impl Fn(Head) + Sync) {
        self.backend.listen(&on_change).await;
    }

    /// Deletes every game that has no deadline or unsent webhook, and whose last change came before `cutoff`.
    pub async fn expire(&self, cutoff: Millis) -> Result<(), StoreError> {
        // The sender must be the one to give up on a webhook. One this old has no sender.
        let webhooks_from = WebhookId::first_at(session::now() - 2 * WEBHOOK_LIFETIME);
        while self.backend.expire(cutoff, webhooks_from).await? {}
        Ok(())
    }

    pub async fn flush(&self) -> Result<(), StoreError> {
        self.in_time(self.backend.flush()).await
    }

    async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, StoreError>>,
    ) -> Result<T, StoreError> {
        if self.paused.is_raised() {
            return Err(StoreError::timed_out());
        }
        let started = tokio::time::Instant::now();
        let result = tokio::time::timeout_at(started + TIMEOUT, work)
            .await
            .unwrap_or_else(|_| Err(StoreError::timed_out()));
        if let Err(error) = &result {
            tracing::error!("the store failed: {error}");
            if started.elapsed() >= SECOND {
                self.paused.raise_for(SECOND);
            }
        }
        result
    }
}
