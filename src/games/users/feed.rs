//! All of one user's games as they change, and their ratings and tournaments.
//! Their unfinished games are watched like any other, and a
//! signal tells of the rest. So a move sends no signal, and costs nothing for users who do not follow.

use foldhash::{HashMap, HashSet};
use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream::FuturesUnordered};

use super::lists::{Place, Progress};
use crate::{
    games::{GameError, Games, effects::Transition, tournaments::entries::Entries, watch::Watch},
    rating::RatingChange,
    session::{GameId, TournamentId, UserId, View},
    store::{Commit, Signal, Signals, Topic},
};

/// What a feed opens with.
const GAMES: usize = 100;
const CHALLENGES: usize = 20;
/// The most unfinished games whose moves it follows. It still tells when others begin and end.
const MAX_WATCHED: usize = 1000;
/// A challenge is followed only while fewer games than this are, so that strangers cannot crowd games out.
const ROOM_FOR_CHALLENGES: usize = 500;

pub fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, before, ref after, .. } = transition;
    let is_new =
        |seat, user: &UserId| before.user_in(seat).is_none_or(|earlier| earlier.user != *user);
    let seated = after
        .users
        .iter()
        .filter(|now| after.is_over || is_new(now.seat, &now.user))
        .map(|now| &now.user);
    let challenged = after
        .challenged
        .iter()
        .filter(|_| after.challenged != before.challenged && !after.is_unwelcome);
    seated
        .chain(challenged)
        .for_each(|user| commit.signal(Topic::Feed(user.key()), Signal::Game(id)));
}

pub enum News {
    Game(GameId, Box<View>),
    /// Of a game that was unfinished.
    Deletion(GameId),
    Rating(RatingChange),
    /// A tournament has reached this version.
    Tournament(TournamentId, usize),
}

pub struct Feed {
    games: &'static Games,
    user: UserId,
    signals: Signals,
    tournaments: Entries,
    /// The games to look at, last first, and whether to tell of one even if it is new to the feed.
    pending: Vec<(GameId, bool)>,
    /// The last version that was told or passed over.
    known: HashMap<GameId, u32>,
    watched: HashSet<GameId>,
    changes: FuturesUnordered<BoxFuture<'static, (GameId, Watch, Option<View>)>>,
}

impl Games {
    pub async fn feed(&'static self, user: UserId) -> Result<Feed, GameError> {
        // Subscribed first, so that no game falls between the lists and the signals.
        let signals = self.store.signals(Topic::Feed(user.key()));
        let (pending, known, watched, changes) = Default::default();
        let tournaments = Entries::new(self, user.key());
        let mut feed =
            Feed { games: self, user, signals, tournaments, pending, known, watched, changes };
        feed.list().await.and(Ok(feed))
    }
}

impl Feed {
    /// It ends with its user, and when the store fails, since a reconnect misses nothing.
    pub async fn next(&mut self) -> Option<News> {
        loop {
            let (id, watch, view, is_told) = if let Some((id, is_told)) = self.pending.pop() {
                let Some((watch, view)) = Box::pin(self.look_at(id)).await.ok()? else { continue };
                (id, watch, view, is_told)
            } else if let Some((id, version)) = self.tournaments.news.pop() {
                return Some(News::Tournament(id, version));
            } else {
                tokio::select! {
                    biased;
                    signal = self.signals.next() => {
                        match signal {
                            Signal::Game(id) => self.pending.push((id, true)),
                            Signal::Rating(change) => return Some(News::Rating(change)),
                            Signal::Tournament(id, _) => Box::pin(self.tournaments.look_at(id)).await.ok()?,
                            Signal::End => return None,
                            Signal::Look | Signal::Phrase(..) => Box::pin(self.catch_up()).await.ok()?,
                        }
                        continue;
                    }
                    Some((id, watch, view)) = self.changes.next() => {
                        self.watched.remove(&id);
                        let Some(view) = view else { return Some(News::Deletion(id)) };
                        (id, watch, view, true)
                    }
                    (id, signal) = self.tournaments.signal() => {
                        match signal {
                            Signal::Tournament(_, version) => self.tournaments.note(id, version),
                            _ => Box::pin(self.tournaments.look_at(id)).await.ok()?,
                        }
                        continue;
                    }
                }
            };
            let is_news = self.known.insert(id, view.version) != Some(view.version);
            self.keep_watching(id, watch, &view);
            if is_news && is_told {
                return Some(News::Game(id, view.into()));
            }
        }
    }

    async fn list(&mut self) -> Result<(), GameError> {
        let list =
            |progress, limit| self.games.list(&self.user, Some(progress), Place::AFTER_ALL, limit);
        let (games, challenges) = (
            list(Progress::Playing, MAX_WATCHED).await?,
            list(Progress::Challenged, ROOM_FOR_CHALLENGES).await?,
        );
        let (newest_games, older_games) = games.split_at(games.len().min(GAMES));
        let (newest, older) = challenges.split_at(challenges.len().min(CHALLENGES));
        let told = newest_games.iter().chain(newest).map(|&(id, _)| (id, true));
        let untold = older_games.iter().chain(older).map(|&(id, _)| (id, false));
        self.pending = told.chain(untold).rev().collect();
        self.tournaments.list().await
    }

    /// After lost signals. A crowd of feeds may need this at once, so they take turns.
    async fn catch_up(&mut self) -> Result<(), GameError> {
        let _turn = self.games.refreshes.acquire().await;
        self.list().await
    }

    /// Nothing if the game is watched already, or gone, or not for this user to see.
    async fn look_at(&mut self, id: GameId) -> Result<Option<(Watch, View)>, GameError> {
        if self.watched.contains(&id) {
            return Ok(None);
        }
        let (watch, view) = match self.games.watch(id).await {
            Err(GameError::NotFound | GameError::CorruptJournal(_)) => return Ok(None),
            outcome => outcome?,
        };
        let is_theirs = view.player_of(&self.user).is_some()
            || self.games.awaits_answer(id, &self.user).await?;
        Ok(is_theirs.then_some((watch, view)))
    }

    fn keep_watching(&mut self, id: GameId, mut watch: Watch, view: &View) {
        let room = ROOM_FOR_CHALLENGES + view.player_of(&self.user).map_or(0, |_| MAX_WATCHED);
        if view.result.is_none() && self.watched.len() < room {
            let version = view.version.into();
            self.watched.insert(id);
            self.changes.push(
                async move {
                    let view = watch.after(version).await.ok();
                    (id, watch, view)
                }
                .boxed(),
            );
        }
        if self.known.len() > self.watched.len() + GAMES {
            self.known.retain(|known, _| *known == id || self.watched.contains(known));
        }
    }
}
