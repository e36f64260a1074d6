//! The PostgreSQL store, which any number of replicas share.
//!
//! Statements are unnamed and keep no state past a transaction, so they also work through a transaction pooler.

mod appender;
mod commit;
mod connect;
mod conninfo;
mod migrate;
mod notifications;
mod outbox;
mod passfile;
mod queries;
mod servers;
mod tls;
mod verifier;

use std::time::Duration;

use async_trait::async_trait;
use prometheus_client::metrics::histogram::Histogram;
use tokio_postgres::types::Type;

use self::{appender::Appender, connect::Database, notifications::Notifier};
use super::{
    Backend, Backlog, Head, Listed, Page, Place, QueueState, Settlement, StoreError, Uptime,
    Webhook, WebhookId, Write,
};
use crate::session::{GameId, Hash, Millis, UserId};

pub struct Postgres {
    database: Database,
    appender: Appender,
    notifier: Notifier,
    listens: bool,
}

impl Postgres {
    pub async fn open(
        url: &str,
        listens: bool,
        commit_time: Histogram,
    ) -> Result<Self, StoreError> {
        let database = Database::new(url)?;
        migrate::migrate(&database).await?;
        Ok(Self {
            appender: Appender::start(database.clone(), commit_time),
            notifier: Notifier::start(database.clone()),
            database,
            listens,
        })
    }

    async fn commit(&self, write: Write) -> Result<bool, StoreError> {
        let rows = match write {
            Write::Commit(mut entries) if matches!(&entries[..], [only] if Appender::takes(only)) =>
            {
                return self.appender.append(entries.remove(0)).await;
            }
            Write::Commit(entries) => return commit::commit(&self.database, &entries).await,
            Write::Delete(id, seq) => {
                let sql = "DELETE FROM inarow_games WHERE id = $1 AND changes = coalesce($2, changes) RETURNING true";
                self.database
                    .query(
                        sql,
                        &[
                            (&id.0.as_slice(), Type::BYTEA),
                            (&seq.map(u32::cast_signed), Type::INT4),
                        ],
                    )
                    .await
            }
            Write::Reschedule(id, seq, alarm) => {
                let sql = "UPDATE inarow_games SET alarm = $3 WHERE id = $1 AND changes = $2 RETURNING true";
                let params = [
                    (&id.0.as_slice() as _, Type::BYTEA),
                    (&(seq as i32) as _, Type::INT4),
                    (&alarm as _, Type::INT8),
                ];
                self.database.query(sql, &params).await
            }
            Write::Beat(span, previous) => {
                // It asks for the locks that a move needs, so that it fails when moves do.
                let sql = "WITH games AS (DELETE FROM inarow_games WHERE false), changes AS (DELETE FROM inarow_changes WHERE false),
                               seats AS (DELETE FROM inarow_seats WHERE false), webhooks AS (DELETE FROM inarow_webhooks WHERE false)
                           INSERT INTO inarow_uptime AS span VALUES ($1, $2, $3)
                           ON CONFLICT (number) DO UPDATE SET last_beat = $3 WHERE span.last_beat = $4 RETURNING true";
                let params = [
                    (&span.number as _, Type::INT8),
                    (&span.first_beat as _, Type::INT8),
                    (&span.last_beat as _, Type::INT8),
                    (&previous as _, Type::INT8),
                ];
                self.database.query(sql, &params).await
            }
            Write::Probe => {
                self.database
                    .query("UPDATE inarow_schema SET version = version RETURNING true", &[])
                    .await
            }
        };
        Ok(rows?.len() == 1)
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
        let heads = match &write {
            Write::Commit(entries) => Vec::from_iter(entries.iter().filter_map(|entry| {
                Some(Head { topic: entry.id.topic(), changes: Some(entry.after?.changes + 1) })
            })),
            &Write::Delete(id, _) => vec![Head { topic: id.topic(), changes: None }],
            Write::Reschedule(..) | Write::Beat(..) | Write::Probe => Vec::new(),
        };
        let is_written = self.commit(write).await?;
        if is_written {
            heads.into_iter().for_each(|head| self.notifier.send(head));
        }
        Ok(is_written)
    }

    async fn read(&self, id: GameId, known: Option<u32>) -> Result<Option<Page>, StoreError> {
        queries::read(&self.database, id, known).await
    }

    async fn due(&self, now: Millis) -> Result<Vec<GameId>, StoreError> {
        queries::due(&self.database, now).await
    }

    async fn games_of(
        &self,
        user: &UserId,
        is_over: bool,
        before: Place,
        limit: usize,
    ) -> Result<Vec<Listed>, StoreError> {
        queries::games_of(&self.database, user, is_over, before, limit).await
    }

    async fn queue(
        &self,
        queue: Hash,
        user: &UserId,
        address: Option<Hash>,
    ) -> Result<QueueState, StoreError> {
        queries::queue(&self.database, queue, user, address).await
    }

    async fn uptime(&self, from: i64) -> Result<Uptime, StoreError> {
        queries::uptime(&self.database, from).await
    }

    async fn game_with_code(&self, code: Hash, now: Millis) -> Result<Option<GameId>, StoreError> {
        queries::game_with_code(&self.database, code, now).await
    }

    async fn heads(&self, ids: &[GameId]) -> Result<Vec<Head>, StoreError> {
        queries::heads(&self.database, ids).await
    }

    async fn listen(&self, on_change: &(dyn Fn(Head) + Sync)) {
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

    async fn take_webhooks(
        &self,
        now: Millis,
        until: Millis,
        limit: usize,
    ) -> Result<Vec<Webhook>, StoreError> {
        outbox::take(&self.database, now, until, limit).await
    }

    async fn settle_webhooks(&self, settlements: Vec<Settlement>) -> Result<(), StoreError> {
        outbox::settle(&self.database, &settlements).await
    }

    async fn backlog(&self) -> Result<Backlog, StoreError> {
        outbox::backlog(&self.database).await
    }

    async fn expire(&self, cutoff: Millis, webhooks_from: WebhookId) -> Result<bool, StoreError> {
        let expiry = tokio::time::timeout(
            Duration::from_mins(5),
            queries::expire(&self.database, cutoff, webhooks_from),
        );
        expiry.await.map_err(|_| StoreError::timed_out())?
    }
}
