//! Sends webhooks, each of which is a job in the store.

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
    store::{Commit, Job, JobId, JobKind, Store},
};

pub const WEBHOOK: JobKind = JobKind("webhook");
/// How long a webhook is tried for.
const LIFETIME: Millis = 3 * 24 * 60 * 60 * 1000;
const MOST_IN_MEMORY: usize = 10_000;
const IN_FLIGHT: usize = 64;
/// Long enough to send a webhook and note the outcome.
const LEASE: Millis = 2 * receiver::TIMEOUT.as_millis() as Millis;
/// How soon a retry, or a webhook that another replica left, is noticed.
const POLL: Duration = Duration::from_millis(500);
/// Lets outcomes and new webhooks gather, so that few commits deal with many.
const GATHERING_TIME: Duration = Duration::from_millis(10);
/// A longer pause while every send fails, so that retries do not slow the store for moves.
const FAILING_PACE: Duration = Duration::from_millis(100);
const FIRST_RETRY: Millis = 2000;
const LONGEST_RETRY: Millis = 60 * 60 * 1000;

/// What a webhook can tell of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Milestone {
    /// The last seat is taken.
    #[strum(serialize = "game.started")]
    Started,
    /// A turn or an opening's step begins.
    #[strum(serialize = "game.turn")]
    Turn,
    #[strum(serialize = "game.ended")]
    Ended,
    #[strum(serialize = "game.challenge")]
    Challenge,
    /// Of a draw, an undo or a rematch.
    #[strum(serialize = "game.offer")]
    Offer,
    #[strum(serialize = "user.erased")]
    UserErased,
    /// A round's first games exist.
    #[strum(serialize = "tournament.round")]
    TournamentRound,
    #[strum(serialize = "tournament.finished")]
    TournamentFinished,
}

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
        trim(store).await;
        if let Ok(Ok((count, oldest))) =
            timeout(Duration::from_secs(1), store.backlog(WEBHOOK)).await
        {
            self.backlog.set(count);
            self.age.set(oldest.map_or(0, |id| (now() - id.created_at()).max(0) / 1000));
        }
    }

    /// Runs for as long as the server does. If an outcome cannot be stored, the webhook is resent after its lease.
    pub async fn deliver(&'static self, store: &Store) {
        let (mut sends, mut added) = (JoinSet::new(), store.watch_jobs());
        loop {
            trim(store).await;
            if let free @ 1.. = IN_FLIGHT - sends.len() {
                for webhook in store.take_jobs(WEBHOOK, LEASE, free).await.unwrap_or_default() {
                    sends.spawn(self.attempt(webhook));
                }
            }
            let first = tokio::select! {
                Some(outcome) = sends.join_next() => Some(outcome),
                _ = timeout(POLL, added.changed()) => None,
            };
            sleep(GATHERING_TIME).await;
            let outcomes = first.into_iter().chain(std::iter::from_fn(|| sends.try_join_next()));
            let settlements = Vec::from_iter(outcomes.flatten());
            if !settlements.is_empty() {
                let have_all_failed = settlements.iter().all(|(_, due_at)| due_at.is_some());
                let settle = |(id, due_at): (JobId, Option<_>)| {
                    due_at.map_or(id.finish(), |at| id.retry_at(at))
                };
                _ = store.commit(Commit::of(settlements.into_iter().map(settle))).await;
                if have_all_failed {
                    sleep(FAILING_PACE).await;
                }
            }
        }
    }

    /// Sends a webhook once. Gives the time to retry, or none if it was delivered or given up.
    async fn attempt(&self, Job { id, body, attempts, .. }: Job) -> (JobId, Option<Millis>) {
        let name = webhook_id(id);
        let Err(failure) = self.receiver.send(&name, body).await else { return (id, None) };
        self.failures.inc();
        let Failure::ForNow { why, retry_after } = failure else {
            tracing::error!("gave up on webhook {name}: the receiver answered 410 Gone");
            return (id, None);
        };
        let last_chance = id.created_at() + LIFETIME;
        if now() >= last_chance {
            tracing::error!("gave up on webhook {name} after three days: {why}");
            return (id, None);
        }
        tracing::warn!("webhook {name} failed, and will be sent again: {why}");
        let pause = pause_after(attempts).max(retry_after.unwrap_or(0));
        (id, Some(now().saturating_add(pause).min(last_chance)))
    }
}

fn webhook_id(job: JobId) -> String {
    format!("msg_{:032x}", u128::from_be_bytes(job.0))
}

async fn trim(store: &Store) {
    if !store.is_durable() {
        for name in
            store.trim_jobs(WEBHOOK, MOST_IN_MEMORY).await.into_iter().flatten().map(webhook_id)
        {
            tracing::error!(
                "gave up on webhook {name}: `--store memory` holds only {MOST_IN_MEMORY}"
            );
        }
    }
}

/// It doubles each time. A random part keeps webhooks that failed together from returning together.
fn pause_after(attempts: usize) -> Millis {
    let longest = FIRST_RETRY
        .saturating_mul(Millis::saturating_pow(2, attempts.saturating_sub(1) as u32))
        .min(LONGEST_RETRY);
    rand::random_range(longest * 3 / 4..=longest)
}
