//! `POST /guests`

use axum::{
    extract::State,
    http::{StatusCode, header::CACHE_CONTROL},
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    http::{
        app::App,
        error::Problem,
        extract::SmallBody,
        middleware::Permission,
        responses::json,
        routes::route::{BODY, Route},
    },
    session::{Secret, UserId},
};

pub fn routes() -> Vec<Route> {
    vec![Route::new(routes!(create_guest), Permission::ApiKey).refusing(BODY)]
}

#[derive(Serialize, ToSchema)]
struct Guest {
    /// The id that games show.
    #[schema(value_type = String)]
    user: UserId,
    /// Send it as `Authorization: Bearer TOKEN`, from any device. It cannot be recovered.
    #[schema(value_type = String)]
    token: Secret,
}

/// A `name` sent here would be lost, so it is refused.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoFields {}

/// Become a user, with no account.
#[utoipa::path(
    post, path = "/guests", tag = "users",
    responses((status = CREATED, description = "The guest. Nothing is stored.", body = Guest)),
)]
async fn create_guest(State(app): State<App>, _: SmallBody<NoFields>) -> Result<Response, Problem> {
    app.admit_guests()?;
    let token = Secret::for_a_guest();
    let user = UserId::of_guest(token.reveal()).ok_or_else(Problem::internal)?;
    Ok((StatusCode::CREATED, [(CACHE_CONTROL, "no-store")], json(&Guest { user, token }))
        .into_response())
}
