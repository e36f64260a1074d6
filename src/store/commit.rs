//! What is written to a store, and read back.

use super::{Signal, Statement};
use crate::session::{GameId, Hash, Millis, Session};

/// The writes that name a tip, or a number of changes, succeed only if the game stands there.
pub enum Write {
    Commit(Commit),
    /// Deletes a game if it has this many changes, or with none unconditionally.
    Delete(GameId, Option<u32>),
    /// Corrects a game's stored deadline, the column `alarm`. That is only a lower bound: appends
    /// lower or clear it but never raise it, which spares most moves an index update.
    Reschedule(GameId, u32, Option<Millis>),
    /// Proves that the store takes writes.
    Probe,
}

/// What is written whole or not at all: the entries, and then the statements in their order.
#[derive(Default)]
pub struct Commit {
    pub entries: Vec<JournalEntry>,
    pub statements: Vec<Statement>,
    pub rewrites: Vec<Rewrite>,
    pub(super) signals: Vec<(Hash, Signal)>,
    pub(super) has_jobs: bool,
}

impl Commit {
    pub fn of(statements: impl IntoIterator<Item = Statement>) -> Self {
        Self { statements: statements.into_iter().collect(), ..Self::default() }
    }
}

/// A new text for an entry that is already stored. Only an erasure needs it.
pub struct Rewrite {
    pub id: GameId,
    /// The change's place in the journal, or none for the game's creation.
    pub seq: Option<usize>,
    pub text: String,
}

/// A game's creation, or one change to it.
pub struct JournalEntry {
    pub id: GameId,
    /// None for a new game.
    pub after: Option<Tip>,
    /// Empty where the store is not durable.
    pub text: String,
    pub at: Millis,
    /// The game's next deadline or none, if that has changed.
    pub deadline: Option<Option<Millis>>,
}

/// Where a journal ends. After a restore or a failover, a different journal can have the same
/// length, so the time of the last change is compared too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tip {
    pub changes: u32,
    pub changed_at: Millis,
}

impl From<&Session> for Tip {
    fn from(session: &Session) -> Self {
        Self { changes: session.changes(), changed_at: session.changed_at() }
    }
}

/// Where a page of a game's journal begins.
#[derive(Clone, Copy, PartialEq)]
pub struct Bookmark {
    pub id: GameId,
    /// How many changes to pass over. With none, the page begins with the game's creation.
    pub skipped: Option<u32>,
}

/// Part of a game's journal.
pub struct Page {
    pub created: Option<String>,
    /// In order.
    pub changes: Vec<String>,
    pub is_last: bool,
}

impl Page {
    /// For `changes` that were read up to a limit of `most`.
    pub(super) fn new(created: Option<String>, changes: Vec<String>, most: usize) -> Self {
        Self { created, is_last: changes.len() < most, changes }
    }
}
