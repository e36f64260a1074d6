//! The provider's current keys. Reading them never waits for a fetch.

use std::{
    path::PathBuf,
    sync::{Arc, PoisonError, RwLock},
    time::{Duration, Instant},
};

use reqwest::{Client, Url};
use tokio::sync::Mutex;

use super::keys::Key;
use crate::outbound;

const TIMEOUT: Duration = Duration::from_secs(3);
const MAX_BYTES: usize = 1 << 20;
/// How long a key that has been withdrawn may go on being accepted.
const REFRESH: Duration = Duration::from_mins(5);
/// How often a fetch is tried while there are no keys at all.
const RETRY: Duration = Duration::from_secs(5);
/// Anyone can send an unknown `kid`, so that may cause a fetch from a URL only this often.
const ON_DEMAND: Duration = Duration::from_mins(1);

enum Source {
    Fixed,
    File(PathBuf),
    Url(Client, Url),
}

pub struct KeyRing {
    source: Source,
    keys: RwLock<Arc<[Key]>>,
    /// When an unknown key last caused a fetch. It is locked during every fetch.
    demanded_at: Mutex<Option<Instant>>,
}

impl KeyRing {
    pub fn fixed(key: Key) -> Self {
        Self::new(Source::Fixed, vec![key])
    }

    /// A file must be good now. A key server need not be up yet.
    pub async fn at(place: &str) -> Result<Self, String> {
        if let Some(url) = outbound::web_url(place) {
            return Ok(Self::new(Source::Url(outbound::client(TIMEOUT)?, url), Vec::new()));
        }
        let source = Source::File(place.into());
        let keys = source.read().await.map_err(|why| {
            format!("--jwt-keys takes a URL or a file, and this file is of no use: {why}")
        })?;
        match keys.filter(|keys| !keys.is_empty()) {
            Some(keys) => Ok(Self::new(source, keys)),
            None => Err(format!("the file of --jwt-keys {NO_KEY}")),
        }
    }

    fn new(source: Source, keys: Vec<Key>) -> Self {
        Self { source, keys: RwLock::new(keys.into()), demanded_at: Mutex::default() }
    }

    pub fn keys(&self) -> Arc<[Key]> {
        Arc::clone(&self.keys.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Runs for as long as the server does.
    pub async fn keep_fresh(&self) {
        loop {
            let fetching = self.demanded_at.lock().await;
            self.fetch().await;
            drop(fetching);
            tokio::time::sleep(if self.keys().is_empty() { RETRY } else { REFRESH }).await;
        }
    }

    /// Fetches the keys if none is `wanted`, within the limit of `ON_DEMAND`. Says whether they are
    /// known to be current: false if the fetch was held back or failed.
    pub async fn look_again(&self, wanted: impl Fn(&Key) -> bool) -> bool {
        let mut demanded_at = self.demanded_at.lock().await;
        if self.keys().iter().any(wanted) {
            return true;
        }
        if matches!(self.source, Source::Url(..))
            && demanded_at.is_some_and(|at| at.elapsed() < ON_DEMAND)
        {
            return false;
        }
        *demanded_at = Some(Instant::now());
        self.fetch().await && !self.keys().is_empty()
    }

    /// Says whether it succeeded.
    async fn fetch(&self) -> bool {
        let outcome = self.source.read().await;
        let is_fetched = outcome.is_ok();
        match outcome {
            Ok(None) => {}
            Ok(Some(keys)) => {
                if keys.is_empty() {
                    tracing::warn!("the set at --jwt-keys {NO_KEY}");
                }
                *self.keys.write().unwrap_or_else(PoisonError::into_inner) = keys.into();
            }
            Err(why) => {
                tracing::warn!("--jwt-keys could not be read, so any known keys stay in use: {why}")
            }
        }
        is_fetched
    }
}

const NO_KEY: &str =
    "has no RSA, P-256, P-384 or Ed25519 key for signatures; for HS256, use --jwt-secret";

impl Source {
    /// None where the keys cannot change.
    async fn read(&self) -> Result<Option<Vec<Key>>, String> {
        let bytes = match self {
            Self::Fixed => return Ok(None),
            Self::File(path) => tokio::fs::read(path).await.map_err(|error| error.to_string())?,
            Self::Url(client, url) => {
                let response = client.get(url.clone()).send().await.map_err(outbound::describe)?;
                if !response.status().is_success() {
                    return Err(format!("it answered {}", response.status()));
                }
                outbound::read_body(response, MAX_BYTES).await?
            }
        };
        Key::read_set(&bytes).map(Some)
    }
}
