//! Deletes games that have been unchanged for `--retention`.

use std::{sync::Arc, time::Duration};

use super::{GameError, Games};
use crate::{
    session::{self, GameId, Millis},
    store::{Commit, Job, JobKind, sql},
};

/// Deletes a game that retention has aborted, once its webhooks have told of that.
pub(super) const EXPIRY: JobKind = JobKind("expiry");

impl Games {
    pub(super) async fn expire_old_games(&'static self) {
        let retention = self.limits().retention;
        let pause = (retention / 4).clamp(Duration::from_millis(100), Duration::from_mins(1));
        let retention = Millis::try_from(retention.as_millis()).unwrap_or(Millis::MAX);
        loop {
            let cutoff = session::now().saturating_sub(retention);
            let expiry = async {
                self.abort_abandoned_games(cutoff).await?;
                Ok::<_, GameError>(self.store.expire(cutoff).await?)
            };
            if let Err(error) = expiry.await {
                tracing::warn!("old games could not be deleted: {error}");
            }
            self.drop_sessions_before(cutoff).await;
            self.watchers.alert_before(cutoff);
            self.forget_old_aborts().await;
            self.forget_old_presence().await;
            self.forget_old_tournaments().await;
            self.unrank_the_idle().await;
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

    /// Aborts the seated games that would otherwise be deleted unfinished.
    async fn abort_abandoned_games(&'static self, cutoff: Millis) -> Result<(), GameError> {
        let mut after = (Millis::MIN, 0_i64);
        loop {
            // On SQLite `changed_at` is a lower bound, so each game is asked too.
            let old = sql!(
                "SELECT game, created_at, seat.number FROM inarow_seats AS seat JOIN inarow_games ON id = game
                 WHERE user_id = '' AND is_over = false AND (created_at, seat.number) > ($2, $3) AND created_at < $1
                     AND changed_at < $1 AND alarm IS NULL
                 ORDER BY created_at, seat.number LIMIT 500",
                cutoff, after.0, after.1
            );
            let old: Vec<(GameId, _, _)> = self.store.query(old).await?;
            let Some(&(_, created_at, number)) = old.last() else { return Ok(()) };
            after = (created_at, number);
            for (id, ..) in old {
                let outcome = self.amend(id, |session, now| {
                    let is_abandoned =
                        session.changed_at() < cutoff && session.deadline_at().is_none();
                    let mut commit = Commit::default();
                    commit.add_job(EXPIRY, Some(id), now, String::new());
                    Some((session.abandonment(now).filter(|_| is_abandoned)?, commit))
                });
                // A game that cannot be loaded is simply deleted.
                if let Err(error @ GameError::Store(_)) = outcome.await {
                    return Err(error);
                }
            }
        }
    }

    pub(super) async fn expire_aborted(&'static self, job: Job) -> Result<(), GameError> {
        let unsent =
            sql!("SELECT true FROM inarow_jobs WHERE game = $1 AND kind != $2", job.game, EXPIRY.0);
        match job.game {
            Some(id) if self.store.query::<(bool,)>(unsent).await?.is_empty() => {
                self.remove(id).await
            }
            _ => Ok(self
                .store
                .commit(Commit::of([job.id.retry_at(session::now() + 2000)]))
                .await
                .map(drop)?),
        }
    }
}
