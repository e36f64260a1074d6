//! The budget for games in memory, and eviction.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use tokio::sync::Mutex;

use super::{GameError, Games, Limits, guard::Slot};

/// A game up to this size may grow a little past the budget, so that large ones cannot stall it.
const SMALL_GAME: usize = 32 << 10;
/// What a game costs beyond its session: its lock and its place in the map.
const OVERHEAD: usize = 128;

pub(super) struct CacheBudget {
    pub limits: Limits,
    games: AtomicUsize,
    bytes: AtomicUsize,
    evicting: Mutex<()>,
}

impl CacheBudget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, games: 0.into(), bytes: 0.into(), evicting: Mutex::new(()) }
    }

    pub fn games(&self) -> usize {
        self.games.load(Relaxed)
    }

    /// Notes that a session has come, gone or changed its size.
    pub fn replace(&self, old: Option<usize>, new: Option<usize>) {
        if old != new {
            let bytes = |size: Option<usize>| size.map_or(0, |size| size + OVERHEAD);
            self.games
                .fetch_add(usize::from(new.is_some()).wrapping_sub(old.is_some().into()), Relaxed);
            self.bytes.fetch_add(bytes(new).wrapping_sub(bytes(old)), Relaxed);
        }
    }

    fn is_over(&self, games: usize, bytes: usize) -> bool {
        self.games() >= games || self.bytes.load(Relaxed) > bytes
    }

    /// Evicts the game if it is idle and the budget is still nearly spent. One that has been used
    /// lately gets a second chance.
    fn evicts(&self, slot: &Arc<Slot>) -> bool {
        let Limits { games, bytes, .. } = self.limits;
        if !self.is_over(games - games / 16, bytes - bytes / 16) || Arc::strong_count(slot) > 1 {
            return false;
        }
        let Ok(mut cached) = slot.try_lock() else { return false };
        if std::mem::take(&mut cached.is_recent) {
            return false;
        }
        self.replace(cached.session.take().map(|session| session.bytes()), None);
        true
    }
}

impl Games {
    pub(super) async fn make_room_for_a_game(&'static self, size: usize) -> Result<(), GameError> {
        self.make_room(self.budget.limits.games, self.budget.limits.bytes, size).await
    }

    pub(super) async fn make_room_to_grow(&'static self, size: usize) -> Result<(), GameError> {
        let budget = self.budget.limits.bytes;
        let bytes = if size <= SMALL_GAME { budget.saturating_add(budget / 4) } else { budget };
        self.make_room(usize::MAX, bytes, size).await
    }

    /// `size` is that of the game that wants the room.
    async fn make_room(
        &'static self,
        games: usize,
        bytes: usize,
        size: usize,
    ) -> Result<(), GameError> {
        if !self.budget.is_over(games, bytes) {
            return Ok(());
        }
        if !self.store.is_durable() {
            return Err(GameError::CacheFull);
        }
        let _one_at_a_time = self.budget.evicting.lock().await;
        if self.budget.is_over(games, bytes) {
            let evict =
                move || (0..2).for_each(|_| self.live.retain(|_, slot| !self.budget.evicts(slot)));
            _ = tokio::task::spawn_blocking(evict).await;
        }
        // Games in use cannot be evicted. The requests in flight bound their number, but not their size.
        if size > SMALL_GAME && self.budget.is_over(usize::MAX, bytes) {
            Err(GameError::CacheFull)
        } else {
            Ok(())
        }
    }
}
