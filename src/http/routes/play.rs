//! Moving, taking back, resigning and drawing.

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    change::{Change, Changed, KeyHeader},
    games::GamePath,
};
use crate::{
    http::problem::Problem,
    notation::{PlayerNumber, whole},
    session::Action,
};

pub const MOVE_PATH: &str = "/games/{id}/move";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"row": 7, "col": 7})))]
pub struct MoveRequest {
    /// It may be left out under gravity.
    #[serde(default, deserialize_with = "whole::optional")]
    row: Option<i64>,
    #[serde(deserialize_with = "whole::required")]
    col: i64,
    /// The default is your seat, or else `next`.
    player: Option<PlayerNumber>,
    /// Act only if the game is at this version.
    #[serde(default, deserialize_with = "whole::optional")]
    version: Option<u64>,
}

/// Place a stone.
#[utoipa::path(
    post, path = MOVE_PATH, tag = "games", params(GamePath, KeyHeader),
    request_body = MoveRequest, responses(Changed),
)]
pub async fn make_move(Change(target, body): Change<MoveRequest>) -> Result<Response, Problem> {
    target.act(Action::Move { row: body.row, col: body.col }, body.player, body.version).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"accept": true})))]
pub struct UndoRequest {
    /// Act only if the game is at this version.
    #[serde(default, deserialize_with = "whole::optional")]
    version: Option<u64>,
    /// False declines or withdraws the offer.
    accept: Option<bool>,
}

/// Take back a move.
///
/// An open game loses one stone at once, and reopens if that stone had ended it. In a seated game this is an offer:
/// when all have made it, play goes back to before the first asker's last move.
#[utoipa::path(
    post, path = "/games/{id}/undo", tag = "games", params(GamePath, KeyHeader),
    request_body = Option<UndoRequest>, responses(Changed),
)]
pub async fn undo(Change(target, body): Change<UndoRequest>) -> Result<Response, Problem> {
    target.act(Action::Undo { accept: body.accept != Some(false) }, None, body.version).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"player": 2})))]
pub struct ResignRequest {
    /// The default is your seat, or else `next`.
    player: Option<PlayerNumber>,
    /// Act only if the game is at this version.
    #[serde(default, deserialize_with = "whole::optional")]
    version: Option<u64>,
}

/// Resign a game of two players.
#[utoipa::path(
    post, path = "/games/{id}/resign", tag = "games", params(GamePath, KeyHeader),
    request_body = Option<ResignRequest>, responses(Changed),
)]
pub async fn resign(Change(target, body): Change<ResignRequest>) -> Result<Response, Problem> {
    target.act(Action::Resign, body.player, body.version).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"player": 1})))]
pub struct DrawRequest {
    /// The default is your seat, or else `next`.
    player: Option<PlayerNumber>,
    /// Act only if the game is at this version.
    #[serde(default, deserialize_with = "whole::optional")]
    version: Option<u64>,
    /// False declines or withdraws the offer.
    accept: Option<bool>,
}

/// Offer a draw.
///
/// When all have offered, the game is drawn.
#[utoipa::path(
    post, path = "/games/{id}/draw", tag = "games", params(GamePath, KeyHeader),
    request_body = Option<DrawRequest>, responses(Changed),
)]
pub async fn draw(Change(target, body): Change<DrawRequest>) -> Result<Response, Problem> {
    target.act(Action::Draw { accept: body.accept != Some(false) }, body.player, body.version).await
}
