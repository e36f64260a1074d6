//! What each kind of store must do.

use async_trait::async_trait;

use super::{
    Backlog, Head, Listed, Page, Place, QueueState, Settlement, StoreError, Uptime, Webhook,
    WebhookId, Write,
};
use crate::session::{GameId, Hash, Millis, UserId};

#[async_trait]
pub trait Backend: Send + Sync {
    /// Whether it keeps journals, so that a game can leave memory and be loaded again.
    fn is_durable(&self) -> bool;

    /// Whether other processes may change games behind this one's back.
    fn is_shared(&self) -> bool {
        false
    }

    /// Commits a write whole, or answers false and changes nothing if a game has moved on or is
    /// gone, or an effect lacks what it needs.
    async fn write(&self, write: Write) -> Result<bool, StoreError>;

    /// The changes after the first `known`, or with no number the journal from its beginning.
    async fn read(&self, id: GameId, known: Option<u32>) -> Result<Option<Page>, StoreError>;

    /// Some of the games that are to be looked at by `now`, for a deadline that may have passed.
    /// The latest come first, so that games that cannot be loaded do not crowd out the rest.
    async fn due(&self, now: Millis) -> Result<Vec<GameId>, StoreError>;

    /// A user's games that are over, or those that are not, newest first.
    async fn games_of(
        &self,
        user: &UserId,
        is_over: bool,
        before: Place,
        limit: usize,
    ) -> Result<Vec<Listed>, StoreError>;

    async fn queue(
        &self,
        queue: Hash,
        user: &UserId,
        address: Option<Hash>,
    ) -> Result<QueueState, StoreError>;

    /// The spans from this number on.
    async fn uptime(&self, from: i64) -> Result<Uptime, StoreError>;

    /// Whether its disk has only enough room left for the games in play.
    fn is_nearly_full(&self) -> bool {
        false
    }

    /// The game of a join code that is still good at `now`.
    async fn game_with_code(&self, code: Hash, now: Millis) -> Result<Option<GameId>, StoreError>;

    /// Some webhooks that are due at `now`. Nobody takes them again before `until`.
    async fn take_webhooks(
        &self,
        now: Millis,
        until: Millis,
        limit: usize,
    ) -> Result<Vec<Webhook>, StoreError>;

    async fn settle_webhooks(&self, settlements: Vec<Settlement>) -> Result<(), StoreError>;

    async fn backlog(&self) -> Result<Backlog, StoreError>;

    /// Deletes a batch of games whose last change came before `cutoff`, and says whether there may
    /// be more. It spares those with a deadline, or with a webhook from `webhooks_from` on.
    async fn expire(&self, cutoff: Millis, webhooks_from: WebhookId) -> Result<bool, StoreError>;

    /// Says whether an old game may leave memory. Where that is its only copy, all that points to it goes too.
    fn try_forget(&self, _id: GameId) -> bool {
        true
    }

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
