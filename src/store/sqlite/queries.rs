//! The SQL.

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::{
    session::Millis,
    store::{BATCH, EXPIRY_BATCH, Entry, GameId, PAGE, Page, Write},
};

pub fn write(connection: &Connection, write: &Write) -> Result<bool> {
    let execute =
        |sql, params: &[&dyn rusqlite::ToSql]| connection.prepare_cached(sql)?.execute(params);
    let changed = match write {
        Write::Create(entry) => execute(
            "INSERT INTO games (id, origin, changed_at) VALUES (?1, ?2, ?3)",
            params![entry.id.0, entry.text, entry.at],
        ),
        Write::Append(entry, tip) => execute(
            "INSERT INTO changes SELECT number, ?2, ?3, ?4 FROM games WHERE id = ?1 ON CONFLICT DO NOTHING",
            params![entry.id.0, tip.changes, entry.at, entry.text],
        ),
        Write::Delete(id, seq) => execute(
            "DELETE FROM games WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM changes WHERE game = number AND seq = ?2)",
            params![id.0, seq],
        ),
        Write::Alarm(id, seq, alarm) => execute(
            "UPDATE games SET alarm = ?3 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM changes WHERE game = number AND seq = ?2)",
            params![id.0, seq, alarm],
        ),
        Write::Probe => execute("UPDATE probe SET count = count + 1", params![]),
    };
    let is_written = changed? == 1;
    if is_written && let Write::Append(Entry { id, alarm: Some(alarm), .. }, _) = write {
        // An earlier alarm will do: it is set again when it goes off.
        execute(
            "UPDATE games SET alarm = ?2 WHERE id = ?1 AND (alarm IS NULL OR alarm > ?2)",
            params![id.0, alarm],
        )?;
    }
    Ok(is_written)
}

pub fn read(connection: &Connection, id: GameId, known: Option<u32>) -> Result<Option<Page>> {
    let game: Option<(i64, _)> = connection
        .prepare_cached("SELECT number, iif(?2 IS NULL, origin, NULL) FROM games WHERE id = ?1")?
        .query_row(params![id.0, known], |row| row.try_into())
        .optional()?;
    let Some((number, origin)) = game else { return Ok(None) };
    let changes = connection
        .prepare_cached(
            "SELECT body FROM changes WHERE game = ?1 AND seq >= ?2 ORDER BY seq LIMIT ?3",
        )?
        .query_map(params![number, known.unwrap_or(0), PAGE as u32], |row| row.get(0))?
        .collect::<Result<_>>()?;
    Ok(Some(Page { origin, changes }))
}

pub fn due(connection: &Connection, now: Millis) -> Result<Vec<GameId>> {
    connection
        .prepare_cached("SELECT id FROM games WHERE alarm <= ?1 LIMIT ?2")?
        .query_map(params![now, BATCH as u32], |row| row.get(0).map(GameId))?
        .collect()
}

/// Deletes those of a batch of old games that are still unchanged, and gives the batch's size.
pub fn expire(connection: &mut Connection, cutoff: Millis) -> Result<usize> {
    let transaction = connection.transaction()?;
    let old: Vec<(i64, Millis)> = transaction
        .prepare_cached(
            "SELECT number, coalesce((SELECT at FROM changes WHERE game = number ORDER BY seq DESC LIMIT 1), changed_at)
             FROM games WHERE changed_at < ?1 LIMIT ?2",
        )?
        .query_map(params![cutoff, EXPIRY_BATCH as u32], |row| row.try_into())?
        .collect::<Result<_>>()?;
    for &(number, changed_at) in &old {
        if changed_at < cutoff {
            transaction.prepare_cached("DELETE FROM games WHERE number = ?1")?.execute([number])?;
        } else {
            transaction
                .prepare_cached("UPDATE games SET changed_at = ?2 WHERE number = ?1")?
                .execute([number, changed_at])?;
        }
    }
    transaction.commit()?;
    Ok(old.len())
}
