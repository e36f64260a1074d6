//! Whom a user will not play.

use crate::{
    games::{GameError, Games},
    session::UserId,
    store::{Commit, sql},
};

pub(super) const MAX_BLOCKS: usize = 1000;

impl Games {
    pub async fn block(&self, blocker: &UserId, blocked: &UserId) -> Result<(), GameError> {
        let (_one_at_a_time, blocked) =
            (self.busy_users.acquire(blocker.clone()).await, self.current_id(blocked).await?);
        let block = sql!(
            "INSERT INTO inarow_blocks SELECT $1, $2, $3
             WHERE (SELECT count(blocked_id) FROM inarow_blocks WHERE blocker = $1 AND blocked != $2) < $4
             ON CONFLICT (blocker, blocked) DO UPDATE SET blocked_id = $3",
            blocker.key(), blocked.key(), &blocked, MAX_BLOCKS
        );
        self.store
            .commit(Commit::of([block.required()]))
            .await?
            .then_some(())
            .ok_or(GameError::TooManyBlocks)
    }

    pub async fn unblock(&self, blocker: &UserId, blocked: &UserId) -> Result<(), GameError> {
        let unblock = sql!(
            "DELETE FROM inarow_blocks WHERE blocker = $1 AND blocked = $2",
            blocker.key(),
            self.current_id(blocked).await?.key()
        );
        Ok(self.store.commit(Commit::of([unblock])).await.map(drop)?)
    }

    pub async fn blocked_by(&self, blocker: &UserId) -> Result<Vec<UserId>, GameError> {
        let blocked = sql!(
            "SELECT blocked_id FROM inarow_blocks WHERE blocker = $1 AND blocked_id IS NOT NULL",
            blocker.key()
        );
        let mut users =
            Vec::from_iter(self.store.query(blocked).await?.into_iter().map(|(user,)| user));
        users.sort_unstable();
        Ok(users)
    }

    /// Whether either blocks the other. A guest who is being linked meets nobody, since their blocks
    /// have moved before their seats.
    pub async fn are_at_odds(&self, one: &UserId, other: &UserId) -> Result<bool, GameError> {
        let block = sql!(
            "SELECT true FROM inarow_blocks WHERE blocker = $1 AND blocked = $2 OR blocker = $2 AND blocked = $1
             UNION ALL SELECT true FROM inarow_links WHERE guest IN ($1, $2)",
            one.key(),
            other.key()
        );
        Ok(!self.store.query::<(bool,)>(block).await?.is_empty())
    }
}
