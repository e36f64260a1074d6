//! Changing a game.

use axum::{
    extract::FromRequestParts,
    http::{HeaderValue, request::Parts},
    response::Response,
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::games::GamePath;
use crate::{
    http::{
        App,
        answers::GameBody,
        body::Small,
        extract::{Format, idempotency_key},
        problem::Problem,
    },
    notation::PlayerNumber,
    session::{Action, Command, IdempotencyKey},
    store::GameId,
};

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
struct KeyHeader {
    /// Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
    /// answers with the game as it now stands and `Idempotent-Replayed: true`.
    #[param(rename = "Idempotency-Key", min_length = 1, max_length = 128, nullable = false)]
    #[expect(dead_code, reason = "handlers take a `Target`")]
    key: Option<String>,
}

/// All that a change needs besides its body.
pub struct Target {
    app: App,
    id: GameId,
    format: Format,
    key: Option<IdempotencyKey>,
}

impl FromRequestParts<App> for Target {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let Ok(format) = Format::from_request_parts(parts, app).await;
        let id = GameId::from_request_parts(parts, app).await?;
        Ok(Self { app, id, format, key: idempotency_key(&parts.headers)? })
    }
}

impl Target {
    async fn act(
        self,
        action: Action,
        player: Option<PlayerNumber>,
        version: Option<u64>,
    ) -> Result<Response, Problem> {
        let command =
            Command { action, player: player.map(|number| number.0), version, key: self.key };
        let acted = self.app.games.act(self.id, command).await?;
        let mut game = GameBody::new(self.id, acted.view);
        if let Action::Move { .. } = action {
            game = game.with_played(acted.played);
        }
        let mut response = game.answer(self.format);
        if acted.is_replay {
            response.headers_mut().insert("idempotent-replayed", HeaderValue::from_static("true"));
        }
        Ok(response)
    }
}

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
    post, path = "/games/{id}/move", tag = "games", params(GamePath, KeyHeader), request_body = MoveRequest,
    responses((status = OK, description = "The game, with `played`.", content((GameBody = "application/json"), (String = "text/plain")))),
)]
pub async fn make_move(
    target: Target,
    Small(body): Small<MoveRequest>,
) -> Result<Response, Problem> {
    target.act(Action::Move { row: body.row, col: body.col }, body.player, body.version).await
}

/// Take back a stone.
///
/// This also reopens a game that the stone had ended.
#[utoipa::path(
    post, path = "/games/{id}/undo", tag = "games", params(GamePath, KeyHeader), request_body = Option<UndoRequest>,
    responses((status = OK, description = "The game.", content((GameBody = "application/json"), (String = "text/plain")))),
)]
pub async fn undo(target: Target, Small(body): Small<UndoRequest>) -> Result<Response, Problem> {
    target.act(Action::Undo, None, body.version).await
}
