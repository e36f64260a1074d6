//! Work that is committed with a change, and done afterwards on any replica.
//!
//! A job is leased before it is done, and removed only afterwards. So replicas share the work, and
//! one that is killed in between loses nothing. Locked rows are skipped, so nothing here deadlocks
//! with the deletion of a game.

use tokio::sync::watch;

use super::{Commit, Statement, Store, StoreError, sql};
use crate::session::{self, GameId, Millis};

/// The stored name of a kind of job. Each kind has one consumer, which declares it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct JobKind(pub &'static str);

/// The time at which a job was made and then random bits, so that the oldest comes first.
#[derive(Clone, Copy)]
pub struct JobId(pub [u8; 16]);

impl JobId {
    const RANDOM_BITS: u32 = 80;

    /// Comes before the id of every job made at this time or later.
    pub(super) fn first_at(at: Millis) -> Self {
        Self(((at.max(0) as u128) << Self::RANDOM_BITS).to_be_bytes())
    }

    pub fn created_at(self) -> Millis {
        (u128::from_be_bytes(self.0) >> Self::RANDOM_BITS) as Millis
    }

    pub fn finish(self) -> Statement {
        sql!(
            "DELETE FROM inarow_jobs WHERE id = (SELECT id FROM inarow_jobs WHERE id = $1 FOR UPDATE SKIP LOCKED)",
            self.0
        )
    }

    pub fn retry_at(self, at: Millis) -> Statement {
        sql!(
            "UPDATE inarow_jobs SET due_at = $2 WHERE id = (SELECT id FROM inarow_jobs WHERE id = $1 FOR UPDATE SKIP LOCKED)",
            self.0,
            at
        )
    }
}

pub struct Job {
    pub id: JobId,
    pub game: Option<GameId>,
    pub body: String,
    /// How often it has been taken, this time included.
    pub attempts: usize,
}

impl Job {
    /// How long a pending job keeps its game from expiring.
    pub(super) const KEEPS_ITS_GAME: Millis = 6 * 24 * 60 * 60 * 1000;
}

impl Commit {
    /// A job that names a game is deleted with it.
    pub fn add_job(
        &mut self,
        kind: JobKind,
        game: Option<GameId>,
        due_at: Millis,
        body: String,
    ) -> JobId {
        let random = rand::random::<u128>() >> (128 - JobId::RANDOM_BITS);
        let id = (u128::from_be_bytes(JobId::first_at(session::now()).0) | random).to_be_bytes();
        self.statements.push(sql!(
            "INSERT INTO inarow_jobs (id, kind, game, due_at, body) VALUES ($1, $2, $3, $4, $5)",
            id,
            kind.0,
            game,
            due_at,
            body
        ));
        self.has_jobs = true;
        JobId(id)
    }
}

impl Store {
    /// Some jobs that are due. Nobody takes them again during the `lease`.
    pub async fn take_jobs(
        &self,
        kind: JobKind,
        lease: Millis,
        limit: usize,
    ) -> Result<Vec<Job>, StoreError> {
        let now = session::now();
        // An update takes SQLite's write lock even when it finds nothing, and an idle server should not.
        let any = sql!(
            "SELECT due_at FROM inarow_jobs WHERE kind = $1 AND due_at <= $2 LIMIT 1",
            kind.0,
            now
        );
        if self.query::<(Millis,)>(any).await?.is_empty() {
            return Ok(Vec::new());
        }
        let take = sql!(
            "WITH due AS MATERIALIZED (
                 SELECT id FROM inarow_jobs WHERE kind = $1 AND due_at <= $2 ORDER BY due_at LIMIT $3 FOR UPDATE SKIP LOCKED)
             UPDATE inarow_jobs SET due_at = $4, attempts = attempts + 1 WHERE id IN (SELECT id FROM due)
             RETURNING id, game, body, attempts",
            kind.0, now, limit, now + lease
        );
        let job = |(id, game, body, attempts)| Job { id: JobId(id), game, body, attempts };
        Ok(self.query(take).await?.into_iter().map(job).collect())
    }

    /// How many jobs are not done, and the oldest of them.
    pub async fn backlog(&self, kind: JobKind) -> Result<(i64, Option<JobId>), StoreError> {
        let backlog = sql!(
            "SELECT count(*), (SELECT id FROM inarow_jobs WHERE kind = $1 ORDER BY id LIMIT 1) FROM inarow_jobs WHERE kind = $1",
            kind.0
        );
        let (count, oldest): (_, Option<_>) = self.query_one(backlog).await?;
        Ok((count, oldest.map(JobId)))
    }

    /// Gives up on all but the newest jobs, and says which.
    pub async fn trim_jobs(&self, kind: JobKind, kept: usize) -> Result<Vec<JobId>, StoreError> {
        let trim = sql!(
            "DELETE FROM inarow_jobs WHERE kind = $1
                 AND id <= (SELECT id FROM inarow_jobs WHERE kind = $1 ORDER BY id DESC LIMIT 1 OFFSET $2) RETURNING id",
            kind.0, kept
        );
        Ok(self.query(trim).await?.into_iter().map(|(id,)| JobId(id)).collect())
    }

    /// Changes when this process has stored a job.
    pub fn watch_jobs(&self) -> watch::Receiver<()> {
        self.job_added.subscribe()
    }
}
