//! The PostgreSQL store, which any number of replicas share.
//!
//! Statements are unnamed and stand alone, so they also work through a transaction pooler.

mod appender;
mod connect;
mod migrate;
mod tls;

use std::time::Duration;

use prometheus_client::metrics::histogram::Histogram;
use tokio_postgres::types::Type;

use self::{appender::Appender, connect::Database};
use super::{EXPIRY_BATCH, GameId, PAGE, Page, StoreError, Write};
use crate::session::Millis;

pub struct Postgres {
    database: Database,
    appender: Appender,
}

impl Postgres {
    pub async fn open(url: &str, commit_time: Histogram) -> Result<Self, StoreError> {
        let database = Database::new(url)?;
        migrate::migrate(&database).await?;
        Ok(Self { appender: Appender::start(database.clone(), commit_time), database })
    }

    pub async fn write(&self, write: Write) -> Result<bool, StoreError> {
        let rows = match write {
            Write::Append(entry, seq) => return self.appender.append(entry, seq).await,
            Write::Create(entry) => {
                let sql = "INSERT INTO inarow_games (id, origin, changed_at) VALUES ($1, $2, $3) RETURNING true";
                let params = [
                    (&entry.id.0.as_slice() as _, Type::BYTEA),
                    (&entry.text as _, Type::TEXT),
                    (&entry.at as _, Type::INT8),
                ];
                self.database.query(sql, &params).await
            }
            Write::Delete(id, seq) => {
                let sql = "DELETE FROM inarow_games WHERE id = $1 AND changes = $2 RETURNING true";
                self.database
                    .query(sql, &[(&id.0.as_slice(), Type::BYTEA), (&(seq as i32), Type::INT4)])
                    .await
            }
            Write::Probe => {
                self.database
                    .query("UPDATE inarow_schema SET version = version RETURNING true", &[])
                    .await
            }
        };
        Ok(rows?.len() == 1)
    }

    pub async fn read(&self, id: GameId, known: Option<u32>) -> Result<Option<Page>, StoreError> {
        // A restore can leave fewer changes than the caller knows. That reads as no game, so it starts afresh.
        let sql = "SELECT CASE WHEN $2 IS NULL THEN origin END, ARRAY(
                       SELECT body FROM inarow_changes
                       WHERE game = $1 AND seq >= coalesce($2, 0) AND seq < coalesce($2, 0) + $3 ORDER BY seq)
                   FROM inarow_games WHERE id = $1 AND changes >= coalesce($2, 0)";
        let known = known.map(|known| known as i32);
        let rows = self
            .database
            .query(
                sql,
                &[
                    (&id.0.as_slice(), Type::BYTEA),
                    (&known, Type::INT4),
                    (&(PAGE as i32), Type::INT4),
                ],
            )
            .await?;
        Ok(rows.first().map(|row| Page { origin: row.get(0), changes: row.get(1) }))
    }

    pub async fn expire(&self, cutoff: Millis) -> Result<usize, StoreError> {
        let sql = "DELETE FROM inarow_games WHERE id = ANY(ARRAY(
                       SELECT id FROM inarow_games WHERE changed_at < $1 LIMIT $2 FOR UPDATE SKIP LOCKED))
                   RETURNING true";
        let params = [(&cutoff as _, Type::INT8), (&(EXPIRY_BATCH as i32) as _, Type::INT4)];
        let rows =
            tokio::time::timeout(Duration::from_mins(5), self.database.query(sql, &params)).await;
        Ok(rows.map_err(|_| StoreError::timed_out())??.len())
    }
}
