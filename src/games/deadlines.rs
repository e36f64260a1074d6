//! Ends games whose deadlines pass, with no request.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio_util::task::AbortOnDropHandle;

use super::Games;
use crate::{
    session::{self, GameId, Millis},
    store::Write,
};

/// A task that reads a game when its deadline comes. It is cancelled when the game leaves memory.
pub(super) struct Timer {
    pub at: Millis,
    _task: AbortOnDropHandle<()>,
}

impl Games {
    pub(super) fn timer(&'static self, id: GameId, at: Millis) -> Timer {
        let task = tokio::spawn(async move {
            while let Ok(wait @ 1..) = u64::try_from(at - session::now()) {
                tokio::time::sleep(Duration::from_millis(wait)).await;
            }
            self.refresh(id, &self.endings);
        });
        Timer { at, _task: AbortOnDropHandle::new(task) }
    }

    /// Looks at the games whose stored deadlines have come, which may be in no replica's memory.
    pub(super) async fn meet_stored_deadlines(&'static self) {
        let store = &self.store;
        loop {
            let due = store.due(session::now()).await.unwrap_or_default();
            let look_at = async |id| {
                let _turn = self.endings.acquire().await;
                // The read ends the game if it is overdue. Otherwise the stored time was early.
                if let Ok((changes, at)) =
                    self.read(id, |session| (session.changes(), session.deadline_at())).await
                {
                    _ = store.write(Write::Reschedule(id, changes, at)).await;
                }
            };
            stream::iter(due).for_each_concurrent(32, look_at).await;
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    }
}
