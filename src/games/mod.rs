//! The live games: a cache of the journal, or with no store the only copy.
//!
//! Each game has its own lock, so games never wait on one another. A session holds only what has
//! been committed, so a request may be dropped at any await and leave nothing half done.

mod act;
mod held;
mod room;
mod upkeep;

use std::{sync::Arc, time::Duration};

use dashmap::DashMap;

use self::{held::Slot, room::Room};
use crate::{
    session::{Damaged, Origin, Refusal, Session, Stored, View},
    store::{Entry, GameId, Store, StoreError, Write},
};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub games: usize,
    pub bytes: usize,
    pub retention: Duration,
}

pub struct Games {
    live: Arc<DashMap<GameId, Arc<Slot>, foldhash::fast::RandomState>>,
    store: Option<Store>,
    room: Arc<Room>,
    retention: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum GameError {
    #[error("no game has this id; check it, or start one with POST /games")]
    NotFound,
    #[error("{why}")]
    Refused { why: Refusal, version: u32 },
    #[error("the server holds as many games and moves as it may; try again later")]
    NoRoom,
    #[error("other requests keep changing this game first; try again")]
    Contended,
    #[error("the store is unavailable; send the request again, with the same Idempotency-Key")]
    Store(#[from] StoreError),
    #[error(transparent)]
    Damaged(#[from] Damaged),
}

impl Games {
    pub fn new(store: Option<Store>, limits: Limits) -> Self {
        // Sweeps lock one shard at a time, so many small shards keep their pauses short.
        let live = DashMap::with_hasher_and_shard_amount(Default::default(), 256);
        Self {
            live: Arc::new(live),
            store,
            room: Arc::new(Room::new(limits)),
            retention: limits.retention,
        }
    }

    /// How many games are in memory.
    pub fn count(&self) -> usize {
        self.room.games()
    }

    /// Stores a new game, whose `session` has been started from `origin`.
    pub async fn create(
        &self,
        origin: &Origin,
        session: Session,
    ) -> Result<(GameId, View), GameError> {
        self.make_room_for_a_game().await?;
        let (id, view) = (GameId::random(), session.view());
        if let Some(store) = &self.store {
            store
                .write(Write::Create(Entry { id, text: origin.to_text()?, at: origin.at }))
                .await?;
        }
        self.lock(id, self.slot(id)).await.install(session);
        Ok((id, view))
    }

    /// Reads a game as it stands after every change acknowledged so far, on any replica.
    pub async fn read<T>(
        &self,
        id: GameId,
        read: impl FnOnce(&Session) -> T,
    ) -> Result<T, GameError> {
        let mut held = self.hold(id).await?;
        held.make_current().await?;
        Ok(read(held.session()?))
    }

    /// Fails unless the store takes writes.
    pub async fn probe(&self) -> Result<(), GameError> {
        if let Some(store) = &self.store {
            store.write(Write::Probe).await?;
        }
        Ok(())
    }

    /// Tidies the store before the process exits.
    pub async fn flush(&self) {
        if let Some(store) = &self.store {
            // A failure is logged, and loses nothing.
            _ = store.flush().await;
        }
    }
}
