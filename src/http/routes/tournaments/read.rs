//! Reading tournaments and their rounds.

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::TournamentPath;
use crate::{
    games::GameError,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Path, Query, User},
        middleware::Permission,
        responses::{RoundBody, TournamentBody, TournamentSummary, uncached},
        routes::{route::Route, streams::LONG_POLL},
    },
    session::TournamentId,
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(list_tournaments), Permission::Anyone)
            .refusing(&[Code::StoreUnavailable]),
        Route::new(routes!(list_own_tournaments), Permission::User)
            .refusing(&[Code::StoreUnavailable]),
        Route::of_resource(routes!(get_tournament), Permission::Anyone),
        Route::of_resource(routes!(get_round), Permission::Anyone),
    ]
}

#[derive(Serialize, ToSchema)]
struct TournamentList {
    tournaments: Vec<TournamentSummary>,
}

/// List the tournaments that the operator has listed.
#[utoipa::path(
    get, path = "/tournaments", tag = "tournaments",
    responses((status = OK, description = "The newest first, each until a day after its end.", body = TournamentList)),
)]
async fn list_tournaments(State(app): State<App>) -> Result<Response, Problem> {
    let tournaments =
        app.games.listed_tournaments().await?.iter().map(TournamentSummary::new).collect();
    Ok(uncached(&TournamentList { tournaments }))
}

/// List the unfinished tournaments that you organise or are in.
#[utoipa::path(
    get, path = "/me/tournaments", tag = "tournaments",
    responses((status = OK, description = "Up to 100: those that you organise, and then the newest.", body = TournamentList)),
)]
async fn list_own_tournaments(
    State(app): State<App>,
    User(user): User,
) -> Result<Response, Problem> {
    let tournaments =
        app.games.tournaments_of(&user).await?.iter().map(TournamentSummary::new).collect();
    Ok(uncached(&TournamentList { tournaments }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Waiting {
    /// Wait up to 25 seconds for a version later than this one, then answer 200 either way.
    after: Option<u64>,
}

/// Read a tournament, with its standings.
#[utoipa::path(
    get, path = "/tournaments/{id}", tag = "tournaments", params(TournamentPath, Waiting),
    responses((status = OK, description = "The tournament.", body = TournamentBody)),
)]
async fn get_tournament(
    State(app): State<App>,
    id: TournamentId,
    Query(waiting): Query<Waiting>,
) -> Result<Response, Problem> {
    if let Some(version) = waiting.after {
        let _place = app.watcher_place()?;
        _ = timeout(
            LONG_POLL,
            app.stopping.run_until_cancelled(app.games.tournament_passes(id, version)),
        )
        .await;
    }
    Ok(uncached(&TournamentBody::new(&app.games.tournament(id).await?)))
}

/// Read a round's pairings, once its first games exist.
#[utoipa::path(
    get, path = "/tournaments/{id}/rounds/{round}", tag = "tournaments",
    params(TournamentPath, ("round" = u32, Path, minimum = 1, description = "From 1.")),
    responses((status = OK, description = "The round.", body = RoundBody)),
)]
async fn get_round(
    State(app): State<App>,
    Path((id, round)): Path<(String, usize)>,
) -> Result<Response, Problem> {
    let tournament =
        app.games.tournament(id.parse().map_err(|()| GameError::NoSuchTournament)?).await?;
    let remedy = "this round has not begun; ask for one from 1 to the tournament's `round`";
    let round = round.checked_sub(1).and_then(|index| RoundBody::new(&tournament, index));
    Ok(uncached(&round.ok_or_else(|| Problem::new(Code::NotFound, remedy))?))
}
