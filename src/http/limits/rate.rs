//! `--rate-limit`

use std::{num::NonZeroU32, time::Duration};

use governor::{DefaultKeyedRateLimiter, Quota};

use crate::session::Requester;

pub struct RateLimiter(DefaultKeyedRateLimiter<Requester>);

impl RateLimiter {
    pub fn new(per_second: NonZeroU32) -> Self {
        Self(DefaultKeyedRateLimiter::keyed(Quota::per_second(per_second)))
    }

    pub fn admits(&self, requester: &Requester) -> bool {
        self.0.check_key(requester).is_ok()
    }

    /// Never returns.
    pub async fn forget_idle_clients(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(10)).await;
            self.0.retain_recent();
            self.0.shrink_to_fit();
        }
    }
}
