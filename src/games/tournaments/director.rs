//! Runs tournaments. Each step looks at what is stored and commits whole, so any replica can take the
//! next one, and a kill between two loses nothing.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::time::sleep;

use super::results::mark_recorded;
use crate::{
    games::{GameError, Games, MAX_RACES},
    session::{self, Hash, Requester, Session, TournamentId, UserId},
    store::{Commit, sql},
    tournament::Tournament,
};

const POLL: Duration = Duration::from_millis(200);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);
/// The most games made in one commit, which on SQLite holds up every move.
const GAMES_AT_ONCE: usize = 32;

impl Games {
    /// Never returns.
    pub async fn direct_tournaments(&'static self) {
        loop {
            let due = sql!(
                "SELECT id FROM inarow_tournaments WHERE due_at <= $1 UNION SELECT tournament FROM inarow_legs
                 WHERE result IS NOT NULL OR (SELECT true FROM inarow_games WHERE id = game) IS NULL",
                session::now()
            );
            let due = self.store.query(due).await.unwrap_or_default();
            let turns = stream::iter(due)
                .map(|(id,)| self.direct(id))
                .buffer_unordered(self.background_width());
            let have_all_gone_well = turns.fold(true, async |all, this| all && this).await;
            sleep(if have_all_gone_well { POLL } else { PAUSE_AFTER_FAILURE }).await;
        }
    }

    /// Does all that is due. What fails stays due, and then this gives false.
    pub(super) async fn direct(&'static self, id: TournamentId) -> bool {
        let _one_at_a_time = self.directors.acquire(id).await;
        let outcome = Box::pin(self.take_steps(id)).await.or_else(GameError::unless_not_found);
        outcome.inspect_err(|error| tracing::warn!("a tournament has to wait: {error}")).is_ok()
    }

    async fn take_steps(&'static self, id: TournamentId) -> Result<(), GameError> {
        let mut tournament = self.take_in_news(id).await?;
        for _ in 0..MAX_RACES {
            let to_abort = tournament.games_to_abort();
            if tournament.awaits_pairing(session::now()) {
                self.pair(tournament).await?;
            } else if tournament.games_to_make().next().is_some() {
                self.make_games(id).await?;
            } else if !to_abort.is_empty() {
                for game in to_abort {
                    self.amend(game, |session, now| {
                        Some((session.abandonment(now)?, Commit::default()))
                    })
                    .await?;
                }
                return self.take_in_news(id).await.map(drop);
            } else {
                return Ok(());
            }
            tournament = self.take_in_news(id).await?;
        }
        Err(GameError::Contended)
    }

    /// Records results, and sees to entrants who could not be seated. Links and bans see to those
    /// themselves, unless they raced with a join.
    async fn take_in_news(&self, id: TournamentId) -> Result<Tournament, GameError> {
        let results = self.new_results(id).await?;
        let unseatable = sql!(
            "SELECT entrant, (SELECT user_id FROM inarow_links WHERE guest = entrant) FROM inarow_entrants WHERE tournament = $1
                 AND coalesce((SELECT true FROM inarow_links WHERE guest = entrant), (SELECT true FROM inarow_bans WHERE banned = entrant))",
            id
        );
        let unseatable: Vec<(Hash, Option<UserId>)> = self.store.query(unseatable).await?;
        self.change_tournament(id, |tournament, commit| {
            tournament.record(&results);
            mark_recorded(&results, commit);
            let is_rated = tournament.settings.game.terms.is_rated;
            for user in Vec::from_iter(tournament.users().cloned()) {
                match unseatable.iter().find(|(key, _)| *key == user.key()) {
                    Some((_, Some(linked_to))) => tournament.link(&user, linked_to),
                    None if !is_rated || self.check_may_be_rated(&user).is_ok() => {}
                    _ => tournament.leave(&user),
                }
            }
            Ok(())
        })
        .await
    }

    /// The tournament is not locked meanwhile. Whoever joins sits this round out, and whoever leaves forfeits it.
    async fn pair(&self, tournament: Tournament) -> Result<(), GameError> {
        let (id, earlier) = (tournament.id, tournament.shown_rounds().len());
        let pairing = tokio::task::spawn_blocking(move || tournament.pair(rand::random()));
        let pairings = pairing.await.map_err(|_| GameError::Contended)?;
        let begun = self.change_tournament(id, |tournament, _| {
            tournament.begin_round(earlier, pairings.clone(), session::now());
            Ok(())
        });
        begun.await.map(drop)
    }

    /// Makes some of the games that are due, or none if another replica is first.
    async fn make_games(&'static self, id: TournamentId) -> Result<(), GameError> {
        let _one_at_a_time = self.busy_tournaments.acquire(id).await;
        let before = self.tournament(id).await?;
        let (mut after, mut commit, mut games) = (before.clone(), Commit::default(), Vec::new());
        for fixture in before.games_to_make().take(GAMES_AT_ONCE) {
            let (id, created) =
                after.make_game(fixture, session::now()).ok_or(GameError::Contended)?;
            let session = Session::start(&created)?;
            let game = self.prepare(id, created, session, &Requester::Nobody).await?;
            game.add_to(&mut commit)?;
            games.push(game);
        }
        if self.save_tournament(&before, &mut after, commit).await? {
            games.into_iter().for_each(|game| _ = game.install());
        }
        Ok(())
    }
}
