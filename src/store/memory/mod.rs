//! The store that keeps no journal. The sessions in memory are then the only copy of each game.

mod outbox;
mod tables;

use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;

use self::tables::Tables;
use super::{
    Backend, Backlog, Listed, Page, Place, QueueState, Settlement, StoreError, Uptime, Webhook,
    WebhookId, Write,
};
use crate::session::{GameId, Hash, Millis, UserId};

#[derive(Default)]
pub struct Memory(Mutex<Tables>);

impl Memory {
    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Backend for Memory {
    fn is_durable(&self) -> bool {
        false
    }

    /// A game's lock is held during its writes, so it cannot have moved on.
    async fn write(&self, write: Write) -> Result<bool, StoreError> {
        match write {
            Write::Commit(entries) if entries.iter().any(|entry| !entry.effects.is_empty()) => {
                return Ok(self.tables().commit(entries));
            }
            Write::Delete(id, _) => self.tables().remove(id),
            Write::Beat(span, _) => _ = self.tables().uptime.insert(span.number, span),
            _ => {}
        }
        Ok(true)
    }

    async fn read(&self, _: GameId, _: Option<u32>) -> Result<Option<Page>, StoreError> {
        Ok(None)
    }

    /// No game leaves memory, so each one's timer sees to its deadline.
    async fn due(&self, _: Millis) -> Result<Vec<GameId>, StoreError> {
        Ok(Vec::new())
    }

    async fn games_of(
        &self,
        user: &UserId,
        is_over: bool,
        before: Place,
        limit: usize,
    ) -> Result<Vec<Listed>, StoreError> {
        Ok(self.tables().games_of(user, is_over, before).take(limit).collect())
    }

    async fn queue(
        &self,
        queue: Hash,
        user: &UserId,
        address: Option<Hash>,
    ) -> Result<QueueState, StoreError> {
        Ok(self.tables().queue(queue, user, address))
    }

    async fn uptime(&self, from: i64) -> Result<Uptime, StoreError> {
        let spans = self.tables().uptime.range(from..).map(|(_, &span)| span).collect();
        Ok(Uptime { spans, is_time_running: true })
    }

    async fn game_with_code(&self, code: Hash, now: Millis) -> Result<Option<GameId>, StoreError> {
        Ok(self.tables().game_with_code(code, now))
    }

    async fn take_webhooks(
        &self,
        now: Millis,
        until: Millis,
        limit: usize,
    ) -> Result<Vec<Webhook>, StoreError> {
        Ok(self.tables().outbox.take(now, until, limit))
    }

    async fn settle_webhooks(&self, settlements: Vec<Settlement>) -> Result<(), StoreError> {
        let mut tables = self.tables();
        settlements.into_iter().for_each(|settlement| tables.outbox.settle(settlement));
        Ok(())
    }

    async fn backlog(&self) -> Result<Backlog, StoreError> {
        Ok(self.tables().outbox.backlog())
    }

    async fn expire(&self, _: Millis, _: WebhookId) -> Result<bool, StoreError> {
        Ok(false)
    }

    fn try_forget(&self, id: GameId) -> bool {
        let mut tables = self.tables();
        let is_done = tables.outbox.any_of(id).is_none();
        if is_done {
            tables.remove(id);
        }
        is_done
    }
}
