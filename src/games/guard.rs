//! One game under its lock, and its reads and writes of the journal.

use std::sync::Arc;

use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{GameError, Games, deadlines::Timer, judging};
use crate::{
    session::{Change, CorruptJournal, GameCreated, GameId, Session, Stored},
    store::{Bookmark, Commit, Page, Tip, Topic, Write},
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
    timer: Option<Box<Timer>>,
}

pub(super) struct GameGuard {
    pub games: &'static Games,
    pub id: GameId,
    cached: OwnedMutexGuard<Cached>,
    /// Whether the session is known to have every change acknowledged before it was locked.
    is_current: bool,
    /// The session's size as the budget last knew it.
    counted: Option<usize>,
}

impl Games {
    /// Locks a game, and loads it if need be. On a shared store it may still be behind.
    pub(super) async fn load(&'static self, id: GameId) -> Result<GameGuard, GameError> {
        let mut guard = self.lock(id).await;
        if guard.cached.in_doubt || guard.cached.session.is_none() {
            guard.catch_up().await?;
        }
        Ok(guard)
    }

    /// Locks a game's place in the map, which is made if it has none.
    pub(super) async fn lock(&'static self, id: GameId) -> GameGuard {
        let slot = Arc::clone(&self.live.entry(id).or_default());
        let mut cached = slot.lock_owned().await;
        cached.is_recent = true;
        let is_current = !self.store.is_shared();
        GameGuard {
            games: self,
            id,
            counted: cached.session.as_ref().map(Session::bytes),
            cached,
            is_current,
        }
    }
}

impl GameGuard {
    pub fn session(&self) -> Result<&Session, GameError> {
        self.cached.session.as_ref().ok_or(GameError::NotFound)
    }

    pub fn session_mut(&mut self) -> Result<&mut Session, GameError> {
        self.cached.session.as_mut().ok_or(GameError::NotFound)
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

    /// Commits a change, after what `commit` already holds, and then applies it. False means that
    /// nothing was written, and that the session has caught up with the journal.
    pub async fn commit(&mut self, change: &Change, mut commit: Commit) -> Result<bool, GameError> {
        self.stage(change, &mut commit)?;
        let is_written = self.games.store.commit(commit).await?;
        self.settle(change, is_written).await.and(Ok(is_written))
    }

    /// Adds a change to a commit. The game is in doubt until that is settled.
    pub fn stage(&mut self, change: &Change, commit: &mut Commit) -> Result<(), GameError> {
        self.cached.in_doubt = true;
        let session = self.cached.session.as_mut().ok_or(GameError::NotFound)?;
        Ok(judging(*session.game().rules(), || {
            self.games.add_change(commit, self.id, change, session)
        })?)
    }

    pub async fn settle(&mut self, change: &Change, is_written: bool) -> Result<(), GameError> {
        if !is_written {
            return self.catch_up().await;
        }
        self.cached.in_doubt = false;
        self.apply(change)
    }

    /// Deletes the game, if given a number only at that many changes. False means that it had moved on.
    pub async fn delete(&mut self, changes: Option<u32>) -> Result<bool, GameError> {
        if !self.games.store.is_durable() {
            self.session()?;
        }
        self.cached.in_doubt = true;
        if !self.games.store.write(Write::Delete(self.id, changes)).await? {
            return self.catch_up().await.and(Ok(false));
        }
        (self.cached.session, self.cached.in_doubt) = (None, false);
        Ok(true)
    }

    /// Applies all that the journal holds beyond the session. Boxed, as moves seldom need it.
    pub async fn catch_up(&mut self) -> Result<(), GameError> {
        if !self.games.store.is_durable() {
            self.cached.in_doubt = false;
            return self.session().map(drop);
        }
        Box::pin(async {
            while !self.take_in(self.games.store.read(self.bookmark()).await?).await? {}
            Ok(())
        })
        .await
    }

    /// Likewise, starting with a page that was read before the game was locked, if that still follows on.
    pub async fn catch_up_from(
        &mut self,
        at: Bookmark,
        page: Option<Page>,
    ) -> Result<(), GameError> {
        let follows_on = !self.cached.in_doubt && at == self.bookmark();
        if follows_on && self.take_in(page).await? { Ok(()) } else { self.catch_up().await }
    }

    /// The last known change is read again, to detect a store that was restored from a backup.
    pub fn bookmark(&self) -> Bookmark {
        let session = self.cached.session.as_ref();
        Bookmark {
            id: self.id,
            skipped: session.map(|session| session.changes().saturating_sub(1)),
        }
    }

    /// Applies the page at the bookmark, and says whether that has made the session current.
    async fn take_in(&mut self, page: Option<Page>) -> Result<bool, GameError> {
        let known =
            self.cached.session.as_ref().map(|session| (session.changes(), session.changed_at()));
        let Some(page) = page else {
            self.cached.session = None;
            return Err(GameError::NotFound);
        };
        let mut changes = page.changes.iter().map(|text| Change::from_text(text));
        if let Some((1.., changed_at)) = known
            && changes.next().transpose()?.is_none_or(|change| change.at != changed_at)
        {
            self.cached.session = None;
            return Ok(false);
        }
        if page.created.is_some() || !page.is_last {
            self.cached.in_doubt = true;
            self.recount();
            let texts = page.created.iter().chain(&page.changes).map(String::len).sum::<usize>();
            self.games.make_room_for_a_game(self.counted.unwrap_or(0) + texts).await?;
        }
        if let Some(created) = page.created {
            let created = GameCreated::from_text(&created)?;
            let rules = created.rules.try_into().map_err(CorruptJournal::new)?;
            self.install(judging(rules, || Session::start(&created))?);
        }
        for change in changes {
            self.apply(&change?)?;
        }
        if page.is_last {
            (self.cached.in_doubt, self.is_current) = (false, true);
        }
        Ok(page.is_last)
    }

    fn apply(&mut self, change: &Change) -> Result<(), GameError> {
        let session = self.cached.session.as_mut().ok_or(GameError::NotFound)?;
        let applied = judging(*session.game().rules(), || session.apply(change));
        Ok(applied.inspect_err(|_| self.cached.session = None)?)
    }

    fn recount(&mut self) {
        let bytes = self.cached.session.as_ref().map(Session::bytes);
        self.games.budget.replace(std::mem::replace(&mut self.counted, bytes), bytes);
    }
}

impl Drop for GameGuard {
    fn drop(&mut self) {
        self.recount();
        let deadline_at = self.cached.session.as_ref().and_then(Session::deadline_at);
        let is_covered = self.cached.timer.as_ref().map(|timer| timer.covers(deadline_at));
        if !is_covered.unwrap_or(deadline_at.is_none()) {
            self.cached.timer = deadline_at.map(|at| Box::new(self.games.timer(self.id, at)));
        }
        let certain = self.cached.session.as_ref().filter(|_| !self.cached.in_doubt);
        self.games.watchers.tell(Topic::Game(self.id), certain.map(Tip::from));
        if self.cached.session.is_none() {
            // With the map and this guard as its only owners, no other request is waiting to load it.
            self.games.live.remove_if(&self.id, |_, slot| Arc::strong_count(slot) == 2);
        }
    }
}
