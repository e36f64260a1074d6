//! Users who may take no new seat. The statement that seats a user is what keeps them out.

use crate::{
    games::{GameError, Games},
    session::UserId,
    store::{Commit, sql},
};

impl Games {
    pub async fn ban(&'static self, user: &UserId) -> Result<(), GameError> {
        let user = self.current_id(user).await?;
        let ban = sql!("INSERT INTO inarow_bans VALUES ($1) ON CONFLICT DO NOTHING", user.key());
        self.store.commit(Commit::of([ban])).await?;
        self.end_waits_of(&user).await?;
        self.change_tournaments_of(&user, |tournament| tournament.leave(&user)).await
    }

    pub async fn unban(&self, user: &UserId) -> Result<(), GameError> {
        let unban =
            sql!("DELETE FROM inarow_bans WHERE banned = $1", self.current_id(user).await?.key());
        Ok(self.store.commit(Commit::of([unban])).await.map(drop)?)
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
}
