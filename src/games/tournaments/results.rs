//! How a game's result reaches its tournament. The game has a row in `legs`, its end writes the result
//! there, and the commit that records the result deletes the row.

use crate::{
    games::{GameError, Games, effects::Transition},
    session::{GameId, Score, Stored, TournamentId},
    store::{Commit, sql},
    tournament::Leg,
};

pub fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { id, before, session, .. } = transition;
    let Some(tournament) = session.tournament() else { return };
    if !before.is_seated {
        commit.statements.push(sql!(
            "INSERT INTO inarow_legs VALUES ($1, $2, NULL) ON CONFLICT DO NOTHING",
            id,
            tournament
        ));
    } else if transition.has_ended() {
        commit.statements.push(sql!(
            "UPDATE inarow_legs SET result = $2 WHERE game = $1",
            id,
            Leg::of(session).to_text().ok()
        ));
    }
}

impl Games {
    /// The games that have ended, or been deleted, since the tournament last recorded any.
    pub(super) async fn new_results(
        &self,
        tournament: TournamentId,
    ) -> Result<Vec<(GameId, Leg)>, GameError> {
        let ended = sql!(
            "SELECT game, result FROM inarow_legs WHERE tournament = $1
                 AND (result IS NOT NULL OR (SELECT true FROM inarow_games WHERE id = game) IS NULL)",
            tournament
        );
        let result = |(game, text): (GameId, Option<String>)| {
            Ok((game, text.map_or(Ok(Leg::Played(Score::Void)), |text| Leg::from_text(&text))?))
        };
        self.store.query(ended).await?.into_iter().map(result).collect()
    }
}

pub(super) fn mark_recorded(results: &[(GameId, Leg)], commit: &mut Commit) {
    let delete = |&(game, _): &(GameId, Leg)| sql!("DELETE FROM inarow_legs WHERE game = $1", game);
    commit.statements.extend(results.iter().map(delete));
}
