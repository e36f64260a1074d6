//! The rated games that are in play, for watchers.

use crate::{
    games::{GameError, Games, effects::Transition},
    session::{GameId, View},
    store::{Commit, sql},
};

const SHOWN: usize = 20;

pub fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, before, ref after, session, .. } = transition;
    if transition.has_ended() && session.rated_in().is_some() {
        commit.statements.push(sql!("DELETE FROM inarow_live WHERE game = $1", id));
    } else if after.is_full && !before.is_full && session.rated_in().is_some() {
        let sum: f64 = session.participants().iter().filter_map(|seat| seat.rating).sum();
        commit.statements.push(sql!("INSERT INTO inarow_live VALUES ($1, $2)", id, sum / 2.0));
    }
}

impl Games {
    /// Those with the highest mean ratings, the highest first.
    pub async fn live_games(&'static self) -> Result<Vec<(GameId, View)>, GameError> {
        let best = sql!("SELECT game FROM inarow_live ORDER BY rating DESC LIMIT $1", SHOWN);
        let ids = self.store.query(best).await?.into_iter().map(|(id,)| id).collect();
        let mut games = self.views(ids).await?;
        games.retain(|(_, view)| view.result.is_none());
        Ok(games)
    }
}
