//! The SQL of each write, within the transaction of its batch.

use rusqlite::{Connection, Params, Result, ToSql, params};

use super::removal;
use crate::{
    session::{Effect, Hash},
    store::{JournalEntry, WebhookId, Write},
};

/// Makes a write whole or not at all, and says which.
pub fn write(connection: &Connection, write: &Write) -> Result<bool> {
    match write {
        Write::Commit(entries) => match &entries[..] {
            [only] if only.effects.is_empty() => insert(connection, only),
            entries => all_or_nothing(connection, || insert_all(connection, entries)),
        },
        &Write::Delete(id, seq) => {
            all_or_nothing(connection, || removal::delete(connection, id, seq))
        }
        Write::Reschedule(id, seq, at) => changes_a_row(
            connection,
            "UPDATE games SET alarm = ?3 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM changes WHERE game = number AND seq = ?2)",
            params![id.0, seq, at],
        ),
        Write::Beat(span, previous) => changes_a_row(
            connection,
            "INSERT INTO uptime VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET last_beat = ?3 WHERE last_beat = ?4",
            params![span.number, span.first_beat, span.last_beat, previous],
        ),
        Write::Probe => changes_a_row(connection, "UPDATE probe SET count = count + 1", []),
    }
}

fn insert_all(connection: &Connection, entries: &[JournalEntry]) -> Result<bool> {
    for entry in entries {
        if !insert(connection, entry)? {
            return Ok(false);
        }
        for effect in &entry.effects {
            if !apply(connection, entry, effect)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn all_or_nothing(connection: &Connection, work: impl FnOnce() -> Result<bool>) -> Result<bool> {
    let run = |sql| changes_a_row(connection, sql, []);
    run("SAVEPOINT write")?;
    let outcome = work();
    if connection.is_autocommit() {
        return outcome;
    }
    let undone = if matches!(outcome, Ok(true)) { Ok(false) } else { run("ROLLBACK TO write") };
    // Half a write must not be committed with the batch.
    undone.and_then(|_| run("RELEASE write")).inspect_err(|_| _ = run("ROLLBACK"))?;
    outcome
}

fn insert(connection: &Connection, entry: &JournalEntry) -> Result<bool> {
    match entry.after {
        None => changes_a_row(
            connection,
            "INSERT INTO games (id, origin, changed_at) VALUES (?1, ?2, ?3)",
            params![entry.id.0, entry.text, entry.at],
        ),
        Some(tip) => changes_a_row(
            connection,
            "INSERT INTO changes SELECT number, ?2, ?3, ?4 FROM games WHERE id = ?1 ON CONFLICT DO NOTHING",
            params![entry.id.0, tip.changes, entry.at, entry.text],
        ),
    }
}

/// Says whether the effect had what it needs.
fn apply(connection: &Connection, entry: &JournalEntry, effect: &Effect) -> Result<bool> {
    let id = entry.id.0;
    let insert = |sql, params: &[&dyn ToSql]| changes_a_row(connection, sql, params);
    let update = |sql, params: &[&dyn ToSql]| changes_a_row(connection, sql, params).and(Ok(true));
    match effect {
        // `alarm` is only ever lowered or cleared here, which spares most moves a write.
        // One that rings too early is then set to the real deadline.
        Effect::Deadline(at) => update(
            "UPDATE games SET alarm = ?2 WHERE id = ?1 AND (?2 IS NULL OR alarm IS NULL OR alarm > ?2)",
            params![id, at],
        ),
        Effect::Seated { user, created_at, claim, address } => insert(
            "INSERT INTO seats (user_id, created_at, game, claim, address) SELECT ?2, ?3, number, ?4, ?5 FROM games WHERE id = ?1
             ON CONFLICT DO NOTHING",
            params![id, user.as_str(), created_at, claim.as_ref().map(Hash::as_bytes), address.as_ref().map(Hash::as_bytes)],
        ),
        Effect::ClaimEnded(user) => update(
            "UPDATE seats INDEXED BY seats_by_game SET claim = NULL
             WHERE game = (SELECT number FROM games WHERE id = ?1) AND user_id = ?2",
            params![id, user.as_str()],
        ),
        Effect::Aborted(user) => update(
            "UPDATE seats INDEXED BY seats_by_game SET aborted_at = ?3
             WHERE game = (SELECT number FROM games WHERE id = ?1) AND user_id = ?2",
            params![id, user.as_str(), entry.at],
        ),
        Effect::Ended => update(
            "UPDATE seats SET is_over = true, address = iif(aborted_at IS NULL, NULL, address)
             WHERE game = (SELECT number FROM games WHERE id = ?1)",
            params![id],
        ),
        Effect::Waiting(queue) => insert(
            "INSERT INTO waiting SELECT ?2, number FROM games WHERE id = ?1 ON CONFLICT DO NOTHING",
            params![id, queue.as_bytes()],
        ),
        Effect::StoppedWaiting => {
            update("DELETE FROM waiting WHERE game = (SELECT number FROM games WHERE id = ?1)", params![id])
        }
        Effect::Webhook(body) => insert(
            "INSERT INTO webhooks (id, game, due_at, body) SELECT ?2, number, ?3, ?4 FROM games WHERE id = ?1",
            params![id, WebhookId::new(entry.at).0, entry.at, body],
        ),
        Effect::Code { hash, expires_at } => insert(
            "INSERT INTO codes SELECT ?2, number, ?3 FROM games WHERE id = ?1
             ON CONFLICT (hash) DO UPDATE SET game = excluded.game, expires_at = ?3 WHERE expires_at <= ?4",
            params![id, hash.as_bytes(), expires_at, entry.at],
        ),
    }
}

fn changes_a_row(connection: &Connection, sql: &str, params: impl Params) -> Result<bool> {
    Ok(connection.prepare_cached(sql)?.execute(params)? == 1)
}
