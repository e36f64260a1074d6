//! Short messages to whoever follows a topic, on any replica. They are sent with a commit, and only if it is made.
//!
//! On PostgreSQL they pass through an unlogged table, which each replica polls. Unlike a
//! notification, that works through a pooler, loses none, and may hold a game's id.

use std::time::Duration;

use dashmap::{DashMap, Entry};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{Notify, broadcast},
    time::{sleep, timeout},
};

use super::{Commit, Statement, Store, Topic, sql};
use crate::{
    rating::RatingChange,
    session::{self, GameId, Hash, Millis, TournamentId},
};

const POLL: Duration = Duration::from_millis(200);
/// Lets the signals of a busy replica's commits gather, so that they share a poll.
const GATHERING_TIME: Duration = Duration::from_millis(20);
/// Rows are kept for at least this long.
const KEPT: Millis = 10_000;
/// A follower that is further behind gets [`Signal::Look`] in place of what it missed.
const BACKLOG: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub enum Signal {
    /// Anything may have changed.
    Look,
    /// This game of the user's has.
    Game(GameId),
    /// A player has said a phrase. Both are given by their numbers.
    Phrase(u8, u8),
    Rating(RatingChange),
    /// This tournament has reached this version. On a user's feed, they have joined or left it.
    Tournament(TournamentId, usize),
    /// The user is no more.
    End,
}

#[derive(Default)]
pub(super) struct Followers {
    by_key: DashMap<Hash, broadcast::Sender<Signal>, foldhash::fast::RandomState>,
    row_added: Notify,
}

pub struct Signals {
    followers: &'static Followers,
    key: Hash,
    receiver: Option<broadcast::Receiver<Signal>>,
}

impl Commit {
    pub fn signal(&mut self, topic: Topic, signal: Signal) {
        self.signals.push((topic.key(), signal));
    }
}

pub(super) fn row((key, signal): &(Hash, Signal)) -> Statement {
    sql!(
        "INSERT INTO inarow_signals (key, body, at) VALUES ($1, $2, $3)",
        *key,
        serde_json::to_string(signal).ok(),
        session::now()
    )
}

impl Store {
    pub fn signals(&'static self, topic: Topic) -> Signals {
        let (followers, key) = (&self.followers, topic.key());
        let receiver = followers
            .by_key
            .entry(key)
            .or_insert_with(|| broadcast::Sender::new(BACKLOG))
            .subscribe();
        Signals { followers, key, receiver: Some(receiver) }
    }

    /// For the signals of a commit that has been made.
    pub(super) fn send(&self, signals: Vec<(Hash, Signal)>) {
        for (key, signal) in signals {
            if self.is_shared() {
                self.followers.row_added.notify_one()
            } else {
                self.deliver(key, signal)
            }
        }
    }

    fn deliver(&self, key: Hash, signal: Signal) {
        self.followers.by_key.get(&key).inspect(|sender| _ = sender.send(signal));
    }

    /// Delivers the signals of all replicas. On a shared store it never returns.
    pub async fn relay_signals(&self) {
        let (mut oldest_open, mut seen) = (0, HashSet::default());
        let [mut polled_at, mut swept_at] = [session::now(); 2];
        while self.is_shared() {
            // Transactions commit in any order, so rows are read again until all older ones have ended.
            let poll = sql!(
                "SELECT oldest_open, id, key, body FROM txid_snapshot_xmin(txid_current_snapshot()) AS oldest_open
                 LEFT JOIN inarow_signals ON transaction >= $1 ORDER BY id",
                oldest_open
            );
            let Ok(rows) =
                self.query::<(i64, Option<i64>, Option<Hash>, Option<String>)>(poll).await
            else {
                sleep(5 * POLL).await;
                continue;
            };
            let (before, now) = (std::mem::take(&mut seen), session::now());
            for (oldest, id, key, body) in rows {
                oldest_open = oldest;
                seen.insert(id);
                let signal = body
                    .filter(|_| !before.contains(&id))
                    .and_then(|body| serde_json::from_str(&body).ok());
                key.zip(signal).into_iter().for_each(|(key, signal)| self.deliver(key, signal));
            }
            if now - std::mem::replace(&mut polled_at, now) > KEPT {
                self.followers.by_key.iter().for_each(|sender| _ = sender.send(Signal::Look));
            }
            if now - swept_at > KEPT {
                swept_at = now;
                _ = self
                    .commit(Commit::of([sql!(
                        "DELETE FROM inarow_signals WHERE at < $1",
                        now - KEPT
                    )]))
                    .await;
            }
            sleep(GATHERING_TIME).await;
            _ = timeout(POLL, self.followers.row_added.notified()).await;
        }
    }
}

impl Signals {
    pub async fn next(&mut self) -> Signal {
        let Some(receiver) = &mut self.receiver else { return Signal::End };
        receiver.recv().await.unwrap_or(Signal::Look)
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        // The receiver must be gone before the count is read.
        self.receiver = None;
        if let Entry::Occupied(sender) = self.followers.by_key.entry(self.key)
            && sender.get().receiver_count() == 0
        {
            sender.remove();
        }
    }
}
