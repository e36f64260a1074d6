//! A semaphore for each key, which exists only while someone holds it or waits for it.

use std::{
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use foldhash::HashMap;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct KeyedSemaphore<K> {
    permits: usize,
    /// Each key's semaphore, and how many tasks hold or wait for it.
    semaphores: Mutex<HashMap<K, (Arc<Semaphore>, usize)>>,
}

pub struct KeyedPermit<'a, K: Eq + Hash> {
    owner: &'a KeyedSemaphore<K>,
    key: K,
    _permit: Option<OwnedSemaphorePermit>,
}

impl<K: Eq + Hash> KeyedSemaphore<K> {
    pub fn new(permits: usize) -> Self {
        Self { permits, semaphores: Mutex::default() }
    }

    pub async fn acquire(&self, key: K) -> KeyedPermit<'_, K>
    where
        K: Clone,
    {
        let semaphore = {
            let mut all = self.semaphores();
            let new = || (Arc::new(Semaphore::new(self.permits)), 0);
            let (semaphore, count) = all.entry(key.clone()).or_insert_with(new);
            *count += 1;
            Arc::clone(semaphore)
        };
        // Made before the wait, so that a cancelled wait also lowers the count.
        let mut permit = KeyedPermit { owner: self, key, _permit: None };
        permit._permit = semaphore.acquire_owned().await.ok();
        permit
    }

    /// How many hold or wait for this key.
    pub fn demand(&self, key: &K) -> usize {
        self.semaphores().get(key).map_or(0, |&(_, count)| count)
    }

    /// How many keys are in demand.
    pub fn keys(&self) -> usize {
        self.semaphores().len()
    }

    fn semaphores(&self) -> MutexGuard<'_, HashMap<K, (Arc<Semaphore>, usize)>> {
        self.semaphores.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Eq + Hash> Drop for KeyedPermit<'_, K> {
    fn drop(&mut self) {
        let mut all = self.owner.semaphores();
        match all.get_mut(&self.key) {
            Some((_, count @ 2..)) => *count -= 1,
            _ => _ = all.remove(&self.key),
        }
    }
}
