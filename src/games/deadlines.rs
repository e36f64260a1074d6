//! Ends games whose deadlines pass, with a request or without.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio_util::task::AbortOnDropHandle;

use super::{GameError, Games, guard::GameGuard};
use crate::{
    session::{self, GameId, Millis, Outage},
    store::{Commit, StoreError, Write, sql},
};

/// Grace for a bot's game: a timely move on another replica is committed only with the bot's reply.
const BOT_REPLY: Millis = 4000;
/// When a request gives up: on a slow store, the write that refunds one outage can cause another.
const PATIENCE: Millis = 2 * BOT_REPLY;

/// A read may go ahead while an outage or a timeout is unsettled. A change must wait.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Read,
    Change,
}

impl GameGuard {
    /// Gives back the time that outages have cost, and ends the game if a deadline has passed.
    /// Returns the moment up to which both are settled.
    pub async fn keep_time(&mut self, purpose: Purpose) -> Result<Millis, GameError> {
        let (Games { heartbeat, store, .. }, started) = (self.games, session::now());
        let mut now = started;
        while let Some(deadline) = self.session()?.deadline_at() {
            let (session, is_overdue) = (self.session()?, deadline <= now);
            // Nobody runs out of time until the store is known to have been up when they did.
            let needed = (now - Outage::SHORTEST).max(if is_overdue { deadline } else { 0 });
            let may_be_thinking =
                store.is_shared() && session.bot().is_some() && now < deadline + BOT_REPLY;
            if now - started > PATIENCE {
                return Err(StoreError::timed_out().into());
            } else if !heartbeat.has_reached(needed) {
                match Box::pin(heartbeat.reach(needed, store)).await {
                    Err(_) if purpose == Purpose::Read && !is_overdue => break,
                    outcome => outcome?,
                }
            } else if let Some(change) = heartbeat
                .time_owed_to(session)
                .or_else(|| session.overdue(now).filter(|_| !may_be_thinking))
            {
                Box::pin(self.commit(&change, Commit::default())).await?;
            } else if is_overdue && purpose == Purpose::Change {
                Box::pin(tokio::time::sleep(Duration::from_millis(100))).await;
                self.catch_up().await?;
            } else {
                break;
            }
            now = session::now();
        }
        Ok(now)
    }
}

/// A task that reads a game by the time that its deadline comes. It is cancelled when the game leaves memory.
pub(super) struct Timer {
    at: Millis,
    _task: AbortOnDropHandle<()>,
}

impl Timer {
    /// An early timer will do, since its read sets the next one. That spares most moves a new task.
    pub fn covers(&self, deadline: Option<Millis>) -> bool {
        deadline.is_some_and(|at| at == self.at || (at > self.at && self.at > session::now()))
    }
}

impl Games {
    pub(super) fn timer(&'static self, id: GameId, at: Millis) -> Timer {
        let task = tokio::spawn(async move {
            while let Ok(wait @ 1..) = u64::try_from(at - session::now()) {
                tokio::time::sleep(Duration::from_millis(wait)).await;
            }
            // A task of its own, since this one is cancelled when the deadline changes.
            tokio::spawn(async move {
                let _turn = self.endings.acquire().await;
                Box::pin(self.read(id, |_| ())).await
            });
        });
        Timer { at, _task: AbortOnDropHandle::new(task) }
    }

    /// Looks at the games whose stored deadlines have come, which may be in no replica's memory.
    pub(super) async fn meet_stored_deadlines(&'static self) {
        let store = &self.store;
        loop {
            // The latest come first, so that games that cannot be loaded do not crowd out the rest.
            let due = sql!(
                "SELECT id FROM inarow_games WHERE alarm <= $1 ORDER BY alarm DESC LIMIT 512",
                session::now()
            );
            let due = store.query(due).await.unwrap_or_default();
            let look_at = async |(id,)| {
                let _turn = self.endings.acquire().await;
                // The read ends an overdue game. Otherwise the stored time was only a lower bound, so correct it.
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
