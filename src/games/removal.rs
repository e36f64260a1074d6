//! Deleting games, for their players or for the operator.

use futures_util::{TryStreamExt, stream};

use super::{GameError, Games, MAX_RACES, Place, deadlines::Purpose};
use crate::session::{GameId, Refusal, Session, UserId};

/// How many of a user's games are looked up at a time, and how many of those are deleted at once.
const PAGE: usize = 500;
const DELETES_AT_ONCE: usize = 8;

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

    /// Deletes every game in which a user has a seat.
    pub async fn erase(&'static self, user: &UserId) -> Result<(), GameError> {
        // The list is read from its start each time, since a rematch may have been added to it.
        loop {
            let games = self.list(user, None, Place::AFTER_ALL, PAGE).await?;
            if games.is_empty() {
                return Ok(());
            }
            let remove = |id| async move {
                match self.remove(id).await {
                    Err(GameError::NotFound) => Ok(()),
                    outcome => outcome,
                }
            };
            let ids = Vec::from_iter(games.iter().map(|&(id, _)| Ok(id)));
            stream::iter(ids).try_for_each_concurrent(DELETES_AT_ONCE, remove).await?;
        }
    }
}
