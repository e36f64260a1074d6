//! The PostgreSQL store, which any number of replicas share.
//!
//! Unless statements may be prepared, nothing outlasts a transaction, so that it also works through a transaction pooler.

mod appender;
mod commit;
mod connect;
mod journal;
mod libpq;
mod migrate;
mod notifications;
mod query;
mod statements;

use std::time::Duration;

use async_trait::async_trait;
use prometheus_client::metrics::histogram::Histogram;

use self::{appender::Appender, connect::Database, notifications::Notifier};
use super::{
    Backend, Bookmark, JobId, Notice, Options, Page, Statement, StoreError, Value, Write, sql,
};
use crate::session::{GameId, Millis};

pub struct Postgres {
    database: Database,
    appender: Appender,
    notifier: Notifier,
    listens: bool,
}

impl Postgres {
    pub async fn open(
        url: &str,
        Options { listens, prepares, .. }: Options,
        commit_time: Histogram,
    ) -> Result<Self, StoreError> {
        let database = Database::new(url, prepares)?;
        migrate::migrate(&database).await?;
        Ok(Self {
            appender: Appender::start(database.clone(), commit_time),
            notifier: Notifier::start(database.clone()),
            database,
            listens,
        })
    }

    async fn commit(&self, write: Write) -> Result<bool, StoreError> {
        let statement = match write {
            // A change with no statements touches only its game's rows, and so can be batched with others.
            Write::Commit(mut commit) => {
                return match (&commit.entries[..], &commit.statements[..]) {
                    ([only], []) if only.after.is_some() => {
                        self.appender.append(commit.entries.remove(0)).await
                    }
                    _ => commit::commit(&self.database, commit).await,
                };
            }
            Write::Delete(id, changes) => sql!(
                "DELETE FROM inarow_games WHERE id = $1 AND changes = coalesce($2, changes) RETURNING true",
                id,
                changes.map(i64::from)
            ),
            Write::Reschedule(id, changes, at) => sql!(
                "UPDATE inarow_games SET alarm = $3 WHERE id = $1 AND changes = $2 RETURNING true",
                id,
                i64::from(changes),
                at
            ),
            Write::Probe => sql!("UPDATE inarow_schema SET version = version RETURNING true"),
        };
        Ok(self.query(statement).await?.len() == 1)
    }
}

#[async_trait]
impl Backend for Postgres {
    fn is_durable(&self) -> bool {
        true
    }

    fn is_shared(&self) -> bool {
        true
    }

    async fn write(&self, write: Write) -> Result<bool, StoreError> {
        let notices = match &write {
            Write::Commit(commit) => Vec::from_iter(commit.entries.iter().filter_map(|entry| {
                Some(Notice::of_game(entry.id, Some(entry.after?.changes + 1)))
            })),
            &Write::Delete(id, _) => vec![Notice::of_game(id, None)],
            Write::Reschedule(..) | Write::Probe => Vec::new(),
        };
        let is_written = self.commit(write).await?;
        if is_written {
            notices.into_iter().for_each(|notice| self.notifier.send(notice));
        }
        Ok(is_written)
    }

    async fn read(
        &self,
        bookmarks: Vec<Bookmark>,
        most: usize,
    ) -> Result<Vec<Option<Page>>, StoreError> {
        journal::read(&self.database, &bookmarks, most).await
    }

    fn rewrite(&self, id: GameId, seq: usize, text: String) -> Statement {
        sql!("UPDATE inarow_changes SET body = $3 WHERE game = $1 AND seq = $2", id, seq, text)
    }

    async fn query(&self, statement: Statement) -> Result<Vec<Vec<Value>>, StoreError> {
        statements::query(&self.database, statement).await
    }

    async fn poll(&self, ids: &[GameId]) -> Result<Vec<Notice>, StoreError> {
        journal::poll(&self.database, ids).await
    }

    async fn listen(&self, on_change: &(dyn Fn(Notice) + Sync)) {
        if !self.listens {
            return;
        }
        loop {
            if let Err(error) = notifications::listen(&self.database, &on_change).await {
                tracing::warn!("not hearing from other replicas, so polling for now: {error}");
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    async fn expire(&self, cutoff: Millis, jobs_from: JobId) -> Result<bool, StoreError> {
        let expiry = tokio::time::timeout(
            Duration::from_mins(5),
            journal::expire(&self.database, cutoff, jobs_from),
        );
        expiry.await.map_err(|_| StoreError::timed_out())?
    }
}
