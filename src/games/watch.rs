//! Following a game, wherever its moves are made. A watcher keeps no game in memory: it loads the
//! game when it hears that the journal has moved.

use std::{
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    time::Duration,
};

use dashmap::Entry;
use tokio::sync::watch;

use super::{GameError, Games};
use crate::{
    session::{self, GameId, Millis, View},
    store::{Head, Tip},
};

/// How soon a change on another replica is noticed when its notification was lost.
const POLL: Duration = Duration::from_secs(1);

pub(super) struct Watched {
    id: GameId,
    /// Tells the game's watchers where its journal ends, or with nothing that they must find out.
    news: watch::Sender<Option<Tip>>,
    awaits_refresh: AtomicBool,
}

pub struct Watch {
    games: &'static Games,
    id: GameId,
    news: watch::Receiver<Option<Tip>>,
    /// Kept here, so that a wait that is given up halfway loses no news.
    has_news: bool,
}

impl Games {
    /// Starts to follow a game, and gives it as it stands.
    pub async fn watch(&'static self, id: GameId) -> Result<(Watch, View), GameError> {
        // Subscribed first, so that no change falls between the read and the watch.
        let news = self
            .watched
            .entry(id.topic())
            .or_insert_with(|| Watched {
                id,
                news: watch::Sender::default(),
                awaits_refresh: false.into(),
            })
            .news
            .subscribe();
        let watch = Watch { games: self, id, news, has_news: false };
        Ok((watch, self.read(id, |session| session.view(session::now())).await?))
    }

    pub(super) fn tell_watchers(&self, id: GameId, tip: Option<Tip>) {
        if let Some(watched) = self.watched.get(&id.topic()) {
            watched
                .news
                .send_if_modified(|known| std::mem::replace(known, tip) != tip || tip.is_none());
        }
    }

    /// Has the watchers of old games look whether those are still there.
    pub(super) fn alert_watchers_before(&self, cutoff: Millis) {
        for watched in &self.watched {
            watched
                .news
                .send_if_modified(|known| known.take_if(|tip| tip.changed_at < cutoff).is_some());
        }
    }

    /// Brings watched games up to date with other replicas' changes. On a shared store it never returns.
    pub(super) async fn follow_replicas(&'static self) {
        let Some(store) = Some(&self.store).filter(|store| store.is_shared()) else { return };
        let poll = async {
            loop {
                tokio::time::sleep(POLL).await;
                let ids = Vec::from_iter(self.watched.iter().map(|watched| watched.id));
                for ids in ids.chunks(2000) {
                    store.heads(ids).await.into_iter().flatten().for_each(|head| self.notice(head));
                }
            }
        };
        tokio::join!(store.listen(|head| self.notice(head)), poll);
    }

    fn notice(&'static self, head: Head) {
        let Some(watched) = self.watched.get(&head.topic) else { return };
        if head.changes.is_none() || watched.news.borrow().map(|tip| tip.changes) < head.changes {
            self.refresh(&watched);
        }
    }

    pub(super) fn refresh_watched_games(&'static self) {
        self.watched.iter().for_each(|watched| self.refresh(&watched));
    }

    /// Has a game read in the background, in its turn, which brings it up to date.
    fn refresh(&'static self, &Watched { id, ref awaits_refresh, .. }: &Watched) {
        if !awaits_refresh.swap(true, SeqCst) {
            tokio::spawn(async move {
                let _turn = self.refreshes.acquire().await;
                self.watched
                    .get(&id.topic())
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
                _ = self.news.changed().await;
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

impl Drop for Watch {
    fn drop(&mut self) {
        // The receiver must be gone before the count is read, or two last watchers could each leave it to the other.
        self.news = watch::channel(None).1;
        if let Entry::Occupied(watched) = self.games.watched.entry(self.id.topic())
            && watched.get().news.is_closed()
        {
            watched.remove();
        }
    }
}
