//! The live games: a cache of the journal, or with no store the only copy.
//!
//! Each game has its own lock, so games never wait on one another. A session holds only what has
//! been committed, so a request may be dropped at any await and leave nothing half done.

mod act;
mod alarm;
mod bot;
mod held;
mod room;
mod upkeep;
mod watch;

use std::{num::NonZeroU16, sync::Arc, time::Duration};

use dashmap::DashMap;
pub use watch::Watch;

use self::{held::Slot, room::Room};
use crate::{
    search::{Busy, Pool},
    session::{self, Damaged, Origin, Refusal, Session, Stored, View},
    store::{Entry, GameId, Store, StoreError, Write},
};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub games: usize,
    pub bytes: usize,
    pub retention: Duration,
    pub search_threads: NonZeroU16,
}

pub struct Games {
    live: DashMap<GameId, Arc<Slot>, foldhash::fast::RandomState>,
    store: Option<Store>,
    /// How many watchers each watched game has here.
    watched: DashMap<GameId, u32>,
    room: Room,
    searchers: Pool,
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
    #[error(transparent)]
    Busy(#[from] Busy),
    #[error("the store is unavailable; try again shortly, and keep a change's Idempotency-Key")]
    Store(#[from] StoreError),
    #[error(transparent)]
    Damaged(#[from] Damaged),
}

impl GameError {
    fn refused(why: impl Into<Refusal>, by: &Session) -> Self {
        Self::Refused { why: why.into(), version: by.version() }
    }
}

impl Games {
    pub fn new(store: Option<Store>, limits: Limits) -> Self {
        // Sweeps lock one shard at a time, so many small shards keep their pauses short.
        let live = DashMap::with_hasher_and_shard_amount(Default::default(), 256);
        Self {
            live,
            store,
            watched: DashMap::new(),
            room: Room::new(limits),
            searchers: Pool::new(limits.search_threads),
        }
    }

    /// How many games are in memory.
    pub fn count(&self) -> usize {
        self.room.games()
    }

    /// Stores a new game, whose `session` has been started from `origin`. A bot may move first.
    pub async fn create(
        &'static self,
        mut origin: Origin,
        mut session: Session,
    ) -> Result<(GameId, View), GameError> {
        self.make_room_for_a_game().await?;
        if let Some(stone) = self.bot_move(&session, None).await? {
            origin.opening.push(stone);
            session.extend_opening(stone)?;
            self.make_room_for_a_game().await?;
        }
        let (id, view) = (GameId::random(), session.view(origin.at));
        if let Some(store) = &self.store {
            store
                .write(Write::Create(Entry {
                    id,
                    text: origin.to_text()?,
                    at: origin.at,
                    alarm: None,
                }))
                .await?;
        }
        self.lock(id, self.slot(id)).await.install(session);
        Ok((id, view))
    }

    /// Reads a game as it stands after every change acknowledged so far, on any replica.
    pub async fn read<T>(
        &'static self,
        id: GameId,
        read: impl FnOnce(&Session) -> T,
    ) -> Result<T, GameError> {
        let mut held = self.hold(id).await?;
        held.make_current().await?;
        held.drop_flag_if_due(session::now()).await?;
        Ok(read(held.session()?))
    }

    /// Has a game read in the background, which catches it up and makes a due flag fall.
    fn refresh(&'static self, id: GameId) {
        tokio::spawn(self.read(id, |_| ()));
    }

    /// Fails unless the store takes writes.
    pub async fn probe(&self) -> Result<(), GameError> {
        if let Some(store) = &self.store {
            store.probe().await?;
        }
        Ok(())
    }

    /// Tidies the store before the process exits.
    pub async fn flush(&self) {
        if let Some(store) = &self.store
            && let Err(error) = store.flush().await
        {
            tracing::warn!(
                "the newest moves are still in the -wal file, so keep it with the database: {error}"
            );
        }
    }
}
