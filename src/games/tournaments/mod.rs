//! Tournaments as they are stored. Each is one row, written only if it is still at the version that was
//! read, so replicas may race on anything. What a change brings about is in its commit.

mod director;
pub mod entries;
pub mod requests;
pub mod results;

use foldhash::HashSet;

use super::{GameError, Games, MAX_RACES, announcements};
use crate::{
    session::{self, Millis, Stored, TournamentId, UserId},
    store::{Commit, Signal, Statement, Topic, sql},
    tournament::{Stage, Tournament},
};

const DAY: Millis = 24 * 60 * 60 * 1000;
/// After its end, or after the last sign of life of one that never starts.
const KEPT: Millis = 366 * DAY;
const MAX_SHOWN_TO_A_USER: usize = 100;

impl Games {
    pub async fn tournament(&self, id: TournamentId) -> Result<Tournament, GameError> {
        let body = sql!("SELECT body FROM inarow_tournaments WHERE id = $1", id);
        let (body,): (String,) =
            self.store.query(body).await?.pop().ok_or(GameError::NoSuchTournament)?;
        Ok(Tournament::from_text(&body)?)
    }

    /// The newest first.
    pub async fn listed_tournaments(&self) -> Result<Vec<Tournament>, GameError> {
        let listed = sql!(
            "SELECT body FROM inarow_tournaments WHERE listed_until > $1 ORDER BY created_at DESC",
            session::now()
        );
        self.read_tournaments(listed).await
    }

    /// The unfinished ones that a user organises, and then those that they are in, the newest first.
    pub async fn tournaments_of(&self, user: &UserId) -> Result<Vec<Tournament>, GameError> {
        let theirs = sql!(
            "SELECT body FROM inarow_tournaments WHERE is_over = false AND id IN (
                 SELECT tournament FROM inarow_entrants WHERE entrant = $1 UNION SELECT id FROM inarow_tournaments WHERE organiser = $1)
             ORDER BY organiser IS DISTINCT FROM $1, created_at DESC LIMIT $2",
            user.key(), MAX_SHOWN_TO_A_USER
        );
        self.read_tournaments(theirs).await
    }

    async fn read_tournaments(&self, bodies: Statement) -> Result<Vec<Tournament>, GameError> {
        let bodies = self.store.query::<(String,)>(bodies).await?;
        Ok(bodies.iter().map(|(body,)| Tournament::from_text(body)).collect::<Result<_, _>>()?)
    }

    /// Returns once a tournament has passed this version.
    pub async fn tournament_passes(
        &'static self,
        id: TournamentId,
        known: u64,
    ) -> Result<(), GameError> {
        let mut signals = self.store.signals(Topic::Tournament(id));
        let version = || sql!("SELECT version FROM inarow_tournaments WHERE id = $1", id);
        while let [(version,)] = self.store.query::<(usize,)>(version()).await?[..]
            && version as u64 <= known
        {
            signals.next().await;
        }
        Ok(())
    }

    /// Gives the tournament as `change` leaves it.
    async fn change_tournament(
        &self,
        id: TournamentId,
        change: impl Fn(&mut Tournament, &mut Commit) -> Result<(), GameError>,
    ) -> Result<Tournament, GameError> {
        let _one_at_a_time = self.busy_tournaments.acquire(id).await;
        for _ in 0..MAX_RACES {
            let before = self.tournament(id).await?;
            let (mut after, mut commit) = (before.clone(), Commit::default());
            after.advance(session::now());
            change(&mut after, &mut commit)?;
            if self.save_tournament(&before, &mut after, commit).await? {
                return Ok(after);
            }
        }
        Err(GameError::Contended)
    }

    /// Changes each tournament that a user organises or is in.
    pub(super) async fn change_tournaments_of(
        &self,
        user: &UserId,
        change: impl Fn(&mut Tournament),
    ) -> Result<(), GameError> {
        let theirs = sql!(
            "SELECT tournament FROM inarow_entrants WHERE entrant = $1 UNION SELECT id FROM inarow_tournaments WHERE organiser = $1",
            user.key()
        );
        for (id,) in self.store.query(theirs).await? {
            let changed = self.change_tournament(id, |tournament, _| {
                change(tournament);
                Ok(())
            });
            changed.await.map(drop).or_else(GameError::unless_not_found)?;
        }
        Ok(())
    }

    /// False if the tournament had moved on, or a required statement failed.
    async fn save_tournament(
        &self,
        before: &Tournament,
        after: &mut Tournament,
        mut commit: Commit,
    ) -> Result<bool, GameError> {
        let now = session::now();
        after.advance(now);
        if after.to_text()? != before.to_text()? {
            after.version += 1;
            // First, so that a replica that has lost the race holds no other row.
            commit.statements.insert(0, overwrite(before.version, after, now)?);
            follow_entrants(before, after, &mut commit);
            announcements::follow_tournament(&self.announcer, [before, after], now, &mut commit);
            commit.signal(Topic::Tournament(after.id), Signal::Tournament(after.id, after.version));
        }
        Ok(commit.statements.is_empty() || self.store.commit(commit).await?)
    }

    pub(super) async fn forget_old_tournaments(&self) {
        let forget = sql!(
            "DELETE FROM inarow_tournaments WHERE id IN (SELECT id FROM inarow_tournaments WHERE expires_at < $1 LIMIT 100)",
            session::now()
        );
        _ = self.store.query::<(bool,)>(forget).await;
    }
}

/// Writes a tournament's row, if that is at this version.
fn overwrite(version: usize, tournament: &Tournament, now: Millis) -> Result<Statement, GameError> {
    let (settings, ended_at) = (&tournament.settings, tournament.ended_at());
    let listed_until = settings.is_listed.then(|| ended_at.map_or(Millis::MAX, |at| at + DAY));
    let idle_since = (tournament.stage == Stage::Open).then(|| settings.starts_at.unwrap_or(now));
    let row = sql!(
        "UPDATE inarow_tournaments SET version = $3, organiser = $4, is_over = $5, due_at = $6, listed_until = $7,
             expires_at = $8, body = $9 WHERE id = $1 AND version = $2",
        tournament.id, version, tournament.version, tournament.organiser.as_ref().map(UserId::key), ended_at.is_some(),
        tournament.due_at(), listed_until, ended_at.or(idle_since).map(|at| at + KEPT), tournament.to_text()?
    );
    Ok(row.required())
}

/// Keeps the table by which a user's tournaments are found, and tells their stream.
fn follow_entrants(before: &Tournament, after: &Tournament, commit: &mut Commit) {
    let [earlier, now] = [before, after].map(|tournament| HashSet::from_iter(tournament.users()));
    for user in earlier.symmetric_difference(&now) {
        commit.statements.push(if now.contains(user) {
            sql!(
                "INSERT INTO inarow_entrants VALUES ($1, $2) ON CONFLICT DO NOTHING",
                after.id,
                user.key()
            )
        } else {
            sql!(
                "DELETE FROM inarow_entrants WHERE tournament = $1 AND entrant = $2",
                after.id,
                user.key()
            )
        });
        commit.signal(Topic::Feed(user.key()), Signal::Tournament(after.id, after.version));
    }
}
