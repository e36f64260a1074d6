//! What each kind of store must do.

use async_trait::async_trait;

use super::{Bookmark, JobId, Notice, Page, Statement, StoreError, Value, Write};
use crate::session::{GameId, Millis};

#[async_trait]
pub trait Backend: Send + Sync {
    /// Whether it keeps journals, so that a game can leave memory and be loaded again.
    fn is_durable(&self) -> bool;

    /// Whether other processes may change games behind this one's back.
    fn is_shared(&self) -> bool {
        false
    }

    /// Commits a write whole, or answers false and changes nothing if a game has moved on or is
    /// gone, or a required statement changes no row.
    async fn write(&self, write: Write) -> Result<bool, StoreError>;

    /// For each bookmark, a page of up to `most` changes, unless the game is gone.
    async fn read(
        &self,
        bookmarks: Vec<Bookmark>,
        most: usize,
    ) -> Result<Vec<Option<Page>>, StoreError>;

    /// The statement that gives a stored change a new text.
    fn rewrite(&self, id: GameId, seq: usize, text: String) -> Statement;

    async fn query(&self, statement: Statement) -> Result<Vec<Vec<Value>>, StoreError>;

    /// Whether its disk has only enough room left for the games in play.
    fn is_nearly_full(&self) -> bool {
        false
    }

    /// Deletes a batch of games whose last change came before `cutoff`, and says whether there may
    /// be more. It spares those with a deadline, or with a job from `jobs_from` on.
    async fn expire(&self, cutoff: Millis, jobs_from: JobId) -> Result<bool, StoreError>;

    /// Says whether an old game may leave memory. If that is its only copy, its rows are deleted too.
    fn try_forget(&self, _id: GameId) -> bool {
        true
    }

    /// Where these games stand, if others may have changed them.
    async fn poll(&self, _ids: &[GameId]) -> Result<Vec<Notice>, StoreError> {
        Ok(Vec::new())
    }

    /// Passes on notices of other replicas' changes, though some may be lost. Returns at once if unshared.
    async fn listen(&self, _on_change: &(dyn Fn(Notice) + Sync)) {}

    /// Tidies up before the process exits.
    async fn flush(&self) -> Result<(), StoreError> {
        Ok(())
    }
}
