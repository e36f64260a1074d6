//! Deletes games in slices, since moves wait while one transaction runs.
//!
//! A long game becomes a tombstone at first: a row with no origin, that no id leads to and nothing
//! points to. Expiry then deletes the rest of its changes.

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::{
    session::{GameId, Millis},
    store::{EXPIRY_BATCH, JobId},
};

/// The most changes that are deleted in one go.
const SLICE: usize = 5000;

/// Deletes a game, unless it has a change at `seq`.
pub fn delete(connection: &Connection, id: GameId, seq: Option<u32>) -> Result<bool> {
    let number = connection
        .prepare_cached("SELECT number FROM games WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM changes WHERE game = number AND seq = ?2)")?
        .query_row(params![id.0, seq], |row| row.get(0))
        .optional()?;
    Ok(number.map(|number| discard(connection, number)).transpose()?.is_some())
}

/// Deletes those of a batch of old games that are still unchanged, and says whether there may be more.
pub fn expire(connection: &mut Connection, cutoff: Millis, jobs_from: JobId) -> Result<bool> {
    let old: Vec<(i64, Millis)> = connection
        .prepare_cached(
            "SELECT number, coalesce(
                 (SELECT at FROM changes WHERE game = number AND origin != '' ORDER BY seq DESC LIMIT 1), changed_at)
             FROM games WHERE changed_at < ?1 AND alarm IS NULL
                 AND NOT EXISTS (SELECT 1 FROM jobs WHERE game = games.id AND jobs.id >= ?3) LIMIT ?2",
        )?
        .query_map(params![cutoff, EXPIRY_BATCH as u32, jobs_from.0], |row| row.try_into())?
        .collect::<Result<_>>()?;
    // The transaction starts with a write: that waits for another program's lock, but upgrading a read would fail.
    let transaction = connection.transaction()?;
    let mut deleted = 0;
    for &(number, changed_at) in &old {
        if changed_at >= cutoff {
            transaction
                .prepare_cached("UPDATE games SET changed_at = ?2 WHERE number = ?1")?
                .execute([number, changed_at])?;
        } else if deleted < SLICE {
            deleted += discard(&transaction, number)?;
        }
    }
    transaction.commit()?;
    Ok(old.len() == EXPIRY_BATCH || deleted >= SLICE)
}

/// Deletes the oldest changes first, since joins hold user ids. Gives how many it deleted.
fn discard(connection: &Connection, number: i64) -> Result<usize> {
    let run = |sql: &str| connection.prepare_cached(sql)?.execute([number]);
    let deleted = run(&format!(
        "DELETE FROM changes WHERE game = ?1 AND seq < {SLICE} + (SELECT min(seq) FROM changes WHERE game = ?1)"
    ))?;
    if deleted < SLICE {
        return run("DELETE FROM games WHERE number = ?1").and(Ok(deleted));
    }
    let mut pointers = connection.prepare_cached(
        "SELECT name, key.'from' FROM sqlite_schema, pragma_foreign_key_list(name) AS key WHERE key.'table' = 'games' AND key.'to' = 'id'",
    )?;
    for pointer in pointers.query_map([], |row| row.try_into())? {
        let (table, column): (String, String) = pointer?;
        run(&format!(
            "DELETE FROM {table} WHERE {column} = (SELECT id FROM games WHERE number = ?1)"
        ))?;
    }
    run(&format!(
        "UPDATE games SET id = randomblob(17), origin = '', alarm = NULL, changed_at = {} WHERE number = ?1",
        Millis::MIN
    ))?;
    Ok(deleted)
}
