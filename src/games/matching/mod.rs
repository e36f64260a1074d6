//! Quick match pairs strangers. A new waiting game takes the next slot of its queue, and a user has
//! one claim there, so of two requests that race on any replicas, one loses and looks again. While a
//! claim lasts, asking the same queue again gives the same game.

mod candidates;
mod exclusion;
mod request;
mod reunion;
mod waits;

use super::{GameError, Games, effects::Transition};
use crate::{
    session::{self, GameId, Hash, Millis, Score, Session, UserId},
    store::{Commit, sql},
};

/// How long an abort counts against its user and address.
const ABORT_MEMORY: Millis = 10 * 60 * 1000;
/// How long two users whose rated game was aborted do not meet in another.
const KEPT_APART: Millis = 60_000;

/// A waiting game, none of whose users is gone.
struct Waiter {
    users: Vec<UserId>,
    open_seats: usize,
    is_rated: bool,
}

pub(super) fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, at, before, ref after, session, .. } = transition;
    exclusion::follow(transition, commit);
    if transition.has_ended()
        && session.rated_in().is_some()
        && session.score() == Some(Score::Void)
        && let [one, other] = &after.users[..]
    {
        commit.statements.push(sql!(
            "INSERT INTO inarow_kept_apart VALUES ($1, $2) ON CONFLICT (pair) DO UPDATE SET ends_at = $2",
            pair(&one.user, &other.user), at + KEPT_APART
        ));
    }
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

fn pair(one: &UserId, other: &UserId) -> Hash {
    Hash::of([one.min(other), one.max(other)].map(|user| user.key().to_bytes()).concat())
}

impl Games {
    /// None if the game waits no longer, or for someone who is gone.
    async fn waiter(&'static self, id: GameId) -> Result<Option<Waiter>, GameError> {
        let look = |session: &Session| {
            let open_seats = if session.is_over() { 0 } else { session.open_seats() };
            (session.attendees(), open_seats, session.rated_in().is_some())
        };
        let (attendees, open_seats, is_rated) = match self.read(id, look).await {
            Err(GameError::NotFound) | Ok((_, 0, _)) => return Ok(None),
            outcome => outcome?,
        };
        let (all, now) = (self.presence(id, &attendees).await?, session::now());
        let is_gone = all.iter().any(|presence| presence.is_connected(now) == Some(false));
        let users = attendees.into_iter().flatten().filter_map(|attendee| attendee.user).collect();
        Ok((!is_gone).then_some(Waiter { users, open_seats, is_rated }))
    }

    /// Whether a game has room for all of `users`, and nobody that they must not meet.
    async fn may_meet(&self, waiter: &Waiter, users: &[UserId]) -> Result<bool, GameError> {
        for one in users {
            for other in &waiter.users {
                if one == other
                    || self.are_at_odds(one, other).await?
                    || waiter.is_rated && self.are_kept_apart(one, other).await?
                {
                    return Ok(false);
                }
            }
        }
        Ok(users.len() <= waiter.open_seats)
    }

    async fn are_kept_apart(&self, one: &UserId, other: &UserId) -> Result<bool, GameError> {
        let apart = sql!(
            "SELECT true FROM inarow_kept_apart WHERE pair = $1 AND ends_at > $2",
            pair(one, other),
            session::now()
        );
        Ok(!self.store.query::<(bool,)>(apart).await?.is_empty())
    }

    /// An address is personal, so it is not kept for longer than it counts.
    pub(super) async fn forget_old_aborts(&self) {
        let forget = sql!(
            "UPDATE inarow_seats SET aborted_at = NULL, address = NULL WHERE aborted_at < $1",
            session::now() - ABORT_MEMORY
        );
        let reconcile = sql!("DELETE FROM inarow_kept_apart WHERE ends_at < $1", session::now());
        for statement in [forget, reconcile] {
            _ = self.store.query::<(bool,)>(statement).await;
        }
    }
}
