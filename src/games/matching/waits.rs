//! Waits that must not go on, after what has become of their user.

use crate::{
    games::{GameError, Games},
    session::{GameId, Session, UserId},
    store::{Commit, sql},
};

impl Games {
    pub(in crate::games) async fn end_waits_of(
        &'static self,
        user: &UserId,
    ) -> Result<(), GameError> {
        for (id, _) in self.waits_of(user).await? {
            self.end_wait(id).await?;
        }
        Ok(())
    }

    /// Ends a guest's waits that the user they have become could not have begun, being banned or rated otherwise.
    pub(in crate::games) async fn end_waits_unfit_for(
        &'static self,
        guest: &UserId,
        user: &UserId,
    ) -> Result<(), GameError> {
        match self.check_may_sit(user).await {
            Err(GameError::Banned) => {
                self.end_waits_of(user).await?;
                return self.end_waits_of(guest).await;
            }
            outcome => outcome?,
        }
        for (id, rating) in self.waits_of(guest).await? {
            if let Ok(Some(preset)) = self.read(id, Session::rated_in).await
                && rating != Some(self.rating_to_sit_with(user, preset).await?)
            {
                self.end_wait(id).await?;
            }
        }
        Ok(())
    }

    /// Each with the rating that it seeks an opponent for.
    async fn waits_of(&self, user: &UserId) -> Result<Vec<(GameId, Option<f64>)>, GameError> {
        let waits = sql!(
            "SELECT game, rating FROM inarow_seats JOIN inarow_waiting USING (game) WHERE user_id = $1 AND claim IS NOT NULL",
            user
        );
        Ok(self.store.query(waits).await?)
    }

    async fn end_wait(&'static self, id: GameId) -> Result<(), GameError> {
        self.amend(id, |session, now| Some((session.end_of_wait(now)?, Commit::default()))).await
    }
}
