//! The store that keeps no journal, so the sessions in memory are the only copy of each game. The
//! other tables are in an in-memory SQLite, which a plain move never touches.

use std::sync::{Mutex, PoisonError};

use async_trait::async_trait;
use rusqlite::Connection;

use super::{
    Backend, Bookmark, Commit, JobId, Page, Statement, StoreError, Value, Write, sql, sqlite,
};
use crate::session::{GameId, Millis};

pub struct InMemory(Mutex<Connection>);

impl InMemory {
    pub fn new() -> Result<Self, StoreError> {
        sqlite::open_in_memory().map(|connection| Self(connection.into())).map_err(StoreError::of)
    }

    fn run<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        work(&self.0.lock().unwrap_or_else(PoisonError::into_inner)).map_err(StoreError::of)
    }
}

#[async_trait]
impl Backend for InMemory {
    fn is_durable(&self) -> bool {
        false
    }

    /// A game's lock is held during its writes, so it cannot have moved on.
    async fn write(&self, write: Write) -> Result<bool, StoreError> {
        let statements = match write {
            // A game gets its row only when other rows point to it.
            Write::Commit(Commit { entries, statements, .. }) if !statements.is_empty() => {
                let rows = entries.iter().map(|entry| sql!("INSERT INTO games (id, origin, changed_at) VALUES ($1, '', 0) ON CONFLICT DO NOTHING", entry.id));
                rows.chain(statements).collect()
            }
            Write::Delete(id, _) => vec![sql!("DELETE FROM games WHERE id = $1", id)],
            _ => return Ok(true),
        };
        self.run(|connection| sqlite::write(connection, &Write::Commit(Commit::of(statements))))
    }

    async fn read(
        &self,
        bookmarks: Vec<Bookmark>,
        _: usize,
    ) -> Result<Vec<Option<Page>>, StoreError> {
        Ok(bookmarks.iter().map(|_| None).collect())
    }

    fn rewrite(&self, id: GameId, seq: usize, text: String) -> Statement {
        sqlite::rewrite(id, seq, text)
    }

    async fn query(&self, statement: Statement) -> Result<Vec<Vec<Value>>, StoreError> {
        self.run(|connection| sqlite::query(connection, &statement))
    }

    async fn expire(&self, _: Millis, _: JobId) -> Result<bool, StoreError> {
        Ok(false)
    }

    fn try_forget(&self, id: GameId) -> bool {
        let forget = |connection: &Connection| {
            let is_done =
                sqlite::query(connection, &sql!("SELECT 1 FROM jobs WHERE game = $1", id))?
                    .is_empty();
            Ok(is_done
                && sqlite::query(connection, &sql!("DELETE FROM games WHERE id = $1", id)).is_ok())
        };
        self.run(forget).unwrap_or(false)
    }
}
