//! Background work: the heartbeat, expiry, deadlines and news from replicas.

use std::{sync::Arc, time::Duration};

use tokio_util::sync::CancellationToken;

use super::Games;
use crate::session::{self, Millis};

impl Games {
    /// Runs for as long as the server does.
    pub async fn keep_up(&'static self, stopping: &CancellationToken) {
        tokio::join!(
            self.beat(stopping),
            self.expire_old_games(),
            self.meet_stored_deadlines(),
            self.follow_replicas(),
            watch_the_clock()
        );
    }

    async fn expire_old_games(&'static self) {
        let retention = self.budget.limits.retention;
        let pause = (retention / 4).clamp(Duration::from_millis(100), Duration::from_mins(1));
        let retention = Millis::try_from(retention.as_millis()).unwrap_or(Millis::MAX);
        loop {
            let cutoff = session::now().saturating_sub(retention);
            if let Err(error) = self.store.expire(cutoff).await {
                tracing::warn!("old games could not be deleted: {error}");
            }
            self.drop_sessions_before(cutoff).await;
            self.watchers.alert_before(cutoff);
            self.forget_old_aborts().await;
            tokio::time::sleep(pause).await;
        }
    }

    /// If another replica has kept a game alive, dropping it here costs only a reload.
    async fn drop_sessions_before(&'static self, cutoff: Millis) {
        let sweep = move || {
            self.live.retain(|&id, slot| {
                let Ok(mut cached) = slot.try_lock() else { return true };
                let expired = cached.session.take_if(|session| {
                    session.changed_at() < cutoff
                        && session.deadline_at().is_none()
                        && self.store.try_forget(id)
                });
                if let Some(session) = expired {
                    self.budget.replace(Some(session.bytes()), None);
                }
                cached.session.is_some() || Arc::strong_count(slot) > 1
            });
        };
        _ = tokio::task::spawn_blocking(sweep).await;
    }
}

/// Warns when the system clock jumps, since games keep to a monotonic one.
async fn watch_the_clock() {
    let mut reported = 0;
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        let seconds = (session::system_time() - session::now()) / 1000;
        if seconds.abs_diff(reported) >= 5 {
            tracing::warn!(
                "the system clock has jumped by {seconds} s; games keep the old time until a restart"
            );
            reported = seconds;
        }
    }
}
