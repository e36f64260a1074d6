//! Sends the webhooks that the store holds, apart from any request.
//!
//! A webhook is taken for a while before it is sent, and removed only afterwards. So replicas share
//! the work, and one that is killed in between loses nothing.

mod flags;
mod receiver;

use std::time::Duration;

pub use flags::WebhookFlags;
use prometheus_client::{
    metrics::{counter::Counter, gauge::Gauge},
    registry::{Registry, Unit},
};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};

use self::receiver::{Failure, Receiver};
use crate::{
    session::{Millis, now},
    store::{Settlement, Store, WEBHOOK_LIFETIME, Webhook},
};

const IN_FLIGHT: usize = 64;
/// Long enough to send a webhook and note the outcome.
const LEASE: Millis = 2 * receiver::TIMEOUT.as_millis() as Millis;
/// How soon a retry, or a webhook that another replica left, is noticed.
const POLL: Duration = Duration::from_millis(500);
/// Lets outcomes and new webhooks gather, so that few commits deal with many.
const GATHERING_TIME: Duration = Duration::from_millis(10);
/// The same while the receiver takes nothing, so that retries leave the store to the moves.
const FAILING_PACE: Duration = Duration::from_millis(100);
const FIRST_RETRY: Millis = 2000;
const LONGEST_RETRY: Millis = 60 * 60 * 1000;

pub struct Webhooks {
    receiver: Receiver,
    failures: Counter,
    backlog: Gauge,
    age: Gauge,
}

impl Webhooks {
    pub fn new(flags: &WebhookFlags, metrics: &mut Registry) -> Result<Option<Self>, String> {
        let Some(url) = &flags.webhook_url else {
            return Ok(None);
        };
        let (failures, backlog, age) = (Counter::default(), Gauge::default(), Gauge::default());
        metrics.register("webhook_failures", "Sends of a webhook that failed", failures.clone());
        metrics.register("webhook_outbox", "Webhooks not yet delivered", backlog.clone());
        metrics.register_with_unit(
            "webhook_outbox_age",
            "The age of the oldest of them",
            Unit::Seconds,
            age.clone(),
        );
        Ok(Some(Self {
            receiver: Receiver::new(url, &flags.webhook_secret)?,
            failures,
            backlog,
            age,
        }))
    }

    /// Brings the gauges up to date. While the store is down they stay as they were.
    pub async fn measure(&self, store: &Store) {
        if let Ok(Ok(backlog)) = timeout(Duration::from_secs(1), store.backlog()).await {
            self.backlog.set(backlog.count);
            self.age.set(backlog.oldest.map_or(0, |id| (now() - id.created_at()).max(0) / 1000));
        }
    }

    /// Runs for as long as the server does. Whatever the store fails to note is sent again after its lease.
    pub async fn deliver(&'static self, store: &Store) {
        let mut sends = JoinSet::new();
        loop {
            if let free @ 1.. = IN_FLIGHT - sends.len() {
                for webhook in
                    store.take_webhooks(now(), now() + LEASE, free).await.unwrap_or_default()
                {
                    sends.spawn(self.attempt(webhook));
                }
            }
            let first = tokio::select! {
                Some(outcome) = sends.join_next() => Some(outcome),
                _ = timeout(POLL, store.webhook_stored()) => None,
            };
            sleep(GATHERING_TIME).await;
            let outcomes = first.into_iter().chain(std::iter::from_fn(|| sends.try_join_next()));
            let settlements = Vec::from_iter(outcomes.flatten());
            if !settlements.is_empty() {
                let have_all_failed = settlements.iter().all(|(_, due_at)| due_at.is_some());
                _ = store.settle_webhooks(settlements).await;
                if have_all_failed {
                    sleep(FAILING_PACE).await;
                }
            }
        }
    }

    async fn attempt(&self, webhook: Webhook) -> Settlement {
        let (id, attempts) = (webhook.id, webhook.attempts);
        let Err(failure) = self.receiver.send(webhook).await else { return (id, None) };
        self.failures.inc();
        let Failure::ForNow { why, retry_after } = failure else {
            tracing::error!("gave up on webhook {id}: the receiver answered 410 Gone");
            return (id, None);
        };
        let last_chance = id.created_at() + WEBHOOK_LIFETIME;
        if now() >= last_chance {
            tracing::error!("gave up on webhook {id} after three days: {why}");
            return (id, None);
        }
        tracing::warn!("webhook {id} failed, and will be sent again: {why}");
        let pause = pause_after(attempts).max(retry_after.unwrap_or(0));
        (id, Some(now().saturating_add(pause).min(last_chance)))
    }
}

/// It doubles each time. A random part keeps webhooks that failed together from returning together.
fn pause_after(attempts: u32) -> Millis {
    let longest = FIRST_RETRY
        .saturating_mul(Millis::saturating_pow(2, attempts.saturating_sub(1)))
        .min(LONGEST_RETRY);
    rand::random_range(longest * 3 / 4..=longest)
}
