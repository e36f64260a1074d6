//! The SQL that shares webhooks out among replicas. It skips locked rows, and so never deadlocks with a delete.

use tokio_postgres::{Row, types::Type};

use super::connect::Database;
use crate::{
    session::Millis,
    store::{Backlog, Settlement, StoreError, Webhook, WebhookId},
};

fn webhook_id(row: &Row) -> Option<WebhookId> {
    row.get::<_, Option<&[u8]>>(0)?.try_into().ok().map(WebhookId)
}

pub async fn take(
    database: &Database,
    now: Millis,
    until: Millis,
    limit: usize,
) -> Result<Vec<Webhook>, StoreError> {
    let sql = "UPDATE inarow_webhooks SET due_at = $2, attempts = attempts + 1 WHERE id = ANY(ARRAY(
                   SELECT id FROM inarow_webhooks WHERE due_at <= $1 ORDER BY due_at LIMIT $3 FOR UPDATE SKIP LOCKED))
               RETURNING id, body, attempts";
    let rows = database
        .query(sql, &[(&now, Type::INT8), (&until, Type::INT8), (&(limit as i32), Type::INT4)])
        .await?;
    let webhook = |row: &Row| {
        Some(Webhook {
            id: webhook_id(row)?,
            body: row.get(1),
            attempts: row.get::<_, i32>(2).cast_unsigned(),
        })
    };
    Ok(rows.iter().filter_map(webhook).collect())
}

pub async fn settle(database: &Database, settlements: &[Settlement]) -> Result<(), StoreError> {
    let sql = "WITH settled AS MATERIALIZED (
                   SELECT id, next FROM unnest($1, $2) AS given (id, next) JOIN inarow_webhooks USING (id)
                   FOR UPDATE OF inarow_webhooks SKIP LOCKED
               ), done AS (
                   DELETE FROM inarow_webhooks WHERE id = ANY(ARRAY(SELECT id FROM settled WHERE next IS NULL))
               )
               UPDATE inarow_webhooks AS webhook SET due_at = next FROM settled
               WHERE webhook.id = settled.id AND next IS NOT NULL";
    let (ids, times): (Vec<_>, Vec<_>) =
        settlements.iter().map(|(id, at)| (id.0.as_slice(), *at)).unzip();
    database.query(sql, &[(&ids, Type::BYTEA_ARRAY), (&times, Type::INT8_ARRAY)]).await.map(drop)
}

pub async fn backlog(database: &Database) -> Result<Backlog, StoreError> {
    let sql = "SELECT (SELECT id FROM inarow_webhooks ORDER BY id LIMIT 1), count(*) FROM inarow_webhooks";
    let rows = database.query(sql, &[]).await?;
    Ok(Backlog { oldest: webhook_id(&rows[0]), count: rows[0].get(1) })
}
