//! Each user's list of games: the table `seats`.

use std::cmp::Reverse;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::{GameError, Games, effects::Transition};
use crate::{
    session::{self, GameId, Millis, SeatedUser, UserId, View},
    store::{Commit, StoreError, sql},
};

/// How many games of one page are loaded at a time.
const LOADS_AT_ONCE: usize = 8;

/// Where a game stands in a user's list. It never changes, so pages neither skip nor repeat a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub created_at: Millis,
    /// Orders the games of one millisecond.
    pub number: i64,
}

impl Place {
    pub const AFTER_ALL: Self = Self { created_at: Millis::MAX, number: i64::MAX };
}

pub(super) fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, before, ref after, session, .. } = transition;
    for &SeatedUser { ref user, claim, address } in after.users.iter().skip(before.users.len()) {
        // The commit fails if the user already has a claim on this queue.
        let seat = sql!(
            "INSERT INTO inarow_seats (game, user_id, created_at, claim, address) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
            id,
            user,
            session.created_at(),
            claim,
            address
        );
        commit.statements.push(seat.required());
    }
    if transition.has_ended() && !after.users.is_empty() {
        commit.statements.push(sql!("UPDATE inarow_seats SET is_over = true WHERE game = $1", id));
    }
}

impl Games {
    /// Some of a user's games, newest first. `is_over` narrows them down to those that are or are not.
    pub(super) async fn list(
        &self,
        user: &UserId,
        is_over: Option<bool>,
        before: Place,
        limit: usize,
    ) -> Result<Vec<(GameId, Place)>, StoreError> {
        let mut games = Vec::new();
        // In this order, a game that ends between the two queries is found twice rather than never.
        for kind in
            [false, true].into_iter().filter(|&kind| is_over.is_none_or(|wanted| wanted == kind))
        {
            let page = sql!(
                "SELECT game, created_at, number FROM inarow_seats
                 WHERE user_id = $1 AND is_over = $2 AND (created_at, number) < ($3, $4)
                 ORDER BY created_at DESC, number DESC LIMIT $5",
                user,
                kind,
                before.created_at,
                before.number,
                limit
            );
            let rows = self.store.query(page).await?.into_iter();
            games.extend(rows.map(|(id, created_at, number)| (id, Place { created_at, number })));
        }
        games.sort_unstable_by_key(|&(_, place)| Reverse(place));
        games.dedup();
        games.truncate(limit);
        Ok(games)
    }

    /// A page of a user's games, newest first, and the place to go on from if there are more.
    pub async fn games_of(
        &'static self,
        user: &UserId,
        is_over: Option<bool>,
        before: Place,
        limit: usize,
    ) -> Result<(Vec<(GameId, View)>, Option<Place>), GameError> {
        let mut listed = self.list(user, is_over, before, limit + 1).await?;
        let has_more = listed.len() > limit;
        listed.truncate(limit);
        let next = listed.last().filter(|_| has_more).map(|&(_, place)| place);
        // A game may have ended or been deleted since it was listed.
        let look_at = |(id, _)| async move {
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
