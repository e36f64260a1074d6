//! Keeps each game's journal, as opaque text, and runs the SQL of the features' own tables.

mod backend;
mod commit;
mod expiring_flag;
mod jobs;
mod memory;
mod postgres;
mod schema;
mod signals;
mod sql;
mod sqlite;
mod topic;

use std::{error::Error, fmt::Write as _, path::PathBuf, str::FromStr, time::Duration};

pub use commit::{Bookmark, Commit, JournalEntry, Page, Rewrite, Tip, Write};
use futures_util::FutureExt;
pub use jobs::{Job, JobId, JobKind};
use prometheus_client::{
    metrics::histogram::{Histogram, exponential_buckets},
    registry::{Registry, Unit},
};
pub use signals::{Signal, Signals};
pub(crate) use sql::{Row, Statement, sql};
use tokio::sync::watch;
pub use topic::{Notice, Topic};

use self::{
    backend::Backend, expiring_flag::ExpiringFlag, memory::InMemory, postgres::Postgres,
    sql::Value, sqlite::Sqlite,
};
use crate::session::{self, GameId, Millis};

/// How long a request waits for the store.
const TIMEOUT: Duration = Duration::from_secs(4);
const SECOND: Duration = Duration::from_secs(1);
/// The most changes read at once from one journal, and from each of several.
const PAGE: usize = 2000;
const SHORT_PAGE: usize = 250;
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
    /// Whether PostgreSQL keeps each statement's plan, which a transaction pooler does not allow.
    pub prepares: bool,
    /// The bytes of SQLite's disk that are kept for games in play, unless that is left to the default.
    pub disk_reserve: Option<u64>,
    /// The memory for SQLite's pages.
    pub cache_bytes: usize,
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
    /// After a timeout, requests fail at once, rather than each waiting for a timeout of its own.
    paused: ExpiringFlag,
    /// A probe can fit on a disk that is too full for real writes, so their failures count too.
    failing: ExpiringFlag,
    /// Anyone may ask for a probe, so many requests share one probe's result.
    probed: ExpiringFlag,
    job_added: watch::Sender<()>,
    followers: signals::Followers,
}

impl Store {
    /// Opens and migrates a store.
    pub async fn open(
        location: &Location,
        options: Options,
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
            Location::Memory => Box::new(InMemory::new()?),
            Location::Sqlite(path) => Box::new(Sqlite::open(path, options, commit_time)?),
            Location::Postgres(url) => Box::new(Postgres::open(url, options, commit_time).await?),
        };
        Ok(Self::of(backend))
    }

    pub fn in_memory() -> Result<Self, StoreError> {
        Ok(Self::of(Box::new(InMemory::new()?)))
    }

    fn of(backend: Box<dyn Backend>) -> Self {
        let ([paused, failing, probed], job_added, followers) = Default::default();
        Self { backend, paused, failing, probed, job_added, followers }
    }

    pub fn is_durable(&self) -> bool {
        self.backend.is_durable()
    }

    pub fn is_shared(&self) -> bool {
        self.backend.is_shared()
    }

    pub async fn write(&self, mut write: Write) -> Result<bool, StoreError> {
        let is_probe = matches!(write, Write::Probe);
        let (mut has_jobs, mut signals) = (false, Vec::new());
        if let Write::Commit(commit) = &mut write {
            (has_jobs, signals) = (commit.has_jobs, std::mem::take(&mut commit.signals));
            commit.statements.extend(signals.iter().filter(|_| self.is_shared()).map(signals::row));
            commit.statements.extend(commit.rewrites.drain(..).map(|Rewrite { id, seq, text }| {
                match seq {
                    Some(seq) => self.backend.rewrite(id, seq, text),
                    None => sql!("UPDATE inarow_games SET origin = $2 WHERE id = $1", id, text),
                }
            }));
        }
        let result = self.in_time(self.backend.write(write)).await;
        // A write that timed out may have been made, and a signal too many does no harm.
        if !matches!(result, Ok(false)) {
            self.send(signals);
        }
        if has_jobs {
            self.job_added.send_replace(());
        }
        if result.is_err() && !is_probe {
            self.failing.raise_for(3 * SECOND);
        }
        result
    }

    /// False means that nothing was written: a game had moved on, or a required statement changed no row.
    pub async fn commit(&self, commit: Commit) -> Result<bool, StoreError> {
        // With no journal to append to, a plain move leaves nothing to do.
        if !self.is_durable() && commit.statements.is_empty() && commit.signals.is_empty() {
            return Ok(true);
        }
        Box::pin(self.write(Write::Commit(commit))).await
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

    pub async fn read(&self, bookmark: Bookmark) -> Result<Option<Page>, StoreError> {
        Ok(self.in_time(self.backend.read(vec![bookmark], PAGE)).await?.pop().flatten())
    }

    /// A shorter page of each of several journals, in one query.
    pub async fn read_all(&self, bookmarks: &[Bookmark]) -> Result<Vec<Option<Page>>, StoreError> {
        self.in_time(self.backend.read(bookmarks.into(), SHORT_PAGE)).await
    }

    /// Runs one statement as a transaction of its own.
    pub async fn query<T: Row>(&self, statement: Statement) -> Result<Vec<T>, StoreError> {
        let rows = self.in_time(self.backend.query(statement)).await?.into_iter().map(T::read);
        rows.collect::<Option<_>>()
            .ok_or_else(|| StoreError("a row has other columns than expected".into()))
    }

    /// For a statement that always gives one row.
    pub async fn query_one<T: Row>(&self, statement: Statement) -> Result<T, StoreError> {
        self.query(statement).await?.pop().ok_or_else(|| StoreError("a row is missing".into()))
    }

    pub fn is_nearly_full(&self) -> bool {
        self.backend.is_nearly_full()
    }

    pub fn try_forget(&self, id: GameId) -> bool {
        self.backend.try_forget(id)
    }

    pub async fn poll(&self, ids: &[GameId]) -> Result<Vec<Notice>, StoreError> {
        self.in_time(self.backend.poll(ids)).await
    }

    pub async fn listen(&self, on_change: impl Fn(Notice) + Sync) {
        self.backend.listen(&on_change).await;
    }

    /// Deletes every game that has no deadline or recent job, and whose last change came before `cutoff`.
    pub async fn expire(&self, cutoff: Millis) -> Result<(), StoreError> {
        let jobs_from = JobId::first_at(session::now() - Job::KEEPS_ITS_GAME);
        while self.backend.expire(cutoff, jobs_from).await? {}
        Ok(())
    }

    /// A failure is not logged as the store's: a backup that is reading is enough to cause one.
    pub async fn flush(&self) -> Result<(), StoreError> {
        with_timeout(self.backend.flush()).await
    }

    async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, StoreError>>,
    ) -> Result<T, StoreError> {
        if self.paused.is_raised() {
            return Err(StoreError::timed_out());
        }
        let started = tokio::time::Instant::now();
        let result = with_timeout(work).await;
        if let Err(error) = &result {
            tracing::error!("the store failed: {error}");
            if started.elapsed() >= SECOND {
                self.paused.raise_for(SECOND);
            }
        }
        result
    }
}

fn with_timeout<T>(
    work: impl Future<Output = Result<T, StoreError>>,
) -> impl Future<Output = Result<T, StoreError>> {
    tokio::time::timeout(TIMEOUT, work).map(|result| result.map_err(|_| StoreError::timed_out())?)
}
