//! Users who may take no new seat. The statement that seats a user is what keeps them out.

use crate::{
    games::{GameError, Games},
    session::UserId,
    store::{Commit, sql},
};

impl Games {
    pub async fn set_ban(&self, user: &UserId, is_banned: bool) -> Result<(), GameError> {
        let key = self.current_id(user).await?.key();
        let change = if is_banned {
            sql!("INSERT INTO inarow_bans VALUES ($1) ON CONFLICT DO NOTHING", key)
        } else {
            sql!("DELETE FROM inarow_bans WHERE banned = $1", key)
        };
        Ok(self.store.commit(Commit::of([change])).await.map(drop)?)
    }

    pub async fn check_may_sit(&self, user: &UserId) -> Result<(), GameError> {
        let bars = sql!(
            "SELECT EXISTS (SELECT 1 FROM inarow_links WHERE guest = $1), EXISTS (SELECT 1 FROM inarow_bans WHERE banned = $1)",
            user.key()
        );
        match self.store.query_one(bars).await? {
            (true, _) => Err(GameError::LinkedGuest),
            (_, true) => Err(GameError::Banned),
            _ => Ok(()),
        }
    }

    /// Why a commit that would have seated these users has failed.
    pub async fn why_unseated(&self, users: Vec<UserId>) -> GameError {
        for user in users {
            if let Err(error) = self.check_may_sit(&user).await {
                return error;
            }
        }
        GameError::Contended
    }
}
