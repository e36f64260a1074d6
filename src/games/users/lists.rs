//! Each user's list of games: the table `seats`.

use futures_util::{TryStreamExt, stream};

use super::challenges;
use crate::{
    games::{GameError, Games, effects::Transition},
    session::{self, GameId, Hash, Millis, SeatedUser, Session, UserId, View},
    store::{Commit, Job, JobKind, Statement, StoreError, sql},
};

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

/// Which of a user's games are listed.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Progress {
    Playing,
    Over,
    /// Challenges to them, in which they have no seat yet.
    Challenged,
}

/// Corrects a row that a migration put in the list of everyone's games without replaying the game.
pub const RELIST: JobKind = JobKind("relist");

pub fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, before, ref after, session, .. } = transition;
    let seat = |user: &UserId, claim: Option<Hash>, address: Option<Hash>| {
        // It fails for a banned user, a linked guest, and a second claim on one queue.
        sql!(
            "INSERT INTO inarow_seats (game, user_id, created_at, claim, address) SELECT $1, $2, $3, $4, $5
             WHERE NOT EXISTS (SELECT 1 FROM inarow_bans WHERE banned = $6) AND NOT EXISTS (SELECT 1 FROM inarow_links WHERE guest = $6)
             ON CONFLICT DO NOTHING",
            id, user, session.created_at(), claim, address, user.key()
        ).required()
    };
    if after.is_seated && !before.is_seated {
        commit.statements.push(seat(&UserId::everyone(), None, None));
    }
    for now in &after.users {
        commit.statements.extend(match before.user_in(now.seat) {
            None => Some(seat(&now.user, now.claim, now.address)),
            Some(earlier) if earlier.user == now.user => None,
            Some(guest) => Some(sql!(
                "UPDATE inarow_seats AS seat SET user_id = $3, claim = CASE WHEN NOT EXISTS (
                     SELECT 1 FROM inarow_seats WHERE user_id = $3 AND claim = seat.claim) THEN claim END
                 WHERE game = $1 AND user_id = $2",
                id, &guest.user, &now.user
            )),
        });
    }
    for SeatedUser { user, .. } in
        before.users.iter().filter(|earlier| after.user_in(earlier.seat).is_none())
    {
        commit.statements.push(sql!(
            "DELETE FROM inarow_seats WHERE game = $1 AND user_id = $2",
            id,
            user
        ));
    }
    if transition.has_ended() {
        commit.statements.push(mark_over(id));
    }
}

fn mark_over(id: GameId) -> Statement {
    sql!("UPDATE inarow_seats SET is_over = true WHERE game = $1", id)
}

impl Games {
    pub async fn relist(&'static self, job: Job) -> Result<(), GameError> {
        let mut commit = Commit::of([job.id.finish()]);
        if let Some(id) = job.game {
            let correction = |session: &Session| {
                if session.is_seated() {
                    session.is_over().then(|| mark_over(id))
                } else {
                    Some(sql!("DELETE FROM inarow_seats WHERE game = $1", id))
                }
            };
            commit.statements.extend(self.read(id, correction).await?);
        }
        self.store.commit(commit).await.map(drop).map_err(GameError::from)
    }

    /// Some of a user's games, newest first. Without `progress`, all in which they have a seat.
    pub async fn list(
        &self,
        user: &UserId,
        progress: Option<Progress>,
        before: Place,
        limit: usize,
    ) -> Result<Vec<(GameId, Place)>, StoreError> {
        let page = match progress {
            Some(Progress::Challenged) => challenges::page(user, before, limit),
            // Each half is one stretch of the index.
            _ => sql!(
                "SELECT * FROM (SELECT game, created_at, number FROM inarow_seats
                     WHERE $1 AND user_id = $3 AND is_over = false AND (created_at, number) < ($4, $5)
                     ORDER BY created_at DESC, number DESC LIMIT $6) AS playing
                 UNION ALL
                 SELECT * FROM (SELECT game, created_at, number FROM inarow_seats
                     WHERE $2 AND user_id = $3 AND is_over = true AND (created_at, number) < ($4, $5)
                     ORDER BY created_at DESC, number DESC LIMIT $6) AS finished
                 ORDER BY created_at DESC, number DESC LIMIT $6",
                progress != Some(Progress::Over), progress != Some(Progress::Playing),
                user, before.created_at, before.number, limit
            ),
        };
        let rows = self.store.query(page).await?.into_iter();
        Ok(rows.map(|(id, created_at, number)| (id, Place { created_at, number })).collect())
    }

    /// Does something to each game in which a user has a seat or was challenged, that takes them out of it.
    pub async fn empty_lists<F>(
        &self,
        user: &UserId,
        take_out: impl Fn(GameId) -> F,
    ) -> Result<(), GameError>
    where
        F: Future<Output = Result<(), GameError>>,
    {
        let mut last = Vec::new();
        // They are read from their start each time, since a rematch may have been added.
        loop {
            let games = sql!(
                "SELECT game FROM inarow_seats WHERE user_id = $1 UNION ALL SELECT game FROM inarow_challenges WHERE user_id = $1 LIMIT 500",
                user
            );
            let games: Vec<(GameId,)> = self.store.query(games).await?;
            match games {
                _ if games.is_empty() => return Ok(()),
                _ if games == last => return Err(GameError::Contended),
                _ => last = games,
            }
            let ids = Vec::from_iter(last.iter().map(|&(id,)| Ok(id)));
            stream::iter(ids).try_for_each_concurrent(self.background_width(), &take_out).await?;
        }
    }

    /// A page of a user's games, newest first, and the place to go on from if there are more.
    pub async fn games_of(
        &'static self,
        user: &UserId,
        progress: Option<Progress>,
        before: Place,
        limit: usize,
    ) -> Result<(Vec<(GameId, View)>, Option<Place>), GameError> {
        let mut listed = self.list(user, progress, before, limit + 1).await?;
        let has_more = listed.len() > limit;
        listed.truncate(limit);
        let next = listed.last().filter(|_| has_more).map(|&(_, place)| place);
        let mut games = self.views(listed.into_iter().map(|(id, _)| id).collect()).await?;
        // A game may have ended since it was listed.
        games.retain(|(_, view)| {
            progress.is_none_or(|wanted| (wanted == Progress::Over) == view.result.is_some())
        });
        Ok((games, next))
    }

    /// These games in order, but for any that have been deleted.
    pub async fn views(&'static self, ids: Vec<GameId>) -> Result<Vec<(GameId, View)>, GameError> {
        self.read_all(ids, |session| session.view(session::now())).await
    }
}
