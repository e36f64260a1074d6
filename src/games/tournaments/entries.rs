//! The tournaments that one user is in, for their stream. A change sends one signal, however many play.

use futures_util::future::{FutureExt, pending, select_all};

use crate::{
    games::{GameError, Games},
    session::{Hash, TournamentId},
    store::{Signal, Signals, Topic, sql},
};

/// Beyond this, the one that was joined first is let go.
const MAX_FOLLOWED: usize = 100;

pub struct Entries {
    games: &'static Games,
    entrant: Hash,
    followed: Vec<Entry>,
    /// The versions that are yet to be told.
    pub news: Vec<(TournamentId, usize)>,
}

struct Entry {
    id: TournamentId,
    signals: Signals,
    told: Option<usize>,
}

impl Entries {
    pub fn new(games: &'static Games, entrant: Hash) -> Self {
        Self { games, entrant, followed: Vec::new(), news: Vec::new() }
    }

    /// Follows those that are unfinished.
    pub async fn list(&mut self) -> Result<(), GameError> {
        let unfinished = sql!(
            "SELECT id FROM inarow_entrants JOIN inarow_tournaments ON id = tournament
             WHERE entrant = $1 AND is_over = false ORDER BY created_at DESC LIMIT $2",
            self.entrant,
            MAX_FOLLOWED
        );
        for (id,) in self.games.store.query(unfinished).await?.into_iter().rev() {
            self.look_at(id).await?;
        }
        Ok(())
    }

    /// Waits for a signal from any of them. It may be cancelled.
    pub async fn signal(&mut self) -> (TournamentId, Signal) {
        if self.followed.is_empty() {
            return pending().await;
        }
        let signals = self
            .followed
            .iter_mut()
            .map(|entry| async { (entry.id, entry.signals.next().await) }.boxed());
        select_all(signals).await.0
    }

    pub fn note(&mut self, id: TournamentId, version: usize) {
        let mut followed = self.followed.iter_mut();
        if let Some(entry) = followed.find(|entry| entry.id == id && entry.told < Some(version)) {
            entry.told = Some(version);
            self.news.push((id, version));
        }
    }

    /// Notes its version, and follows it from now on if the user is in it.
    pub async fn look_at(&mut self, id: TournamentId) -> Result<(), GameError> {
        if self.followed.iter().all(|entry| entry.id != id) {
            self.followed.drain(..self.followed.len().saturating_sub(MAX_FOLLOWED - 1));
            self.followed.push(Entry {
                id,
                signals: self.games.store.signals(Topic::Tournament(id)),
                told: None,
            });
        }
        let state = sql!(
            "SELECT version, EXISTS (SELECT 1 FROM inarow_entrants WHERE tournament = $1 AND entrant = $2)
             FROM inarow_tournaments WHERE id = $1",
            id, self.entrant
        );
        let state: Option<(usize, bool)> = self.games.store.query(state).await?.pop();
        state.inspect(|&(version, _)| self.note(id, version));
        if state.is_none_or(|(_, is_entrant)| !is_entrant) {
            self.followed.retain(|entry| entry.id != id);
        }
        Ok(())
    }
}
