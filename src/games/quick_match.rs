//! Pairs strangers. The store lets one game wait in each queue, and gives a user one claim there, so
//! of two requests that race on any replicas, one loses and looks again. While a claim lasts, asking
//! the same queue again gives the same game.

use std::{net::IpAddr, time::Duration};

use super::{GameError, Games, MAX_RACES, act::Acted, effects::Transition};
use crate::session::{
    self, Admission, Applicant, Caller, Command, Expected, GameId, Hash, Holder, Millis, Name,
    Queue, Requester, Session, UserId,
};
use crate::store::{Commit, sql};

/// The most queues in which one user may wait.
const MAX_WAITS: usize = 5;
/// How long an abort counts, and how many a user and an address may have in that time.
const ABORT_MEMORY: Millis = 10 * 60 * 1000;
const USERS_ABORTS: usize = 5;
const ADDRESS_ABORTS: usize = 30;

pub(super) fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, at, before, ref after, .. } = transition;
    let Some(queue) = after.queue else { return };
    if transition.has_ended() {
        commit.statements.push(sql!(
            "UPDATE inarow_seats SET claim = NULL, aborted_at = CASE WHEN user_id = $2 THEN $3 END,
                 address = CASE WHEN user_id = $2 THEN address END WHERE game = $1",
            id,
            after.aborter.as_ref(),
            at
        ));
    } else if let Some((_, mover)) =
        before.users.iter().zip(&after.users).find(|(before, after)| before.claim != after.claim)
    {
        commit.statements.push(sql!(
            "UPDATE inarow_seats SET claim = NULL WHERE game = $1 AND user_id = $2",
            id,
            &mover.user
        ));
    }
    commit.statements.extend(match (before.is_waiting, after.is_waiting) {
        (false, true) => Some(
            sql!("INSERT INTO inarow_waiting VALUES ($1, $2) ON CONFLICT DO NOTHING", queue, id)
                .required(),
        ),
        (true, false) => Some(sql!("DELETE FROM inarow_waiting WHERE game = $1", id)),
        _ => None,
    });
}

impl Games {
    /// Seats a user in the game that waits in a queue, or in a new one.
    pub async fn quick_match(
        &'static self,
        queue: &Queue,
        user: UserId,
        name: Option<Name>,
        address: IpAddr,
    ) -> Result<(GameId, Acted), GameError> {
        // One at a time for each user and each queue, so that few races are lost.
        let _user = self.matching_users.acquire(user.clone()).await;
        let _queue = self.matching_queues.acquire(queue.id).await;
        let address = user.is_guest().then(|| Hash::of(format!("address {address}")));
        let applicant = Applicant { holder: Holder::User(user.clone()), name, address };
        for _ in 0..MAX_RACES {
            match self.try_to_match(queue, &user, applicant.clone()).await {
                // The game has filled up, ended or gone, or another has begun to wait.
                Err(GameError::Refused { .. } | GameError::NotFound | GameError::Contended) => {}
                outcome => return outcome,
            }
        }
        Err(GameError::Contended)
    }

    /// An address is personal, so it is not kept for longer than it counts.
    pub(super) async fn forget_old_aborts(&self) {
        let forget = sql!(
            "UPDATE inarow_seats SET aborted_at = NULL, address = NULL WHERE aborted_at < $1",
            session::now() - ABORT_MEMORY
        );
        _ = self.store.query::<(bool,)>(forget).await;
    }

    async fn try_to_match(
        &'static self,
        queue: &Queue,
        user: &UserId,
        applicant: Applicant,
    ) -> Result<(GameId, Acted), GameError> {
        let state = sql!(
            "SELECT (SELECT game FROM inarow_seats WHERE user_id = $2 AND claim = $1),
                 (SELECT game FROM inarow_waiting WHERE queue = $1),
                 (SELECT count(*) FROM inarow_seats AS seat WHERE user_id = $2 AND claim IS NOT NULL
                  AND game = (SELECT game FROM inarow_waiting WHERE queue = seat.claim)),
                 (SELECT aborted_at FROM inarow_seats WHERE user_id = $2 AND aborted_at IS NOT NULL
                  ORDER BY aborted_at DESC LIMIT 1 OFFSET $4),
                 (SELECT aborted_at FROM inarow_seats WHERE address = $3 AND aborted_at IS NOT NULL
                  ORDER BY aborted_at DESC LIMIT 1 OFFSET $5)",
            queue.id,
            user,
            applicant.address,
            USERS_ABORTS - 1,
            ADDRESS_ABORTS - 1
        );
        let (claimed, waiting, waits, by_user, by_address): (
            _,
            Option<_>,
            usize,
            Option<Millis>,
            _,
        ) = self.store.query_one(state).await?;
        let caller = Caller::from(applicant.holder.clone());
        if let Some(id) = claimed {
            let unfinished = |session: &Session| {
                (!session.is_over()).then(|| Acted::seen(session, &caller, session::now()))
            };
            return Ok((id, self.read(id, unfinished).await?.ok_or(GameError::Contended)?));
        }
        if let Some(Ok(wait @ 1..)) =
            by_user.max(by_address).map(|at| u64::try_from(at + ABORT_MEMORY - session::now()))
        {
            return Err(GameError::TooManyAborts(Duration::from_millis(wait)));
        }
        if waits >= MAX_WAITS {
            let is_last_seat = |session: &Session| session.open_seats() == 1;
            let starts_at_once = match waiting {
                Some(id) => self.read(id, is_last_seat).await?,
                None => false,
            };
            if !starts_at_once {
                return Err(GameError::TooManyWaits);
            }
        }
        if let Some(id) = waiting {
            let command =
                Command::join(Admission::Queue(rand::random()), applicant, Expected::default());
            return Ok((id, self.act(id, &command).await?));
        }
        let created = queue.new_game(session::now(), applicant);
        let session = Session::start(&created)?;
        let acted = Acted::seen(&session, &caller, created.at);
        Ok((self.create(created, session, false, &Requester::Nobody).await?.id, acted))
    }
}
