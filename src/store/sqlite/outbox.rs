//! The SQL that hands out webhooks.

use rusqlite::{Connection, Result, params};

use crate::{
    session::Millis,
    store::{Backlog, Settlement, Webhook, WebhookId},
};

pub fn take(
    connection: &Connection,
    now: Millis,
    until: Millis,
    limit: usize,
) -> Result<Vec<Webhook>> {
    // An update takes the write lock even when it finds nothing, and an idle server should not.
    if !connection.prepare_cached("SELECT 1 FROM webhooks WHERE due_at <= ?1")?.exists([now])? {
        return Ok(Vec::new());
    }
    connection
        .prepare_cached(
            "UPDATE webhooks SET due_at = ?2, attempts = attempts + 1
             WHERE rowid IN (SELECT rowid FROM webhooks WHERE due_at <= ?1 ORDER BY due_at LIMIT ?3)
             RETURNING id, body, attempts",
        )?
        .query_map(params![now, until, limit as u32], |row| {
            let (id, body, attempts) = row.try_into()?;
            Ok(Webhook { id: WebhookId(id), body, attempts })
        })?
        .collect()
}

pub fn settle(connection: &mut Connection, settlements: &[Settlement]) -> Result<()> {
    let transaction = connection.transaction()?;
    for (id, due_at) in settlements {
        match due_at {
            Some(at) => transaction
                .prepare_cached("UPDATE webhooks SET due_at = ?2 WHERE id = ?1")?
                .execute(params![id.0, at]),
            None => {
                transaction.prepare_cached("DELETE FROM webhooks WHERE id = ?1")?.execute([id.0])
            }
        }?;
    }
    transaction.commit()
}

pub fn backlog(connection: &Connection) -> Result<Backlog> {
    let sql = "SELECT (SELECT count(*) FROM webhooks), (SELECT min(id) FROM webhooks)";
    let (count, oldest): (_, Option<_>) = connection.query_row(sql, [], |row| row.try_into())?;
    Ok(Backlog { count, oldest: oldest.map(WebhookId) })
}
