//! Brings together users who wait in different games of one queue, as when one of them was gone
//! when the other came, or their ratings have only now come within reach. The newer game is aborted, and names the older.

use std::{collections::hash_map::Entry, time::Duration};

use foldhash::HashMap;

use super::candidates::Wait;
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
                     AND slot > (SELECT min(slot) FROM inarow_waiting WHERE queue = newer.queue)"
            );
            for (queue,) in self.store.query(crowded).await.unwrap_or_default() {
                // Whatever fails is tried again in the next round.
                _ = self.reunite(queue).await;
            }
        }
    }

    async fn reunite(&'static self, queue: Hash) -> Result<(), GameError> {
        let _turn = self.matching_queues.acquire(queue).await;
        // Each game is looked at once. One that has been merged counts as gone.
        let mut waiters = HashMap::default();
        for pair @ [older, newer] in self.pairs_within_reach(queue).await? {
            for Wait { game, .. } in pair {
                if let Entry::Vacant(place) = waiters.entry(game) {
                    place.insert(self.waiter(game).await?);
                }
            }
            if let (Some(host), Some(mover)) = (&waiters[&older.game], &waiters[&newer.game])
                && self.may_meet(host, &mover.users).await?
            {
                self.merge(newer.game, older.game).await?;
                waiters.extend(pair.map(|wait| (wait.game, None)));
            }
        }
        Ok(())
    }

    /// The closest ratings first, and then the oldest. In each pair, the older is first.
    async fn pairs_within_reach(&self, queue: Hash) -> Result<Vec<[Wait; 2]>, GameError> {
        let (newest, mut pairs) = (self.newest_waits(queue).await?, Vec::new());
        for &newer in newest.iter().rev() {
            let candidates = self.candidates(queue, &newest, newer.seeker).await?.into_iter();
            pairs.extend(
                candidates.filter(|older| older.slot < newer.slot).map(|older| [older, newer]),
            );
        }
        let gap = |[older, newer]: &[Wait; 2]| older.seeker.gap(newer.seeker);
        pairs.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        Ok(pairs)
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
