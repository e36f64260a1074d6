//! Challenges, by the user that they are for. A row stays once it is answered, so that an erasure finds the game.

use super::lists::Place;
use crate::{
    games::{GameError, Games, create::Created, effects::Transition},
    session::{GameCreated, GameId, Requester, Session, Summary, UserId},
    store::{Commit, Statement, sql},
};

const MAX_OPEN: usize = 20;

pub fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, before, ref after, session, .. } = transition;
    let row = |summary: &Summary| {
        let challenged = summary.challenged.clone()?;
        let challenger = summary.users.first().filter(|host| host.user != challenged);
        Some((challenger.map(|host| host.user.key()), summary.is_waiting, challenged))
    };
    commit.statements.extend(match row(after) {
        same if same == row(before) => None,
        None => Some(sql!("DELETE FROM inarow_challenges WHERE game = $1", id)),
        Some((challenger, is_open, user)) => Some(sql!(
            "INSERT INTO inarow_challenges (game, user_id, challenger, is_open, created_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (game) DO UPDATE SET user_id = $2, challenger = $3, is_open = $4",
            id, &user, challenger, is_open, session.created_at()
        )),
    });
}

/// The open challenges to a user, newest first, but for those from anyone that they block.
pub(super) fn page(user: &UserId, before: Place, limit: usize) -> Statement {
    sql!(
        "SELECT game, created_at, number FROM inarow_challenges
         WHERE user_id = $1 AND is_open = true AND (created_at, number) < ($3, $4)
             AND NOT EXISTS (SELECT 1 FROM inarow_blocks WHERE blocker = $2 AND blocked = challenger)
         ORDER BY created_at DESC, number DESC LIMIT $5",
        user, user.key(), before.created_at, before.number, limit
    )
}

impl Games {
    /// Stores a challenge. One to someone who blocks its sender is stored like any other, and never shown.
    pub async fn challenge(
        &'static self,
        mut created: GameCreated,
        challenger: &UserId,
        challenged: &UserId,
        requester: &Requester,
    ) -> Result<Created, GameError> {
        // An old game may still name a guest who has since signed in.
        let challenged = self.current_id(challenged).await?;
        if challenged == *challenger {
            return Err(GameError::OwnGuest);
        }
        created.seats.iter_mut().for_each(|seats| seats.challenged = Some(challenged.clone()));
        let _one_at_a_time = self.busy_users.acquire(challenger.clone()).await;
        let state = sql!(
            "SELECT (SELECT count(*) FROM inarow_challenges WHERE challenger = $1 AND is_open),
                 EXISTS (SELECT 1 FROM inarow_blocks WHERE blocker = $2 AND blocked = $1)",
            challenger.key(),
            challenged.key()
        );
        let (open, is_blocked): (usize, _) = self.store.query_one(state).await?;
        if open >= MAX_OPEN {
            return Err(GameError::TooManyChallenges);
        }
        created.terms.is_unwelcome = is_blocked;
        let session = Session::start(&created)?;
        self.create(created, session, false, |_, _| (), requester).await
    }

    /// Whether a game is a challenge that this user is to be shown.
    pub(super) async fn awaits_answer(&self, id: GameId, user: &UserId) -> Result<bool, GameError> {
        let shown = sql!(
            "SELECT is_open FROM inarow_challenges WHERE game = $1 AND user_id = $2
                 AND NOT EXISTS (SELECT 1 FROM inarow_blocks WHERE blocker = $3 AND blocked = challenger)",
            id, user, user.key()
        );
        Ok(self.store.query::<(bool,)>(shown).await? == [(true,)])
    }
}
