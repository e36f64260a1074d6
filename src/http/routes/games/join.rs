//! `POST /games/{id}/join`

use axum::{extract::State, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::game::GamePath;
use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::SmallBody,
        middleware::Permission,
        responses::{Format, GameBody},
        routes::route::{BODY, Route},
    },
    session::{Action, Command, Hash, Secret},
    store::GameId,
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::of_game(routes!(join), Permission::Anyone)
            .refusing(BODY)
            .refusing(&[Code::InvalidInvite, Code::GameFull]),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"invite": "from-the-creator", "token": "a-random-token-of-your-own"})))]
pub struct JoinRequest {
    invite: String,
    /// Your own random token. A repeated `join` with it gets the same seat, so a lost answer costs nothing.
    #[schema(pattern = "^[A-Za-z0-9._~-]{22,128}$")]
    token: Option<String>,
}

/// Take the next free seat.
///
/// The game must have been created with `"access": "seats"`, whose answer has the `invite`.
#[utoipa::path(
    post, path = "/games/{id}/join", tag = "hosting", params(GamePath), request_body = JoinRequest,
    responses((status = OK, description = "The game, with `seat`.", body = GameBody)),
)]
async fn join(
    State(app): State<App>,
    id: GameId,
    format: Format,
    SmallBody(body): SmallBody<JoinRequest>,
) -> Result<Response, Problem> {
    let invite = Hash::of(body.invite.trim());
    let token = body
        .token
        .map_or_else(|| Some(Secret::random()), Secret::chosen)
        .filter(|token| token.hash() != invite);
    let token = token.ok_or_else(|| {
        let remedy =
            "a token is a new random string of 22 to 128 letters, digits, `-`, `_`, `.` or `~`";
        Problem::new(Code::InvalidRequest, remedy).at("/token")
    })?;
    let action = Action::Join { invite, token: token.hash() };
    let command =
        Command { action, token: Some(token.hash()), player: None, version: None, key: None };
    let acted = app.games.act(id, command, &app.searchers).await?;
    Ok(GameBody::new(id, acted.view)
        .with_secrets(acted.seat.map(|player| (player, token)), None)
        .answer(format))
}
