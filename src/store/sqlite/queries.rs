//! The SQL that reads and expires games.

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::{
    session::Millis,
    store::{BATCH, EXPIRY_BATCH, GameId, PAGE, Page},
};

pub fn read(connection: &Connection, id: GameId, known: Option<u32>) -> Result<Option<Page>> {
    let game: Option<(i64, _)> = connection
        .prepare_cached("SELECT number, iif(?2 IS NULL, origin, NULL) FROM games WHERE id = ?1")?
        .query_row(params![id.0, known], |row| row.try_into())
        .optional()?;
    let Some((number, created)) = game else { return Ok(None) };
    let changes = connection
        .prepare_cached(
            "SELECT body FROM changes WHERE game = ?1 AND seq >= ?2 ORDER BY seq LIMIT ?3",
        )?
        .query_map(params![number, known.unwrap_or(0), PAGE as u32], |row| row.get(0))?
        .collect::<Result<_>>()?;
    Ok(Some(Page { created, changes }))
}

pub fn due(connection: &Connection, now: Millis) -> Result<Vec<GameId>> {
    connection
        .prepare_cached("SELECT id FROM games WHERE alarm <= ?1 LIMIT ?2")?
        .query_map(params![now, BATCH as u32], |row| row.get(0).map(GameId))?
        .collect()
}

/// Deletes those of a batch of old games that are still unchanged, and says whether there may be more.
pub fn expire(connection: &mut Connection, cutoff: Millis) -> Result<bool> {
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
    Ok(old.len() == EXPIRY_BATCH)
}
