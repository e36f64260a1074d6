//! The store that keeps no journal. The sessions in memory are then the only copy of each game.

use async_trait::async_trait;

use super::{Backend, GameId, Page, StoreError, Write};
use crate::session::Millis;

pub struct Memory;

#[async_trait]
impl Backend for Memory {
    fn is_durable(&self) -> bool {
        false
    }

    /// A game's lock is held during its writes, so it cannot have moved on.
    async fn write(&self, _: Write) -> Result<bool, StoreError> {
        Ok(true)
    }

    async fn read(&self, _: GameId, _: Option<u32>) -> Result<Option<Page>, StoreError> {
        Ok(None)
    }

    /// No game leaves memory, so each one's timer sees to its deadline.
    async fn due(&self, _: Millis) -> Result<Vec<GameId>, StoreError> {
        Ok(Vec::new())
    }

    async fn expire(&self, _: Millis) -> Result<bool, StoreError> {
        Ok(false)
    }
}
