//! Pairs strangers. The store lets one game wait in each queue, and gives a user one claim there, so
//! of two requests that race on any replicas, one loses and looks again.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use tokio::sync::{Mutex, MutexGuard};

use super::{GameError, Games, MAX_RACES, act::Acted};
use crate::{
    search_pool::SearchPool,
    session::{
        self, Admission, Applicant, Caller, Command, Expected, GameId, Holder, Name, Queue,
        Session, UserId,
    },
};

/// The most queues in which one user may wait.
const MAX_WAITS: u32 = 5;

/// Lets this replica's requests of one user, or for one queue, go one at a time, so that few races are lost.
pub(super) struct Turnstiles {
    users: Box<[Mutex<()>]>,
    queues: Box<[Mutex<()>]>,
    hasher: RandomState,
}

impl Default for Turnstiles {
    fn default() -> Self {
        let [users, queues] = [(); 2].map(|()| (0..1024).map(|_| Mutex::new(())).collect());
        Self { users, queues, hasher: RandomState::default() }
    }
}

impl Turnstiles {
    async fn enter(&self, user: &UserId, queue: &Queue) -> [MutexGuard<'_, ()>; 2] {
        let user = self.hasher.hash_one(user) as usize % self.users.len();
        let queue = self.hasher.hash_one(queue.id) as usize % self.queues.len();
        [self.users[user].lock().await, self.queues[queue].lock().await]
    }
}

impl Games {
    /// Seats a user in the game that waits in a queue, or in a new one.
    pub async fn quick_match(
        &'static self,
        queue: &Queue,
        user: UserId,
        name: Option<Name>,
        searchers: &'static SearchPool,
    ) -> Result<(GameId, Acted), GameError> {
        let _turn = self.turnstiles.enter(&user, queue).await;
        let applicant = Applicant { holder: Holder::User(user.clone()), name };
        for _ in 0..MAX_RACES {
            match self.try_to_match(queue, &user, applicant.clone(), searchers).await {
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
        searchers: &'static SearchPool,
    ) -> Result<(GameId, Acted), GameError> {
        let state = self.store.queue(queue.id, user).await?;
        let caller = Caller::from(applicant.holder.clone());
        if let Some(id) = state.claimed {
            let unfinished = |session: &Session| {
                (!session.is_over()).then(|| Acted::seen(session, &caller, session::now()))
            };
            return Ok((id, self.read(id, unfinished).await?.ok_or(GameError::Contended)?));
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
            return Ok((id, self.act(id, &command, searchers).await?));
        }
        let created = queue.new_game(session::now(), applicant);
        let session = Session::start(&created)?;
        let acted = Acted::seen(&session, &caller, created.at);
        Ok((self.create(created, session, false, searchers).await?.id, acted))
    }
}
