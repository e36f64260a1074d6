//! Moving, passing, taking back, resigning and drawing.

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    command::{Accepted, CommandHeaders, CommandRequest, IfMatch, command_route},
    game::GamePath,
};
use crate::{
    http::{
        error::{Code, Problem},
        middleware::Permission,
        routes::route::{MOVE, Route},
    },
    notation::{PlayerNumber, whole},
    session::Action,
};

pub fn routes() -> Vec<Route> {
    vec![
        command_route(routes!(make_move), Permission::Seat).refusing(MOVE).refusing(&[
            Code::NotYourSeat,
            Code::WrongStep,
            Code::OutsideZone,
        ]),
        command_route(routes!(pass_turn), Permission::Seat).refusing(&[
            Code::NotYourSeat,
            Code::NotYourTurn,
            Code::WrongStep,
            Code::Unsupported,
            Code::SearchLimit,
        ]),
        command_route(routes!(undo), Permission::Seat)
            .refusing(&[Code::NothingToUndo, Code::OfficialGame]),
        command_route(routes!(draw), Permission::Seat).refusing(&[Code::NotYourSeat]),
        command_route(routes!(resign), Permission::Seat)
            .refusing(&[Code::NotYourSeat, Code::Unsupported]),
    ]
}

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
    /// Act only if the game is at this `position`. Unlike `version`, an offer does not change it.
    #[serde(default, deserialize_with = "whole::optional")]
    position: Option<u64>,
}

/// Place a stone.
#[utoipa::path(
    post, path = "/games/{id}/move", tag = "games", params(GamePath, CommandHeaders, IfMatch),
    request_body = MoveRequest, responses(Accepted),
)]
async fn make_move(
    CommandRequest(head, body): CommandRequest<MoveRequest>,
) -> Result<Response, Problem> {
    head.at_position(body.position)
        .act(Action::Move { row: body.row, col: body.col }, body.player, body.version)
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
pub struct PassRequest {
    /// The default is your seat, or else `next`.
    player: Option<PlayerNumber>,
    /// Act only if the game is at this version.
    #[serde(default, deserialize_with = "whole::optional")]
    version: Option<u64>,
    /// Act only if the game is at this `position`.
    #[serde(default, deserialize_with = "whole::optional")]
    position: Option<u64>,
}

/// Pass, where the rules have `passes`.
///
/// Two passes in a row draw the game.
#[utoipa::path(
    post, path = "/games/{id}/pass", tag = "games", params(GamePath, CommandHeaders, IfMatch),
    request_body = Option<PassRequest>, responses(Accepted),
)]
async fn pass_turn(
    CommandRequest(head, body): CommandRequest<PassRequest>,
) -> Result<Response, Problem> {
    head.at_position(body.position).act(Action::Pass, body.player, body.version).await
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
    post, path = "/games/{id}/undo", tag = "games", params(GamePath, CommandHeaders, IfMatch),
    request_body = Option<UndoRequest>, responses(Accepted),
)]
async fn undo(
    CommandRequest(head, body): CommandRequest<UndoRequest>,
) -> Result<Response, Problem> {
    head.act(Action::Undo { accept: body.accept != Some(false) }, None, body.version).await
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

/// Resign.
///
/// With more than two players this aborts a seated game, and is refused in an open one.
#[utoipa::path(
    post, path = "/games/{id}/resign", tag = "games", params(GamePath, CommandHeaders, IfMatch),
    request_body = Option<ResignRequest>, responses(Accepted),
)]
async fn resign(
    CommandRequest(head, body): CommandRequest<ResignRequest>,
) -> Result<Response, Problem> {
    head.act(Action::Resign, body.player, body.version).await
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
    post, path = "/games/{id}/draw", tag = "games", params(GamePath, CommandHeaders, IfMatch),
    request_body = Option<DrawRequest>, responses(Accepted),
)]
async fn draw(
    CommandRequest(head, body): CommandRequest<DrawRequest>,
) -> Result<Response, Problem> {
    head.act(Action::Draw { accept: body.accept != Some(false) }, body.player, body.version).await
}
