//! Who waits for news of which topic. Nothing is queued: a watcher is woken, and reads again.

use std::sync::atomic::AtomicBool;

use dashmap::{DashMap, Entry};
use tokio::sync::watch;

use crate::{
    session::{Hash, Millis},
    store::{Tip, Topic},
};

/// By the topic's key.
#[derive(Default)]
pub(super) struct Watchers(pub DashMap<Hash, Watched, foldhash::fast::RandomState>);

pub(super) struct Watched {
    pub topic: Topic,
    /// Where the topic's journal ends. None tells the watchers to read it themselves.
    pub tip: watch::Sender<Option<Tip>>,
    pub awaits_refresh: AtomicBool,
}

pub(super) struct Subscription {
    watchers: &'static Watchers,
    key: Hash,
    tip: watch::Receiver<Option<Tip>>,
}

impl Watchers {
    pub fn subscribe(&'static self, topic: Topic) -> Subscription {
        let key = topic.key();
        let new = || Watched { topic, tip: watch::Sender::default(), awaits_refresh: false.into() };
        Subscription {
            watchers: self,
            key,
            tip: self.0.entry(key).or_insert_with(new).tip.subscribe(),
        }
    }

    pub fn tell(&self, topic: Topic, tip: Option<Tip>) {
        if let Some(watched) = self.0.get(&topic.key()) {
            watched
                .tip
                .send_if_modified(|known| std::mem::replace(known, tip) != tip || tip.is_none());
        }
    }

    /// Wakes the watchers of topics unchanged since `cutoff`, which may have expired.
    pub fn alert_before(&self, cutoff: Millis) {
        for watched in &self.0 {
            watched
                .tip
                .send_if_modified(|known| known.take_if(|tip| tip.changed_at < cutoff).is_some());
        }
    }
}

impl Subscription {
    pub async fn woken(&mut self) {
        _ = self.tip.changed().await;
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        // Drop the receiver first, or two watchers that leave together could each see the other, and leak the entry.
        self.tip = watch::channel(None).1;
        if let Entry::Occupied(watched) = self.watchers.0.entry(self.key)
            && watched.get().tip.is_closed()
        {
            watched.remove();
        }
    }
}
