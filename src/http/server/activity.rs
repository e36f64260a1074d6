//! Notices a connection, or one stream of it, that has stalled.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::http::app::App;

/// Whether a connection is making progress. One timer for each covers silence, slow headers,
/// idling and answers that nobody reads, and costs a request almost nothing.
pub struct Activity {
    opened: Instant,
    /// These two are in milliseconds from `opened`.
    deadline: AtomicU64,
    active_at: AtomicU64,
    /// Answers whose bodies are still being sent.
    sending: AtomicU32,
    /// Requests being answered. Each has timeouts of its own.
    in_flight: AtomicU32,
    /// Cancelled when its response is evicted from the memory budget.
    pub eviction: CancellationToken,
    /// Whether the latest request's body has yet to be read to its end.
    pub has_unread_body: AtomicBool,
}

impl Activity {
    pub fn new(patience: Duration) -> Self {
        Self {
            opened: Instant::now(),
            deadline: (patience.as_millis() as u64).into(),
            active_at: 0.into(),
            sending: 0.into(),
            in_flight: 0.into(),
            eviction: CancellationToken::new(),
            has_unread_body: false.into(),
        }
    }

    pub fn extend(&self, patience: Duration) {
        let now = self.opened.elapsed();
        self.active_at.store(now.as_millis() as u64, Relaxed);
        self.deadline.store((now + patience).as_millis() as u64, Relaxed);
    }

    /// Whether it has had no request and no answer under way for this long.
    pub fn is_idle_for(&self, time: Duration) -> bool {
        self.in_flight.load(Relaxed) + self.sending.load(Relaxed) == 0
            && self.opened.elapsed() >= Duration::from_millis(self.active_at.load(Relaxed)) + time
    }

    pub async fn stalled(&self) {
        let deadline = || self.opened + Duration::from_millis(self.deadline.load(Relaxed));
        loop {
            sleep_until(deadline()).await;
            if self.in_flight.load(Relaxed) > 0 {
                sleep(Duration::from_secs(1)).await;
            } else if deadline() <= Instant::now() {
                return;
            }
        }
    }
}

/// Counts a request as being answered, until it is dropped.
pub struct InFlightGuard(Arc<Activity>, App);

impl InFlightGuard {
    pub fn new(activity: &Arc<Activity>, app: App) -> Self {
        activity.in_flight.fetch_add(1, Relaxed);
        Self(Arc::clone(activity), app)
    }
}

impl Drop for InFlightGuard {
    fn drop(&mut self) {
        self.0.extend(self.1.settings.idle_timeout);
        self.0.in_flight.fetch_sub(1, Relaxed);
    }
}

/// Counts an answer's body as being sent, until it is dropped.
pub struct SendingGuard(pub Arc<Activity>);

impl SendingGuard {
    pub fn new(activity: Arc<Activity>) -> Self {
        activity.sending.fetch_add(1, Relaxed);
        Self(activity)
    }
}

impl Drop for SendingGuard {
    fn drop(&mut self) {
        self.0.sending.fetch_sub(1, Relaxed);
    }
}
