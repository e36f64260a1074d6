//! Joining, leaving, starting and cancelling a tournament.

use axum::{extract::State, http::StatusCode, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::TournamentPath;
use crate::{
    games::Organiser,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{SmallBody, User},
        middleware::Permission,
        responses::{TournamentBody, uncached},
        routes::route::{BODY, Route},
    },
    session::{Name, TournamentId},
};

pub fn routes() -> Vec<Route> {
    let route = |endpoint| Route::of_resource(endpoint, Permission::User);
    let of_joining =
        [Code::Banned, Code::GuestsUnrated, Code::TournamentFull, Code::TournamentClosed];
    let of_organising = [Code::NotOrganiser, Code::TournamentClosed];
    vec![
        route(routes!(join_tournament)).refusing(BODY).refusing(&of_joining),
        route(routes!(leave_tournament)),
        route(routes!(start_tournament)).refusing(&of_organising),
        route(routes!(cancel_tournament)).refusing(&of_organising),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ada"})))]
struct TournamentEntry {
    /// What the others see you as. Until the start, joining again changes it.
    #[schema(max_length = 40)]
    name: Option<String>,
}

/// Join a tournament, as a user.
///
/// It is safe to repeat. A Swiss can be joined while it runs, and whoever has withdrawn comes back with their points.
#[utoipa::path(
    post, path = "/tournaments/{id}/join", tag = "tournaments", params(TournamentPath),
    request_body = Option<TournamentEntry>,
    responses((status = OK, description = "The tournament.", body = TournamentBody)),
)]
async fn join_tournament(
    State(app): State<App>,
    User(user): User,
    id: TournamentId,
    SmallBody(entry): SmallBody<TournamentEntry>,
) -> Result<Response, Problem> {
    let tournament =
        app.games.join_tournament(id, &user, Name::new(entry.name.as_deref())?).await?;
    Ok(uncached(&TournamentBody::new(&tournament)))
}

/// Leave a tournament.
///
/// It is safe to repeat. Once it has started, your row stays, and so does a game in play.
#[utoipa::path(
    post, path = "/tournaments/{id}/leave", tag = "tournaments", params(TournamentPath),
    responses((status = OK, description = "The tournament.", body = TournamentBody)),
)]
async fn leave_tournament(
    State(app): State<App>,
    User(user): User,
    id: TournamentId,
) -> Result<Response, Problem> {
    Ok(uncached(&TournamentBody::new(&app.games.leave_tournament(id, &user).await?)))
}

/// Start a tournament now, as its organiser or with the admin key.
///
/// It is safe to repeat while it runs. With fewer than two players, the tournament is cancelled.
#[utoipa::path(
    post, path = "/tournaments/{id}/start", tag = "tournaments", params(TournamentPath),
    responses((status = OK, description = "The tournament.", body = TournamentBody)),
)]
async fn start_tournament(
    State(app): State<App>,
    by: Organiser,
    id: TournamentId,
) -> Result<Response, Problem> {
    Ok(uncached(&TournamentBody::new(&app.games.start_tournament(id, &by).await?)))
}

/// Cancel a tournament, as its organiser or with the admin key.
///
/// Its games in play are aborted. It can still be read.
#[utoipa::path(
    delete, path = "/tournaments/{id}", tag = "tournaments", params(TournamentPath),
    responses((status = NO_CONTENT, description = "The tournament is cancelled.")),
)]
async fn cancel_tournament(
    State(app): State<App>,
    by: Organiser,
    id: TournamentId,
) -> Result<StatusCode, Problem> {
    app.games.cancel_tournament(id, &by).await?;
    Ok(StatusCode::NO_CONTENT)
}
