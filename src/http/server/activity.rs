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

/// Whether a connection is getting anywhere. One timer a connection covers silence, slow heads,
/// idling and answers that nobody reads, and costs a request almost nothing.
pub struct Activity {
    opened: Instant,
    /// In milliseconds from `opened`.
    deadline: AtomicU64,
    /// Requests being answered. Each has timeouts of its own.
    in_flight: AtomicU32,
    /// Cancelled when its answer must make room for others.
    pub give_way: CancellationToken,
    /// Whether the latest request's body has yet to be read to its end.
    pub has_unread_body: AtomicBool,
}

impl Activity {
    pub fn new(patience: Duration) -> Self {
        Self {
            opened: Instant::now(),
            deadline: (patience.as_millis() as u64).into(),
            in_flight: 0.into(),
            give_way: CancellationToken::new(),
            has_unread_body: false.into(),
        }
    }

    pub fn extend(&self, patience: Duration) {
        self.deadline.store((self.opened.elapsed() + patience).as_millis() as u64, Relaxed);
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
