//! The SQL of each write, within the transaction of its batch.

use rusqlite::{Connection, Params, Result, params};

use crate::{
    session::Effect,
    store::{GameId, JournalEntry, Write},
};

/// Makes a write whole or not at all, and says which.
pub fn write(connection: &Connection, write: &Write) -> Result<bool> {
    match write {
        Write::Commit(entries) => match &entries[..] {
            [only] if only.effects.is_empty() => insert(connection, only),
            entries => all_or_nothing(connection, entries),
        },
        Write::Delete(id, seq) => changes_a_row(
            connection,
            "DELETE FROM games WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM changes WHERE game = number AND seq = ?2)",
            params![id.0, seq],
        ),
        Write::Reschedule(id, seq, at) => changes_a_row(
            connection,
            "UPDATE games SET alarm = ?3 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM changes WHERE game = number AND seq = ?2)",
            params![id.0, seq, at],
        ),
        Write::Probe => changes_a_row(connection, "UPDATE probe SET count = count + 1", []),
    }
}

fn all_or_nothing(connection: &Connection, entries: &[JournalEntry]) -> Result<bool> {
    let run = |sql| changes_a_row(connection, sql, []);
    let write_all = || {
        for entry in entries {
            if !insert(connection, entry)? {
                return Ok(false);
            }
            for effect in &entry.effects {
                if !apply(connection, entry.id, effect)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    };
    run("SAVEPOINT write")?;
    let outcome = write_all();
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

fn apply(connection: &Connection, id: GameId, effect: &Effect) -> Result<bool> {
    match effect {
        // `alarm` is only ever lowered or cleared here, which spares most moves a write.
        // One that rings too early is then set to the real deadline.
        Effect::Deadline(at) => changes_a_row(
            connection,
            "UPDATE games SET alarm = ?2 WHERE id = ?1 AND (?2 IS NULL OR alarm IS NULL OR alarm > ?2)",
            params![id.0, at],
        )
        .and(Ok(true)),
    }
}

fn changes_a_row(connection: &Connection, sql: &str, params: impl Params) -> Result<bool> {
    Ok(connection.prepare_cached(sql)?.execute(params)? == 1)
}
