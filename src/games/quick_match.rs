//! Pairs strangers. The store lets one game wait in each queue, and gives a user one claim there, so
//! of two requests that race on any replicas, one loses and looks again.

use std::{net::IpAddr, time::Duration};

use super::{GameError, Games, MAX_RACES, act::Acted};
use crate::session::{
    self, Admission, Applicant, Caller, Command, Expected, GameId, Hash, Holder, Millis, Name,
    Queue, Requester, Session, UserId,
};

/// The most queues in which one user may wait.
const MAX_WAITS: u32 = 5;
/// How long an abort counts against its user and address.
const ABORT_MEMORY: Millis = 10 * 60 * 1000;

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

    async fn try_to_match(
        &'static self,
        queue: &Queue,
        user: &UserId,
        applicant: Applicant,
    ) -> Result<(GameId, Acted), GameError> {
        let state = self.store.queue(queue.id, user, applicant.address).await?;
        let caller = Caller::from(applicant.holder.clone());
        if let Some(id) = state.claimed {
            let unfinished = |session: &Session| {
                (!session.is_over()).then(|| Acted::seen(session, &caller, session::now()))
            };
            return Ok((id, self.read(id, unfinished).await?.ok_or(GameError::Contended)?));
        }
        if let Some(Ok(wait @ 1..)) =
            state.nth_abort_at.map(|at| u64::try_from(at + ABORT_MEMORY - session::now()))
        {
            return Err(GameError::TooManyAborts(Duration::from_millis(wait)));
        }
        if state.users_waits >= MAX_WAITS {
            let is_last_seat = |session: &Session| session.open_seats() == 1;
            let starts_at_once = match state.waiting {
                Some(id) => self.read(id, is_last_seat).await?,
                None => false,
            };
            if !starts_at_once {
                return Err(GameError::TooManyWaits);
            }
        }
        if let Some(id) = state.waiting {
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
