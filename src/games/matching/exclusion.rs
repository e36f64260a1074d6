//! One fast game at a time: when a fast quick match starts, its players get no other that they
//! asked for earlier.

use crate::{
    games::{GameError, Games, effects::Transition},
    session::{GameId, View},
    store::{Commit, sql},
};

pub fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, before, ref after, .. } = transition;
    if !after.is_fast {
        return;
    }
    for now in &after.users {
        if before
            .user_in(now.seat)
            .is_some_and(|earlier| earlier.offers_a_rematch != now.offers_a_rematch)
        {
            commit.statements.push(sql!(
                "UPDATE inarow_seats SET offers_rematch = $3 WHERE game = $1 AND user_id = $2",
                id,
                &now.user,
                now.offers_a_rematch
            ));
        }
    }
    // Their other games leave their queues in this commit, so none of them can start as well. The
    // rows are first locked in one order, so that of two such commits one waits and then fails.
    if after.queue.is_some() && after.is_full && !before.is_full {
        commit.statements.extend([
            sql!(
                "UPDATE inarow_waiting SET is_fast = is_fast WHERE game IN (SELECT game FROM inarow_waiting WHERE game IN (
                     SELECT other.game FROM inarow_seats AS own JOIN inarow_seats AS other USING (user_id)
                     WHERE own.game = $1 AND own.user_id != '' AND other.claim IS NOT NULL)
                 ORDER BY game FOR UPDATE)",
                id
            ),
            sql!(
                "DELETE FROM inarow_waiting WHERE is_fast AND game != $1 AND game IN (
                     SELECT other.game FROM inarow_seats AS own JOIN inarow_seats AS other USING (user_id)
                     WHERE own.game = $1 AND own.user_id != '' AND other.claim IS NOT NULL)",
                id
            ),
        ]);
    }
}

impl Games {
    /// If this fast game has started, aborts its players' other fast waits, and lets their offers of a rematch lapse.
    pub(super) async fn withdraw_from_other_games(
        &'static self,
        id: GameId,
        view: &View,
        has_just_started: bool,
    ) {
        if view.open_seats != Some(0) || !view.terms.is_fast(view.clock.map(|clock| clock.control))
        {
            return;
        }
        // The match stands whatever fails here, and a wait that is left ends at its deadline.
        let _: Result<(), GameError> = async {
            for seat in &view.participants {
                let others = sql!(
                    "SELECT game FROM inarow_seats AS seat WHERE user_id = $1 AND claim IS NOT NULL AND game != $2
                         AND NOT EXISTS (SELECT 1 FROM inarow_waiting WHERE game = seat.game)
                     UNION ALL SELECT game FROM inarow_seats WHERE user_id = $1 AND offers_rematch",
                    seat.user.as_ref(), id
                );
                for (other,) in self.store.query(others).await? {
                    self.amend(other, |session, now| {
                        // A repeated request must not withdraw an offer that was made since.
                        let change = session.end_of_wait(now).or_else(|| session.lapse_of_rematch(now).filter(|_| has_just_started))?;
                        Some((change, Commit::default()))
                    }).await?;
                }
            }
            Ok(())
        }.await;
    }
}
