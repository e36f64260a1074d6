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
/// Anyone can send an unknown `kid`, so that may cause a fetch only this often.
const ON_DEMAND: Duration = Duration::from_mins(1);

enum Source {
    Fixed,
    File(PathBuf),
    Url(Client, Url),
}

pub struct KeyRing {
    source: Source,
    keys: RwLock<Arc<[Key]>>,
    /// Locked during a fetch.
    fetches: Mutex<Fetches>,
}

#[derive(Default)]
struct Fetches {
    demanded_at: Option<Instant>,
    has_failed: bool,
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
        Self { source, keys: RwLock::new(keys.into()), fetches: Mutex::default() }
    }

    pub fn keys(&self) -> Arc<[Key]> {
        Arc::clone(&self.keys.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Runs for as long as the server does.
    pub async fn keep_fresh(&self) {
        loop {
            self.fetch(&mut *self.fetches.lock().await).await;
            tokio::time::sleep(if self.keys().is_empty() { RETRY } else { REFRESH }).await;
        }
    }

    /// Fetches the keys if none is `wanted` and that is allowed. Says whether the keys are known to be current.
    pub async fn look_again(&self, wanted: impl Fn(&Key) -> bool) -> bool {
        let mut fetches = self.fetches.lock().await;
        if !self.keys().iter().any(wanted)
            && fetches.demanded_at.is_none_or(|at| at.elapsed() >= ON_DEMAND)
        {
            fetches.demanded_at = Some(Instant::now());
            self.fetch(&mut fetches).await;
        }
        !fetches.has_failed && !self.keys().is_empty()
    }

    async fn fetch(&self, fetches: &mut Fetches) {
        let outcome = self.source.read().await;
        fetches.has_failed = outcome.is_err();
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
    }
}

const NO_KEY: &str = "has no RS256, ES256 or EdDSA key for signatures; for HS256, use --jwt-secret";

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
