//! A user's games.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::{GameError, Games};
use crate::{
    session::{self, GameId, UserId, View},
    store::{Listed, Place},
};

/// How many games of one page are loaded at a time.
const LOADS_AT_ONCE: usize = 8;

impl Games {
    /// A page of a user's games, newest first, and the place to go on from if there are more.
    pub async fn games_of(
        &'static self,
        user: &UserId,
        is_over: Option<bool>,
        before: Place,
        limit: usize,
    ) -> Result<(Vec<(GameId, View)>, Option<Place>), GameError> {
        let mut listed = self.store.games_of(user, is_over, before, limit + 1).await?;
        let has_more = listed.len() > limit;
        listed.truncate(limit);
        let next = listed.last().filter(|_| has_more).map(|last| last.place);
        // A game may have ended or been deleted since it was listed.
        let look_at = |Listed { id, .. }| async move {
            match self.read(id, |session| session.view(session::now())).await {
                Ok(view) => Ok(is_over
                    .is_none_or(|wanted| wanted == view.result.is_some())
                    .then_some((id, view))),
                Err(GameError::NotFound) => Ok(None),
                Err(error) => Err(error),
            }
        };
        let games: Vec<_> =
            stream::iter(listed).map(look_at).buffered(LOADS_AT_ONCE).try_collect().await?;
        Ok((games.into_iter().flatten().collect(), next))
    }
}
