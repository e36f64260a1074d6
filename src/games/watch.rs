//! Following a game, wherever its moves are made.

use std::time::Duration;

use dashmap::Entry;

use super::{GameError, Games};
use crate::{
    session::{self, GameId, Session, View},
    store::Head,
};

/// How soon a change on another replica is noticed when its notification was lost.
const POLL: Duration = Duration::from_secs(1);

/// While it lives, this replica keeps its copy of the game up to date.
pub struct Watch {
    games: &'static Games,
    id: GameId,
}

impl Games {
    /// Starts to follow a game, and gives it as it stands.
    pub async fn watch(&'static self, id: GameId) -> Result<(Watch, View), GameError> {
        // Counted first, so that no notification falls between the read and the watch.
        *self.watched.entry(id).or_default() += 1;
        let watch = Watch { games: self, id };
        Ok((watch, self.read(id, |session| session.view(session::now())).await?))
    }

    /// Brings watched games up to date with other replicas' changes. On a shared store it never returns.
    pub(super) async fn follow_replicas(&'static self) {
        let Some(store) = Some(&self.store).filter(|store| store.is_shared()) else { return };
        let poll = async {
            loop {
                tokio::time::sleep(POLL).await;
                let ids = Vec::from_iter(self.watched.iter().map(|entry| *entry.key()));
                for ids in ids.chunks(2000) {
                    store.heads(ids).await.into_iter().flatten().for_each(|head| self.notice(head));
                }
            }
        };
        tokio::join!(store.listen(|head| self.notice(head)), poll);
    }

    fn notice(&'static self, head: Head) {
        if !self.watched.contains_key(&head.id) {
            return;
        }
        let known = self
            .live
            .get(&head.id)
            .and_then(|slot| slot.try_lock().ok()?.session.as_ref().map(Session::changes));
        if head.changes.is_none() || known < head.changes {
            self.refresh(head.id);
        }
    }
}

impl Watch {
    /// The game, once it has passed `version`. Nothing is queued, so a slow reader skips to the latest.
    pub async fn after(&self, version: u64) -> Result<View, GameError> {
        loop {
            let mut news = match self.games.load(self.id).await {
                Ok(guard) if u64::from(guard.session()?.version()) > version => {
                    return Ok(guard.session()?.view(session::now()));
                }
                Ok(mut guard) => guard.subscribe(),
                Err(GameError::Store(_) | GameError::CacheFull) => {
                    tokio::time::sleep(POLL).await;
                    continue;
                }
                Err(error) => return Err(error),
            };
            _ = news.changed().await;
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Entry::Occupied(mut watchers) = self.games.watched.entry(self.id) {
            *watchers.get_mut() -= 1;
            if *watchers.get() == 0 {
                watchers.remove();
            }
        }
    }
}
