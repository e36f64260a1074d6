//! What every handler shares.

use prometheus_client::registry::Registry;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_util::sync::CancellationToken;

use super::{
    Settings,
    error::{Code, Problem},
    limits::{Guesses, RateLimiter, Transit, Workers},
    metrics::Metrics,
};
use crate::{games::Games, sign_in::SignIn, webhooks::Webhooks};

/// How much the service takes on at once.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub request_bytes: usize,
    pub connections: u32,
    pub streams: u32,
}

/// What the service is made from, all of which has been opened and checked.
pub struct Components {
    pub settings: Settings,
    pub capacity: Capacity,
    pub games: Games,
    pub sign_in: Option<SignIn>,
    pub webhooks: Option<Webhooks>,
    pub metrics: Registry,
}

pub struct Service {
    pub settings: Settings,
    pub games: Games,
    pub sign_in: Option<SignIn>,
    pub webhooks: Option<Webhooks>,
    pub transit: Transit,
    /// Places for compressing long answers. Without one, an answer goes as it is.
    pub compressors: Semaphore,
    pub workers: Workers,
    /// Places for event streams and long polls.
    pub streams: Semaphore,
    pub rate_limiter: Option<RateLimiter>,
    pub guesses: Guesses,
    pub metrics: Metrics,
    pub stopping: CancellationToken,
}

/// The service lives as long as the process, so requests share it without counting references.
pub type App = &'static Service;

impl Service {
    /// Makes the service, and starts the work that no request asks for.
    pub fn start(components: Components, stopping: CancellationToken) -> App {
        let Components { settings, capacity, games, sign_in, webhooks, metrics } = components;
        let memory = capacity.request_bytes;
        let app: App = Box::leak(Box::new(Self {
            games,
            sign_in,
            webhooks,
            transit: Transit::new(memory / 8 * 3),
            compressors: Semaphore::new(4),
            workers: Workers::new(memory / 8 * 5),
            streams: Semaphore::new(capacity.streams as usize),
            rate_limiter: settings.rate_limit.and_then(|rate| rate.0).map(RateLimiter::new),
            guesses: Guesses::default(),
            metrics: Metrics::new(metrics),
            settings,
            stopping,
        }));
        tokio::spawn(app.games.keep_up(&app.stopping));
        tokio::spawn(app.guesses.forget_idle_clients());
        if let Some(sign_in) = &app.sign_in {
            tokio::spawn(sign_in.keep_keys_fresh());
        }
        if let Some(webhooks) = &app.webhooks {
            tokio::spawn(webhooks.deliver(app.games.store()));
        }
        if let Some(limiter) = &app.rate_limiter {
            tokio::spawn(limiter.forget_idle_clients());
        }
        app
    }

    pub fn admit_guests(&self) -> Result<(), Problem> {
        let remedy = "this server takes no guests; use the app's own sign-in";
        self.settings.guests.then_some(()).ok_or_else(|| Problem::new(Code::Unauthorized, remedy))
    }

    /// A place for an event stream or a long poll.
    pub fn watcher_place(&'static self) -> Result<SemaphorePermit<'static>, Problem> {
        let full = "the server has as many watchers as it may; try again shortly";
        self.streams.try_acquire().map_err(|_| Problem::new(Code::Overloaded, full))
    }
}
