//! Does the jobs that no request is doing, such as those that a killed server left.

use std::time::Duration;

use futures_util::{StreamExt, stream};

use super::{
    GameError, Games,
    retention::EXPIRY,
    users::{
        erasure::{ERASURE, Erasure},
        links::LINK,
        lists::RELIST,
    },
};
use crate::{
    session::{CorruptJournal, Millis, Stored, UserId},
    store::{Job, JobKind},
};

/// Each of these jobs is safe to do twice, so it may outlast this.
pub(super) const LEASE: Millis = 10_000;
const BATCH: usize = 64;

impl Games {
    /// Never returns.
    pub(super) async fn do_jobs(&'static self) {
        loop {
            for kind in [LINK, ERASURE, EXPIRY, RELIST] {
                while let Ok(jobs) = self.store.take_jobs(kind, LEASE, BATCH).await
                    && !jobs.is_empty()
                {
                    let work = |job| async move {
                        if let Err(error) =
                            self.do_job(kind, job).await.or_else(GameError::unless_not_found)
                        {
                            tracing::warn!(
                                "a job of the kind {} failed, and will be done again: {error}",
                                kind.0
                            );
                        }
                    };
                    stream::iter(jobs).for_each_concurrent(self.background_width(), work).await;
                }
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
        }
    }

    async fn do_job(&'static self, kind: JobKind, job: Job) -> Result<(), GameError> {
        match kind {
            LINK => {
                self.hand_over(job.id, &UserId::new(&job.body).map_err(CorruptJournal::new)?).await
            }
            ERASURE => self.finish_erasure(job.id, Erasure::from_text(&job.body)?).await,
            EXPIRY => self.expire_aborted(job).await,
            _ => self.relist(job).await,
        }
    }
}
