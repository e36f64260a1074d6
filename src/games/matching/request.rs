//! One user's request for a quick match.

use std::{net::IpAddr, time::Duration};

use super::{ABORT_MEMORY, Waiter, candidates::Seeker};
use crate::{
    games::{GameError, Games, MAX_RACES, act::Acted},
    session::{
        self, Admission, Applicant, Caller, Command, Expected, GameId, Hash, Holder, Millis, Name,
        Queue, Requester, Session, UserId,
    },
    store::{Commit, sql},
};

/// The most queues in which one user may wait.
const MAX_WAITS: usize = 5;
/// How many aborts a user and an address may have against them.
const USERS_ABORTS: usize = 5;
const ADDRESS_ABORTS: usize = 30;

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
        let _user = self.busy_users.acquire(user.clone()).await;
        let rating = match queue.rated_in() {
            Some(preset) => Some(self.rating_to_sit_with(&user, preset).await?),
            None => None,
        };
        let turn = self.matching_queues.acquire(queue.id).await;
        let address = user.is_guest().then(|| Hash::of(format!("address {address}")));
        let applicant = Applicant { holder: Holder::User(user.clone()), name, address, rating };
        for _ in 0..MAX_RACES {
            match self.try_to_match(queue, &user, applicant.clone()).await {
                // The game has filled up, ended or gone, or another has begun to wait.
                Err(GameError::Refused { .. } | GameError::NotFound | GameError::Contended) => {}
                outcome => {
                    drop(turn);
                    let (id, acted) = outcome?;
                    self.withdraw_from_other_games(id, &acted.view, acted.has_changed).await;
                    return Ok((id, acted));
                }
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
        let state = sql!(
            "SELECT (SELECT game FROM inarow_seats WHERE user_id = $2 AND claim = $1),
                 (SELECT max(slot) FROM inarow_waiting WHERE queue = $1),
                 (SELECT count(*) FROM inarow_seats AS seat WHERE user_id = $2 AND claim IS NOT NULL
                  AND EXISTS (SELECT 1 FROM inarow_waiting WHERE game = seat.game)),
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
        let (claimed, last_slot, waits, by_user, by_address): (
            _,
            Option<i64>,
            usize,
            Option<Millis>,
            _,
        ) = self.store.query_one(state).await?;
        let caller = Caller::from(applicant.holder.clone());
        if let Some(id) = claimed {
            self.note_request_of(id, &caller).await;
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
        let seeker = Seeker { rating: applicant.rating, since: session::now() };
        let opponent = match last_slot {
            Some(_) => self.opponent_for(queue.id, user, seeker).await?,
            None => None,
        };
        if waits >= MAX_WAITS && opponent.as_ref().is_none_or(|(_, waiter)| waiter.open_seats > 1) {
            return Err(GameError::TooManyWaits);
        }
        if let Some((id, _)) = opponent {
            let command =
                Command::join(Admission::Queue(rand::random()), applicant, Expected::default());
            return Ok((id, self.act(id, &command).await?));
        }
        let created = queue.new_game(session::now(), applicant);
        let session = Session::start(&created)?;
        let acted = Acted::seen(&session, &caller, created.at);
        let (slot, is_fast) = (last_slot.map_or(0, |last| last + 1), session.is_fast());
        let wait = |id: GameId, commit: &mut Commit| {
            let wait = sql!(
                "INSERT INTO inarow_waiting (queue, game, slot, is_fast, rating, since) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
                queue.id,
                id,
                slot,
                is_fast,
                seeker.rating,
                seeker.since
            );
            commit.statements.push(wait.required());
        };
        Ok((self.create(created, session, false, wait, &Requester::Nobody).await?.id, acted))
    }

    async fn opponent_for(
        &'static self,
        queue: Hash,
        user: &UserId,
        seeker: Seeker,
    ) -> Result<Option<(GameId, Waiter)>, GameError> {
        for wait in self.candidates(queue, &self.newest_waits(queue).await?, seeker).await? {
            if let Some(waiter) = self.waiter(wait.game).await?
                && self.may_meet(&waiter, std::slice::from_ref(user)).await?
            {
                return Ok(Some((wait.game, waiter)));
            }
        }
        Ok(None)
    }
}
