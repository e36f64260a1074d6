//! All that writes ratings. A rated game's end commits a job, and the oldest jobs are counted and
//! finished in one commit. Each commit here first raises the ledger's version, so that of two replicas
//! that have read the same ratings, one fails and reads again.

use std::time::{Duration, Instant};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use tokio::{
    sync::Mutex,
    time::{sleep, timeout},
};

use super::{RatedUser, spread_latest_name};
use crate::{
    engine::Preset,
    games::{GameError, Games, effects::Transition},
    notation::Word,
    rating::{Rating, RatingChange},
    session::{GameId, Hash, Millis, Name, Score, Stored, UserId},
    store::{Commit, JobId, JobKind, Signal, Statement, Topic, sql},
};

const RATING: JobKind = JobKind("rating");
const BATCH: usize = 64;
/// How soon a job that another replica left is noticed.
const POLL: Duration = Duration::from_millis(500);
/// Lets the games of a busy server gather, so that they share a commit.
const GATHERING_TIME: Duration = Duration::from_millis(10);

/// The body of the job. It holds all that is needed, since the game may be deleted first.
#[derive(Serialize, Deserialize)]
struct RatedGame {
    id: GameId,
    preset: Word<Preset>,
    players: [(UserId, Option<Name>); 2],
    score: Score,
    at: Millis,
}

impl Stored for RatedGame {}

/// When this process last began to count every job. It is locked while that goes on.
#[derive(Default)]
pub struct Ledger(Mutex<Option<Instant>>);

/// The ratings that a batch has changed so far.
type Changed = HashMap<(UserId, &'static str), RatedUser>;

pub fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, at, before, session, .. } = transition;
    // An erasure takes a user out of their seat in the change that resigns for them.
    if transition.has_ended()
        && let Some(preset) = session.rated_in()
        && let Some(score) = session.score().filter(|&score| score != Score::Void)
        && let [one, other] = &before.users[..]
    {
        let mut seats = [one, other];
        seats.sort_by_key(|seated| seated.seat.index());
        let players = seats.map(|seated| (seated.user.clone(), seated.name.clone()));
        if let Ok(body) = (RatedGame { id, preset: Word(preset), players, score, at }).to_text() {
            commit.add_job(RATING, None, at, body);
        }
    }
}

fn take_turn() -> Statement {
    sql!("UPDATE inarow_ledger SET version = version + 1")
}

/// Gives a user each of a guest's ratings that they lack, and drops the rest.
pub fn link(guest: Hash, user: &UserId) -> [Statement; 4] {
    let give = sql!(
        "UPDATE inarow_ratings SET holder = $2, user_id = $3
         WHERE holder = $1 AND preset NOT IN (SELECT preset FROM inarow_ratings WHERE holder = $2)",
        guest,
        user.key(),
        user
    );
    [take_turn(), give, delete(guest), spread_latest_name(user.key())]
}

pub fn erase(holder: Hash) -> [Statement; 2] {
    [take_turn(), delete(holder)]
}

fn delete(holder: Hash) -> Statement {
    sql!("DELETE FROM inarow_ratings WHERE holder = $1", holder)
}

impl Games {
    /// Never returns.
    pub async fn keep_ratings(&self) {
        let mut jobs = self.store.watch_jobs();
        loop {
            if let Err(error) = self.count_rated_games().await {
                tracing::warn!("rated games could not be counted yet: {error}");
                sleep(POLL).await;
            }
            _ = timeout(POLL, jobs.changed()).await;
            sleep(GATHERING_TIME).await;
        }
    }

    /// Counts every rated game that has ended before this call. Callers who come together share the work.
    pub async fn count_rated_games(&self) -> Result<(), GameError> {
        let asked_at = Instant::now();
        let mut last_begun = self.ledger.0.lock().await;
        if *last_begun <= Some(asked_at) {
            let begun = Instant::now();
            while !Box::pin(self.count_a_batch()).await? {}
            *last_begun = Some(begun);
        }
        Ok(())
    }

    /// Says whether it was the last.
    async fn count_a_batch(&self) -> Result<bool, GameError> {
        let oldest = sql!(
            "SELECT (SELECT version FROM inarow_ledger), id, body FROM inarow_jobs WHERE kind = $1 ORDER BY id LIMIT $2",
            RATING.0,
            BATCH
        );
        let jobs: Vec<(i64, _, String)> = self.store.query(oldest).await?;
        let Some(&(version, ..)) = jobs.first() else { return Ok(true) };
        let turn =
            sql!("UPDATE inarow_ledger SET version = version + 1 WHERE version = $1", version);
        let (mut commit, mut changed) = (Commit::of([turn.required()]), Changed::default());
        for (_, job, body) in &jobs {
            // A replica that has lost the race may still hold the row, and a job left behind would count twice.
            commit.statements.push(JobId(*job).finish().required());
            match RatedGame::from_text(body) {
                Ok(game) => self.count_game(game, &mut changed, &mut commit).await?,
                Err(error) => tracing::error!("a rated game is not counted: {error}"),
            }
        }
        commit.statements.extend(changed.values().flat_map(RatedUser::save));
        Ok(self.store.commit(commit).await? && jobs.len() < BATCH)
    }

    async fn count_game(
        &self,
        game: RatedGame,
        changed: &mut Changed,
        commit: &mut Commit,
    ) -> Result<(), GameError> {
        let RatedGame { id, preset: rules @ Word(preset), mut players, score, at } = game;
        let mut before = [Rating::default(); 2];
        for ((user, _), rating) in players.iter_mut().zip(&mut before) {
            *user = self.current_id(user).await?;
            *rating = match changed.get(&(user.clone(), preset.into())) {
                Some(row) => row.rating,
                None => self.rating_of(user, preset).await?,
            };
        }
        // A guest has been linked to their opponent.
        if players[0].0 == players[1].0 {
            return Ok(());
        }
        let after = Rating::after_game(before, score, at);
        for (((user, name), before), after) in players.into_iter().zip(before).zip(after) {
            let (rating, change) =
                (after.glicko.rating, after.glicko.rating - before.glicko.rating);
            commit.signal(
                Topic::Feed(user.key()),
                Signal::Rating(RatingChange { game: id, rules, rating, change }),
            );
            changed.insert(
                (user.clone(), preset.into()),
                RatedUser { user, name, preset, rating: after },
            );
        }
        Ok(())
    }
}
