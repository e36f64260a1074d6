//! Following a game, wherever its moves are made. A watcher keeps no game in memory: it loads the
//! game when it hears that the journal has moved.

use std::{sync::atomic::Ordering::SeqCst, time::Duration};

use super::{
    GameError, Games,
    watchers::{Subscription, Watched},
};
use crate::{
    session::{self, GameId, View},
    store::{Notice, Topic},
};

/// How soon a change on another replica is noticed when its notification was lost.
const POLL: Duration = Duration::from_secs(1);

pub struct Watch {
    games: &'static Games,
    id: GameId,
    subscription: Subscription,
    /// Kept here, so that a cancelled wait loses no wake-up.
    has_news: bool,
}

impl Games {
    /// Starts to follow a game, and gives it as it stands.
    pub async fn watch(&'static self, id: GameId) -> Result<(Watch, View), GameError> {
        // Subscribed first, so that no change falls between the read and the watch.
        let subscription = self.watchers.subscribe(Topic::Game(id));
        let watch = Watch { games: self, id, subscription, has_news: false };
        Ok((watch, self.read(id, |session| session.view(session::now())).await?))
    }

    /// Brings watched games up to date with other replicas' changes. On a shared store it never returns.
    pub(super) async fn follow_replicas(&'static self) {
        let Some(store) = Some(&self.store).filter(|store| store.is_shared()) else { return };
        let poll = async {
            loop {
                tokio::time::sleep(POLL).await;
                let ids = Vec::from_iter(
                    self.watchers.0.iter().filter_map(|watched| watched.topic.game()),
                );
                for ids in ids.chunks(2000) {
                    store
                        .poll(ids)
                        .await
                        .into_iter()
                        .flatten()
                        .for_each(|notice| self.notice(notice));
                }
            }
        };
        tokio::join!(store.listen(|notice| self.notice(notice)), poll);
    }

    fn notice(&'static self, Notice { key, changes }: Notice) {
        let Some(watched) = self.watchers.0.get(&key) else { return };
        if changes.is_none() || watched.tip.borrow().map(|tip| tip.changes) < changes {
            self.refresh(&watched);
        }
    }

    pub(super) fn refresh_watched_games(&'static self) {
        self.watchers.0.iter().for_each(|watched| self.refresh(&watched));
    }

    /// Queues a background read of a game, which brings it up to date and wakes its watchers.
    fn refresh(&'static self, watched: &Watched) {
        let topic @ Topic::Game(id) = watched.topic else { return };
        if !watched.awaits_refresh.swap(true, SeqCst) {
            tokio::spawn(async move {
                let _turn = self.refreshes.acquire().await;
                self.watchers
                    .0
                    .get(&topic.key())
                    .inspect(|watched| watched.awaits_refresh.store(false, SeqCst));
                Box::pin(self.read(id, |_| ())).await
            });
        }
    }
}

impl Watch {
    /// The game, once it has passed `version`, which must be no earlier than the last view's.
    /// Nothing is queued, so a slow reader skips to the latest.
    pub async fn after(&mut self, version: u64) -> Result<View, GameError> {
        loop {
            if !self.has_news {
                self.subscription.woken().await;
                self.has_news = true;
            }
            let guard = match self.games.load(self.id).await {
                Err(GameError::Store(_) | GameError::CacheFull) => {
                    tokio::time::sleep(POLL).await;
                    continue;
                }
                loaded => loaded?,
            };
            self.has_news = false;
            let session = guard.session()?;
            if u64::from(session.version()) > version {
                return Ok(session.view(session::now()));
            }
        }
    }
}
