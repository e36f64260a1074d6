//! Brings together users who wait in different games of one queue, as when one of them was gone
//! when the other came. The newer game is aborted, and names the older.

use std::time::Duration;

use crate::{
    games::{GameError, Games, deadlines::Purpose},
    session::{GameId, Hash},
    store::{Commit, sql},
};

const PAUSE: Duration = Duration::from_secs(1);

impl Games {
    /// Never returns.
    pub async fn reunite_waiters(&'static self) {
        loop {
            tokio::time::sleep(PAUSE).await;
            let crowded = sql!(
                "SELECT DISTINCT queue FROM inarow_waiting AS newer WHERE slot > 0
                     AND EXISTS (SELECT 1 FROM inarow_waiting WHERE queue = newer.queue AND slot < newer.slot)"
            );
            for (queue,) in self.store.query(crowded).await.unwrap_or_default() {
                // Whatever fails is tried again in the next round.
                _ = self.reunite(queue).await;
            }
        }
    }

    async fn reunite(&'static self, queue: Hash) -> Result<(), GameError> {
        let _turn = self.matching_queues.acquire(queue).await;
        let mut waiters = self.waiters(queue).await?;
        while let Some(newer) = waiters.pop() {
            if let Some(older) =
                self.first_to_meet(&waiters, &newer.users).await?.map(|older| older.id)
            {
                self.merge(newer.id, older).await?;
                waiters.retain(|waiter| waiter.id != older);
            }
        }
        Ok(())
    }

    /// Only the holder of the queue's lock takes two of its games' locks, so this cannot deadlock.
    async fn merge(&'static self, newer: GameId, older: GameId) -> Result<(), GameError> {
        let (mut from, mut to) = (self.load(newer).await?, self.load(older).await?);
        from.keep_time(Purpose::Change).await?;
        let now = to.keep_time(Purpose::Change).await?;
        let Some([leaving, joining]) = from.session()?.merger(older, to.session()?, now) else {
            return Ok(());
        };
        // It must still be in its queue, or its user has begun another game.
        let mut commit = Commit::of([sql!(
            "UPDATE inarow_waiting SET is_fast = is_fast WHERE game = $1",
            newer
        )
        .required()]);
        from.stage(&leaving, &mut commit)?;
        let is_written = to.commit(&joining, commit).await?;
        from.settle(&leaving, is_written).await?;
        let view = to.session()?.view(now);
        drop((from, to));
        self.withdraw_from_other_games(older, &view, is_written).await;
        Ok(())
    }
}
