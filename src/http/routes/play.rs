//! Changing a game.

use axum::{extract::State, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;

use super::games::GamePath;
use crate::{
    engine::Attempt,
    games::GameId,
    http::{App, answers::GameBody, body::Small, extract::Format, problem::Problem},
    notation::PlayerNumber,
    session::{Action, Command},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"row": 1, "col": 1, "version": 0})))]
pub struct MoveRequest {
    /// It may be left out under gravity.
    row: Option<i64>,
    col: i64,
    /// The default is `next`. Free turns require it.
    player: Option<PlayerNumber>,
    /// Act only if the game is at this version.
    version: Option<u64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"version": 1})))]
pub struct UndoRequest {
    /// Act only if the game is at this version.
    version: Option<u64>,
}

/// Place a stone.
#[utoipa::path(
    post, path = "/games/{id}/move", tag = "games", params(GamePath), request_body = MoveRequest,
    responses((status = OK, description = "The game, with `played`.", content((GameBody = "application/json"), (String = "text/plain")))),
)]
pub async fn make_move(
    State(app): State<App>,
    id: GameId,
    format: Format,
    Small(body): Small<MoveRequest>,
) -> Result<Response, Problem> {
    let attempt =
        Attempt { row: body.row, col: body.col, player: body.player.map(|number| number.0) };
    let (view, played) =
        app.games.act(id, Command { action: Action::Move(attempt), version: body.version }).await?;
    Ok(GameBody::new(id, view).with_played(&played).answer(format))
}

/// Take back a stone.
///
/// This also reopens a game that the stone had ended.
#[utoipa::path(
    post, path = "/games/{id}/undo", tag = "games", params(GamePath), request_body = Option<UndoRequest>,
    responses((status = OK, description = "The game.", content((GameBody = "application/json"), (String = "text/plain")))),
)]
pub async fn undo(
    State(app): State<App>,
    id: GameId,
    format: Format,
    Small(body): Small<UndoRequest>,
) -> Result<Response, Problem> {
    let (view, _) =
        app.games.act(id, Command { action: Action::Undo, version: body.version }).await?;
    Ok(GameBody::new(id, view).answer(format))
}
