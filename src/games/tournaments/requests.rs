//! What organisers and players ask of a tournament.

use super::overwrite;
use crate::{
    games::{GameError, Games},
    session::{self, Name, TournamentId, UserId},
    store::{Commit, sql},
    tournament::{Settings, Tournament, TournamentRefusal},
};

const MAX_UNFINISHED: usize = 5;
/// On the `memory` store, where nothing else bounds them.
const MAX_IN_MEMORY: usize = 2000;

/// Who asks to make, start or cancel a tournament.
pub enum Organiser {
    Operator,
    User(UserId),
}

impl Organiser {
    fn check(&self, tournament: &Tournament) -> Result<(), TournamentRefusal> {
        match self {
            Self::User(user) if tournament.organiser.as_ref() != Some(user) => {
                Err(TournamentRefusal::NotOrganiser)
            }
            _ => Ok(()),
        }
    }
}

impl Games {
    pub async fn create_tournament(
        &self,
        settings: Settings,
        by: Organiser,
    ) -> Result<Tournament, GameError> {
        self.check_room_for_a_tournament().await?;
        let Organiser::User(user) = by else { return self.add_tournament(settings, None).await };
        let _one_at_a_time = self.busy_users.acquire(user.clone()).await;
        self.check_may_sit(&user).await?;
        let unfinished = sql!(
            "SELECT count(*) FROM inarow_tournaments WHERE organiser = $1 AND is_over = false",
            user.key()
        );
        if self.store.query_one::<(usize,)>(unfinished).await?.0 >= MAX_UNFINISHED {
            return Err(GameError::TooManyTournaments);
        }
        self.add_tournament(settings, Some(user)).await
    }

    async fn add_tournament(
        &self,
        settings: Settings,
        organiser: Option<UserId>,
    ) -> Result<Tournament, GameError> {
        let (mut tournament, now) = (Tournament::new(settings, organiser), session::now());
        tournament.advance(now);
        let row = sql!(
            "INSERT INTO inarow_tournaments (id, version, created_at, body) VALUES ($1, 0, $2, '')",
            tournament.id,
            now
        );
        self.store.commit(Commit::of([row, overwrite(0, &tournament, now)?])).await?;
        Ok(tournament)
    }

    async fn check_room_for_a_tournament(&self) -> Result<(), GameError> {
        let all = sql!("SELECT count(*) FROM inarow_tournaments");
        if self.store.is_nearly_full()
            || !self.store.is_durable()
                && self.store.query_one::<(usize,)>(all).await?.0 >= MAX_IN_MEMORY
        {
            return Err(GameError::NoRoomForTournament);
        }
        Ok(())
    }

    pub async fn join_tournament(
        &self,
        id: TournamentId,
        user: &UserId,
        name: Option<Name>,
    ) -> Result<Tournament, GameError> {
        self.check_may_sit(user).await?;
        self.change_tournament(id, |tournament, _| {
            if tournament.settings.game.terms.is_rated {
                self.check_may_be_rated(user)?;
            }
            Ok(tournament.join(user, name.clone())?)
        })
        .await
    }

    pub async fn leave_tournament(
        &self,
        id: TournamentId,
        user: &UserId,
    ) -> Result<Tournament, GameError> {
        self.change_tournament(id, |tournament, _| {
            tournament.leave(user);
            Ok(())
        })
        .await
    }

    /// Gives it with its first round begun, unless that has failed for now.
    pub async fn start_tournament(
        &'static self,
        id: TournamentId,
        by: &Organiser,
    ) -> Result<Tournament, GameError> {
        self.change_tournament(id, |tournament, _| {
            by.check(tournament)?;
            Ok(tournament.start(session::now())?)
        })
        .await?;
        self.direct(id).await;
        self.tournament(id).await
    }

    pub async fn cancel_tournament(
        &'static self,
        id: TournamentId,
        by: &Organiser,
    ) -> Result<(), GameError> {
        self.change_tournament(id, |tournament, _| {
            by.check(tournament)?;
            Ok(tournament.cancel(session::now())?)
        })
        .await?;
        self.direct(id).await;
        Ok(())
    }
}
