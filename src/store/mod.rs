//! The journal. A game is its origin and an append-only list of changes, both opaque text here.

mod id;
mod lapsing;
mod postgres;
mod sqlite;

use std::{error::Error, fmt::Write as _, path::PathBuf, str::FromStr, time::Duration};

pub use id::GameId;
use prometheus_client::{
    metrics::histogram::{Histogram, exponential_buckets},
    registry::{Registry, Unit},
};

use self::{lapsing::Lapsing, postgres::Postgres, sqlite::Sqlite};
use crate::session::Millis;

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

    fn timed_out() -> Self {
        Self("it did not answer in time".into())
    }

    fn newer_schema(found: usize, known: usize) -> Self {
        Self(format!(
            "its schema is version {found}, but this inarow knows only up to {known}; upgrade inarow"
        ))
    }
}

/// A game's origin, or one change to it.
pub struct Entry {
    pub id: GameId,
    pub text: String,
    pub at: Millis,
    /// When the game's clock should next be looked at. [`Store::due`] finds it then.
    pub alarm: Option<Millis>,
}

/// The end of a journal. The time tells it from another as long, after a restore or a failover.
#[derive(Clone, Copy)]
pub struct Tip {
    pub changes: u32,
    pub changed_at: Millis,
}

/// The writes that name a tip, or a number of changes, succeed only if the game stands there.
pub enum Write {
    Create(Entry),
    Append(Entry, Tip),
    Delete(GameId, u32),
    Alarm(GameId, u32, Option<Millis>),
    /// Proves that the store takes writes.
    Probe,
}

/// How many changes a game has, unless it is gone.
#[derive(Clone, Copy)]
pub struct Head {
    pub id: GameId,
    pub changes: Option<u32>,
}

/// Part of a game's journal.
pub struct Page {
    /// Present when the page was asked for from the beginning.
    pub origin: Option<String>,
    /// Up to [`PAGE`] changes, in order.
    pub changes: Vec<String>,
}

pub struct Store {
    backend: Backend,
    /// After a timeout, requests fail at once, so that they do not time out in single file.
    paused: Lapsing,
    /// A probe can fit on a disk that is too full for real writes, so their failures count too.
    failing: Lapsing,
    /// Anyone may ask for a probe, so one commit answers for many.
    probed: Lapsing,
}

enum Backend {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

impl Store {
    /// Opens and migrates a store. Games in memory need none.
    pub async fn open(
        location: &Location,
        metrics: &mut Registry,
    ) -> Result<Option<Self>, StoreError> {
        let commit_time = Histogram::new(exponential_buckets(0.000_125, 2.0, 16));
        metrics.register_with_unit(
            "commit",
            "The time of one group commit",
            Unit::Seconds,
            commit_time.clone(),
        );
        let backend = match location {
            Location::Memory => return Ok(None),
            Location::Sqlite(path) => Backend::Sqlite(Sqlite::open(path, commit_time)?),
            Location::Postgres(url) => Backend::Postgres(Postgres::open(url, commit_time).await?),
        };
        Ok(Some(Self {
            backend,
            paused: Lapsing::default(),
            failing: Lapsing::default(),
            probed: Lapsing::default(),
        }))
    }

    /// Whether other processes may change games behind this one's back.
    pub fn is_shared(&self) -> bool {
        matches!(self.backend, Backend::Postgres(_))
    }

    /// Commits a write, or answers false if the game has moved on or is gone.
    pub async fn write(&self, write: Write) -> Result<bool, StoreError> {
        let is_probe = matches!(write, Write::Probe);
        let result = match &self.backend {
            Backend::Sqlite(sqlite) => self.in_time(sqlite.write(write)).await,
            Backend::Postgres(postgres) => self.in_time(Box::pin(postgres.write(write))).await,
        };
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

    /// The changes after the first `known`, or with no number the journal from its beginning.
    pub async fn read(&self, id: GameId, known: Option<u32>) -> Result<Option<Page>, StoreError> {
        match &self.backend {
            Backend::Sqlite(sqlite) => self.in_time(sqlite.read(id, known)).await,
            Backend::Postgres(postgres) => self.in_time(Box::pin(postgres.read(id, known))).await,
        }
    }

    /// Some of the games whose alarms have come by `now`.
    pub async fn due(&self, now: Millis) -> Result<Vec<GameId>, StoreError> {
        match &self.backend {
            Backend::Sqlite(sqlite) => self.in_time(sqlite.due(now)).await,
            Backend::Postgres(postgres) => self.in_time(postgres.due(now)).await,
        }
    }

    /// Where these games stand, if others may have changed them.
    pub async fn heads(&self, ids: &[GameId]) -> Result<Vec<Head>, StoreError> {
        match &self.backend {
            Backend::Sqlite(_) => Ok(Vec::new()),
            Backend::Postgres(postgres) => self.in_time(postgres.heads(ids)).await,
        }
    }

    /// Passes on most of the changes that replicas make, for as long as there can be any.
    pub async fn listen(&self, on_hint: impl Fn(Head)) {
        if let Backend::Postgres(postgres) = &self.backend {
            postgres.listen(on_hint).await;
        }
    }

    /// Deletes every game whose last change came before `cutoff`.
    pub async fn expire(&self, cutoff: Millis) -> Result<(), StoreError> {
        loop {
            let examined = match &self.backend {
                Backend::Sqlite(sqlite) => sqlite.expire(cutoff).await?,
                Backend::Postgres(postgres) => postgres.expire(cutoff).await?,
            };
            if examined < EXPIRY_BATCH {
                return Ok(());
            }
        }
    }

    /// Leaves an SQLite store as one file, with nothing in its write-ahead log.
    pub async fn flush(&self) -> Result<(), StoreError> {
        match &self.backend {
            Backend::Sqlite(sqlite) => self.in_time(sqlite.checkpoint()).await,
            Backend::Postgres(_) => Ok(()),
        }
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
