//! Makes flags fall with no request.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio_util::task::AbortOnDropHandle;

use super::Games;
use crate::{
    session::{self, Millis},
    store::{GameId, Write},
};

/// A timer that has a game looked at when its flag is due. It goes when its game leaves memory.
pub(super) struct Alarm {
    pub at: Millis,
    _timer: AbortOnDropHandle<()>,
}

impl Games {
    pub(super) fn alarm(&'static self, id: GameId, at: Millis) -> Alarm {
        let timer = tokio::spawn(async move {
            while let Ok(wait @ 1..) = u64::try_from(at - session::now()) {
                tokio::time::sleep(Duration::from_millis(wait)).await;
            }
            self.refresh(id);
        });
        Alarm { at, _timer: AbortOnDropHandle::new(timer) }
    }

    /// Looks at the games whose stored alarms are due, which may be in no replica's memory.
    pub(super) async fn answer_stored_alarms(&'static self) {
        let Some(store) = &self.store else { return };
        loop {
            let due = store.due(session::now()).await.unwrap_or_default();
            let wind = async |id| {
                // The read makes the flag fall if it is due. Otherwise the alarm was early.
                if let Ok((changes, at)) =
                    self.read(id, |session| (session.changes(), session.flag_at())).await
                {
                    _ = store.write(Write::Alarm(id, changes, at)).await;
                }
            };
            stream::iter(due).for_each_concurrent(32, wind).await;
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    }
}
