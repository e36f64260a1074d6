//! Reads a journal, and makes each write within the transaction of its batch.

use rusqlite::{Connection, OptionalExtension, Params, Result, params};

use super::{removal, statements};
use crate::{
    session::GameId,
    store::{Bookmark, Commit, JournalEntry, Page, Statement, Write, sql},
};

pub fn read(
    connection: &Connection,
    Bookmark { id, skipped }: Bookmark,
    most: usize,
) -> Result<Option<Page>> {
    let game: Option<(i64, _)> = connection
        .prepare_cached("SELECT number, iif(?2 IS NULL, origin, NULL) FROM games WHERE id = ?1")?
        .query_row(params![id.0, skipped], |row| row.try_into())
        .optional()?;
    let Some((number, created)) = game else { return Ok(None) };
    let changes = connection
        .prepare_cached(
            "SELECT body FROM changes WHERE game = ?1 AND seq >= ?2 ORDER BY seq LIMIT ?3",
        )?
        .query_map(params![number, skipped.unwrap_or(0), most as u32], |row| row.get(0))?
        .collect::<Result<_>>()?;
    Ok(Some(Page::new(created, changes, most)))
}

/// Makes a write atomically. False means that nothing was written.
pub fn write(connection: &Connection, write: &Write) -> Result<bool> {
    match write {
        Write::Commit(commit) => match (&commit.entries[..], &commit.statements[..]) {
            ([only], []) if only.deadline.is_none() => insert(connection, only),
            _ => all_or_nothing(connection, || write_all(connection, commit)),
        },
        &Write::Delete(id, seq) => {
            all_or_nothing(connection, || removal::delete(connection, id, seq))
        }
        Write::Reschedule(id, seq, at) => changes_a_row(
            connection,
            "UPDATE games SET alarm = ?3 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM changes WHERE game = number AND seq = ?2)",
            params![id.0, seq, at],
        ),
        Write::Probe => changes_a_row(connection, "UPDATE probe SET count = count + 1", []),
    }
}

pub fn rewrite(id: GameId, seq: usize, text: String) -> Statement {
    sql!(
        "UPDATE changes SET body = $3 WHERE game = (SELECT number FROM games WHERE id = $1) AND seq = $2",
        id,
        seq,
        text
    )
}

fn write_all(connection: &Connection, commit: &Commit) -> Result<bool> {
    let entries = commit.entries.iter().map(|entry| insert(connection, entry));
    let statements =
        commit.statements.iter().map(|statement| statements::execute(connection, statement));
    entries.chain(statements).find(|outcome| !matches!(outcome, Ok(true))).unwrap_or(Ok(true))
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
    let &JournalEntry { id: GameId(id), after, ref text, at, deadline } = entry;
    let Some(tip) = after else {
        let sql = "INSERT INTO games (id, origin, changed_at, alarm) VALUES (?1, ?2, ?3, ?4)";
        return changes_a_row(connection, sql, params![id, text, at, deadline.flatten()]);
    };
    if let Some(deadline) = deadline {
        let sql = "UPDATE games SET alarm = ?2 WHERE id = ?1 AND (?2 IS NULL OR alarm IS NULL OR alarm > ?2)";
        changes_a_row(connection, sql, params![id, deadline])?;
    }
    let sql = "INSERT INTO changes SELECT number, ?2, ?3, ?4 FROM games WHERE id = ?1 ON CONFLICT DO NOTHING";
    changes_a_row(connection, sql, params![id, tip.changes, at, text])
}

fn changes_a_row(connection: &Connection, sql: &str, params: impl Params) -> Result<bool> {
    Ok(connection.prepare_cached(sql)?.execute(params)? == 1)
}
