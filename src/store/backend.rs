//! What each kind of store must do.

use async_trait::async_trait;

use super::{GameId, Head, Page, StoreError, Write};
use crate::session::Millis;

#[async_trait]
pub trait Backend: Send + Sync {
    /// Whether it keeps journals, so that a game can leave memory and be loaded again.
    fn is_durable(&self) -> bool;

    /// Whether other processes may change games behind this one's back.
    fn is_shared(&self) -> bool {
        false
    }

    /// Commits a write whole, or answers false and changes nothing if a game has moved on or is gone.
    async fn write(&self, write: Write) -> Result<bool, StoreError>;

    /// The changes after the first `known`, or with no number the journal from its beginning.
    async fn read(&self, id: GameId, known: Option<u32>) -> Result<Option<Page>, StoreError>;

    /// Some of the games that are to be looked at by `now`, for a deadline that may have passed.
    async fn due(&self, now: Millis) -> Result<Vec<GameId>, StoreError>;

    /// Deletes a batch of games whose last change came before `cutoff`, and says whether there may be more.
    async fn expire(&self, cutoff: Millis) -> Result<bool, StoreError>;

    /// Where these games stand, if others may have changed them.
    async fn heads(&self, _ids: &[GameId]) -> Result<Vec<Head>, StoreError> {
        Ok(Vec::new())
    }

    /// Passes on most of the changes that replicas make, for as long as there can be any.
    async fn listen(&self, _on_change: &(dyn Fn(Head) + Sync)) {}

    /// Tidies up before the process exits.
    async fn flush(&self) -> Result<(), StoreError> {
        Ok(())
    }
}
