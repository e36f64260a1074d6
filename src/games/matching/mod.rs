//! Quick match pairs strangers. A new waiting game takes the next slot of its queue, and a user has
//! one claim there, so of two requests that race on any replicas, one loses and looks again. While a
//! claim lasts, asking the same queue again gives the same game.

mod exclusion;
mod request;
mod reunion;

use super::{GameError, Games, effects::Transition};
use crate::{
    session::{self, GameId, Hash, Millis, Session, UserId},
    store::{Commit, sql},
};

/// How long an abort counts against its user and address.
const ABORT_MEMORY: Millis = 10 * 60 * 1000;
/// Only so many of a queue's newest games are looked at. All but one of them wait for someone gone or blocked.
const CANDIDATES: usize = 32;

/// A waiting game, none of whose users is gone.
struct Waiter {
    id: GameId,
    users: Vec<UserId>,
    open_seats: usize,
}

pub(super) fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, at, before, ref after, .. } = transition;
    exclusion::follow(transition, commit);
    if after.queue.is_none() {
        return;
    }
    if transition.has_ended() {
        commit.statements.push(sql!(
            "UPDATE inarow_seats SET claim = NULL, aborted_at = CASE WHEN user_id = $2 THEN $3 END,
                 address = CASE WHEN user_id = $2 THEN address END WHERE game = $1",
            id,
            after.aborter.as_ref(),
            at
        ));
    } else if let Some(mover) = after
        .users
        .iter()
        .find(|now| before.user_in(now.seat).is_some_and(|earlier| earlier.claim != now.claim))
    {
        commit.statements.push(sql!(
            "UPDATE inarow_seats SET claim = NULL WHERE game = $1 AND user_id = $2",
            id,
            &mover.user
        ));
    }
    if before.is_waiting && !after.is_waiting {
        let leave = sql!("DELETE FROM inarow_waiting WHERE game = $1", id);
        // A game has lost its row if one of its users has just begun another.
        commit.statements.push(if after.is_full { leave.required() } else { leave });
    }
}

impl Games {
    /// Oldest first.
    async fn waiters(&'static self, queue: Hash) -> Result<Vec<Waiter>, GameError> {
        let newest = sql!(
            "SELECT game FROM inarow_waiting WHERE queue = $1 ORDER BY slot DESC LIMIT $2",
            queue,
            CANDIDATES
        );
        let mut waiters = Vec::new();
        for (id,) in self.store.query(newest).await?.into_iter().rev() {
            let seats = |session: &Session| {
                (session.attendees(), if session.is_over() { 0 } else { session.open_seats() })
            };
            let (attendees, open_seats) = match self.read(id, seats).await {
                Err(GameError::NotFound) | Ok((_, 0)) => continue,
                outcome => outcome?,
            };
            let (all, now) = (self.presence(id, &attendees).await?, session::now());
            if all.iter().all(|presence| presence.is_connected(now) != Some(false)) {
                let users =
                    attendees.into_iter().flatten().filter_map(|attendee| attendee.user).collect();
                waiters.push(Waiter { id, users, open_seats });
            }
        }
        Ok(waiters)
    }

    /// The first of these games that has room for all of `users`, and nobody that they must not meet.
    async fn first_to_meet<'a>(
        &self,
        waiters: &'a [Waiter],
        users: &[UserId],
    ) -> Result<Option<&'a Waiter>, GameError> {
        'waiters: for waiter in waiters {
            for one in users {
                for other in &waiter.users {
                    if waiter.open_seats < users.len()
                        || one == other
                        || self.are_at_odds(one, other).await?
                    {
                        continue 'waiters;
                    }
                }
            }
            return Ok(Some(waiter));
        }
        Ok(None)
    }

    /// An address is personal, so it is not kept for longer than it counts.
    pub(super) async fn forget_old_aborts(&self) {
        let forget = sql!(
            "UPDATE inarow_seats SET aborted_at = NULL, address = NULL WHERE aborted_at < $1",
            session::now() - ABORT_MEMORY
        );
        _ = self.store.query::<(bool,)>(forget).await;
    }
}
