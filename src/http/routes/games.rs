//! Creating, joining and deleting a game.

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::new_game::NewGame;
use crate::{
    http::{
        App,
        answers::GameBody,
        body::{Large, Small},
        extract::{Format, bearer},
        problem::{Code, Problem},
        workers::Work,
    },
    session::{Action, Command, Hash, Secret, Session},
    store::GameId,
};

/// Describes the path of every route of a game.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct GamePath {
    /// The game's id.
    #[expect(dead_code, reason = "handlers take a `GameId`")]
    id: String,
}

/// Start a game.
#[utoipa::path(
    post, path = "/games", tag = "games", request_body = Option<NewGame>,
    responses((
        status = CREATED, description = "The new game. A seated one comes with `seat` and `invite`.",
        body = GameBody,
        headers(("Location" = String, description = "The game's path.")),
    )),
)]
pub async fn create_game(
    State(app): State<App>,
    format: Format,
    body: Large,
) -> Result<Response, Problem> {
    let open = |body: Large| {
        let opened = body.parse::<NewGame>()?.open()?;
        Ok(Work::Done((Session::start(&opened.origin)?, opened)))
    };
    let (session, opened) = app.workers.run(body, open).await?;
    let (id, view) = app.games.create(opened.origin, session).await?;
    let game = GameBody::new(id, view).with_secrets(opened.seat, opened.invite);
    Ok((StatusCode::CREATED, [(header::LOCATION, format!("/games/{id}"))], game.answer(format))
        .into_response())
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
pub async fn join(
    State(app): State<App>,
    id: GameId,
    format: Format,
    Small(body): Small<JoinRequest>,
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
    let acted = app.games.act(id, command).await?;
    Ok(GameBody::new(id, acted.view)
        .with_secrets(acted.seat.map(|player| (player, token)), None)
        .answer(format))
}

/// Delete a game.
///
/// A seated game can be deleted only from one of its seats, and only while another is free.
#[utoipa::path(
    delete, path = "/games/{id}", tag = "hosting", params(GamePath),
    responses((status = NO_CONTENT, description = "The game is gone.")),
)]
pub async fn delete_game(
    State(app): State<App>,
    id: GameId,
    headers: HeaderMap,
) -> Result<StatusCode, Problem> {
    app.games.delete(id, bearer(&headers)).await?;
    Ok(StatusCode::NO_CONTENT)
}
