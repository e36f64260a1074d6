//! One game under its lock, and its traffic with the journal.

use std::sync::Arc;

use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{GameError, Games};
use crate::{
    session::{Change, Origin, Session, Stored},
    store::{Entry, GameId, PAGE, Store, Write},
};

pub(super) type Slot = Mutex<Cached>;

#[derive(Default)]
pub(super) struct Cached {
    /// None until it is loaded, and once it is deleted or dropped.
    pub session: Option<Session>,
    /// Whether the journal may hold more. It is set during each write, and so stays set when a
    /// write's outcome is unknown or its request is dropped.
    in_doubt: bool,
    /// Whether it has been used since eviction last looked.
    pub is_recent: bool,
}

pub(super) struct Held<'a> {
    games: &'a Games,
    id: GameId,
    cached: OwnedMutexGuard<Cached>,
    /// Whether the session is known to have every change acknowledged before it was locked.
    is_current: bool,
    /// The session's size as the room last knew it.
    counted: Option<usize>,
}

impl Games {
    /// Locks a game, and loads it if need be. On a shared store it may still be behind.
    pub(super) async fn hold(&self, id: GameId) -> Result<Held<'_>, GameError> {
        let slot = match self.live.get(&id).map(|slot| Arc::clone(&slot)) {
            Some(slot) => slot,
            None if self.store.is_none() => return Err(GameError::NotFound),
            None => self.slot(id),
        };
        let mut held = self.lock(id, slot).await;
        if held.cached.in_doubt || held.cached.session.is_none() {
            held.catch_up().await?;
        }
        Ok(held)
    }

    /// The game's place in the map, made if it has none.
    pub(super) fn slot(&self, id: GameId) -> Arc<Slot> {
        Arc::clone(&self.live.entry(id).or_default())
    }

    pub(super) async fn lock(&self, id: GameId, slot: Arc<Slot>) -> Held<'_> {
        let mut cached = slot.lock_owned().await;
        cached.is_recent = true;
        let is_current = !self.store.as_ref().is_some_and(Store::is_shared);
        Held {
            games: self,
            id,
            counted: cached.session.as_ref().map(Session::bytes),
            cached,
            is_current,
        }
    }
}

impl Held<'_> {
    pub fn session(&self) -> Result<&Session, GameError> {
        self.cached.session.as_ref().ok_or(GameError::NotFound)
    }

    pub fn install(&mut self, session: Session) {
        self.cached.session = Some(session);
    }

    pub fn is_current(&self) -> bool {
        self.is_current
    }

    pub async fn make_current(&mut self) -> Result<(), GameError> {
        if self.is_current { Ok(()) } else { self.catch_up().await }
    }

    /// Commits a change and then applies it. False means that the journal had moved on.
    pub async fn commit(&mut self, change: &Change) -> Result<bool, GameError> {
        if let Some(store) = &self.games.store {
            let entry = Entry { id: self.id, text: change.to_text()?, at: change.at };
            if !self.write(store, Write::Append(entry, self.session()?.changes())).await? {
                return Ok(false);
            }
        }
        self.apply(change)?;
        Ok(true)
    }

    /// Deletes the game. False means that the journal had moved on.
    pub async fn delete(&mut self) -> Result<bool, GameError> {
        let changes = self.session()?.changes();
        if let Some(store) = &self.games.store
            && !self.write(store, Write::Delete(self.id, changes)).await?
        {
            return Ok(false);
        }
        self.cached.session = None;
        Ok(true)
    }

    async fn write(&mut self, store: &Store, write: Write) -> Result<bool, GameError> {
        self.cached.in_doubt = true;
        let is_written = store.write(write).await?;
        if is_written {
            self.cached.in_doubt = false;
        } else {
            self.catch_up().await?;
        }
        Ok(is_written)
    }

    /// Applies all that the journal holds beyond the session. Boxed, as moves seldom need it.
    async fn catch_up(&mut self) -> Result<(), GameError> {
        let Some(store) = &self.games.store else { return Ok(()) };
        Box::pin(async {
            while !self.read_page(store).await? {}
            (self.cached.in_doubt, self.is_current) = (false, true);
            Ok(())
        })
        .await
    }

    /// Says whether this page was the last.
    async fn read_page(&mut self, store: &Store) -> Result<bool, GameError> {
        let known = self.cached.session.as_ref().map(Session::changes);
        let Some(page) = store.read(self.id, known).await? else {
            return self.cached.session.take().map(|_| false).ok_or(GameError::NotFound);
        };
        let is_last = page.changes.len() < PAGE;
        if page.origin.is_some() || !is_last {
            self.cached.in_doubt = true;
            self.recount();
            self.games.make_room_for_a_game().await?;
        }
        if let Some(origin) = page.origin {
            self.install(Session::start(&Origin::from_text(&origin)?)?);
        }
        for text in page.changes {
            self.apply(&Change::from_text(&text)?)?;
        }
        Ok(is_last)
    }

    fn apply(&mut self, change: &Change) -> Result<(), GameError> {
        let applied = self.cached.session.as_mut().ok_or(GameError::NotFound)?.apply(change);
        Ok(applied.inspect_err(|_| self.cached.session = None)?)
    }

    fn recount(&mut self) {
        let bytes = self.cached.session.as_ref().map(Session::bytes);
        self.games.room.replace(std::mem::replace(&mut self.counted, bytes), bytes);
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.recount();
        if self.cached.session.is_none() {
            // The map and this guard are then its only owners, so nobody is about to load it.
            self.games.live.remove_if(&self.id, |_, slot| Arc::strong_count(slot) == 2);
        }
    }
}
