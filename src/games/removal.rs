//! Deleting games, for their players or for the operator.

use super::{GameError, Games, MAX_RACES, deadlines::Purpose};
use crate::session::{GameId, Refusal, Session};

impl Games {
    /// Deletes a game that passes `check` as it stands.
    pub async fn delete(
        &'static self,
        id: GameId,
        check: impl Fn(&Session) -> Result<(), Refusal>,
    ) -> Result<(), GameError> {
        let mut guard = self.load(id).await?;
        guard.make_current().await?;
        for _ in 0..MAX_RACES {
            guard.keep_time(Purpose::Change).await?;
            let session = guard.session()?;
            check(session).map_err(|why| GameError::refused(why, session))?;
            if guard.delete(Some(session.changes())).await? {
                return Ok(());
            }
        }
        Err(GameError::Contended)
    }

    /// Deletes any game. It is not loaded, so this works on one that is too large or cannot be read.
    pub async fn remove(&'static self, id: GameId) -> Result<(), GameError> {
        self.lock(id).await.delete(None).await?.then_some(()).ok_or(GameError::NotFound)
    }
}
