//! What only a seat can do: choose in an opening, call a game off, and ask for a rematch.

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    command::{Accepted, CommandHeaders, CommandRequest, IfMatch, command_route},
    game::GamePath,
};
use crate::{
    engine::Point,
    http::{
        error::{Code, Problem},
        middleware::Permission,
        responses::ChoiceWord,
        routes::route::Route,
    },
    notation::whole::{self, Whole},
    session::{Action, GameId},
};

pub fn routes() -> Vec<Route> {
    vec![
        command_route(routes!(choose), Permission::Seat).refusing(&[
            Code::WrongStep,
            Code::NotYourTurn,
            Code::InvalidOffer,
        ]),
        command_route(routes!(abort), Permission::Seat).refusing(&[
            Code::GameInPlay,
            Code::Unsupported,
            Code::OfficialGame,
        ]),
        command_route(routes!(claim), Permission::Seat).refusing(&[Code::CannotClaim]),
        // It makes a game, so it needs the key as well as a seat.
        command_route(routes!(rematch), Permission::ApiKeyOrJwt).refusing(&[
            Code::GameInPlay,
            Code::Unsupported,
            Code::SearchLimit,
            Code::Banned,
            Code::GuestsUnrated,
            Code::OfficialGame,
        ]),
    ]
}

/// Give the one of `choice`, `count` and `points` that the opening's `step` waits for.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"choice": "white"})))]
struct ChooseRequest {
    /// In `choose`: one of `choices`. A colour is the one that you take.
    choice: Option<ChoiceWord>,
    /// In `declare`: how many fifth moves will be offered.
    #[serde(default, deserialize_with = "whole::optional")]
    count: Option<u64>,
    /// In `offer`: the fifth moves as `[row, col]`, of which no two may be symmetrical.
    #[schema(value_type = Option<Vec<Vec<i64>>>)]
    points: Option<Vec<[Whole<i64>; 2]>>,
    /// Act only if the game is at this version.
    #[serde(default, deserialize_with = "whole::optional")]
    version: Option<u64>,
}

/// Take a step of the opening that places no stone.
///
/// At each swap of colours, the two seats trade numbers.
#[utoipa::path(
    post, path = "/games/{id}/choose", tag = "hosting", params(GamePath, CommandHeaders, IfMatch),
    request_body = ChooseRequest, responses(Accepted),
)]
async fn choose(
    CommandRequest(head, body): CommandRequest<ChooseRequest>,
) -> Result<Response, Problem> {
    // Generated clients may send an empty list for one that was left out.
    let action = match (body.choice, body.count, body.points.filter(|points| !points.is_empty())) {
        (Some(choice), None, None) => Action::Choose(choice.0),
        (None, Some(count), None) => Action::Declare(count),
        (None, None, Some(points)) => Action::OfferFifths(
            points.into_iter().map(|[row, col]| Point::new(row.0, col.0)).collect(),
        ),
        _ => {
            let remedy =
                "give exactly one of `choice`, `count` and `points`, as `opening.step` calls for";
            return Err(head.refuse_body(Problem::new(Code::InvalidRequest, remedy)).await);
        }
    };
    head.act(action, None, body.version).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
struct AbortRequest {
    /// Act only if the game is at this version.
    #[serde(default, deserialize_with = "whole::optional")]
    version: Option<u64>,
}

/// Call off a seated game in which someone has yet to move, or decline a challenge.
#[utoipa::path(
    post, path = "/games/{id}/abort", tag = "hosting", params(GamePath, CommandHeaders, IfMatch),
    request_body = Option<AbortRequest>, responses(Accepted),
)]
async fn abort(
    CommandRequest(head, body): CommandRequest<AbortRequest>,
) -> Result<Response, Problem> {
    head.act(Action::Abort, None, body.version).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"accept": true})))]
struct RematchRequest {
    /// False declines or withdraws the offer.
    accept: Option<bool>,
    /// Act only if the game is at this version.
    #[serde(default, deserialize_with = "whole::optional")]
    version: Option<u64>,
}

/// Offer to play a finished seated game again.
///
/// When all have offered, `rematch` names a new game with each seat moved on by one. The same credentials act in it.
#[utoipa::path(
    post, path = "/games/{id}/rematch", tag = "hosting", params(GamePath, CommandHeaders, IfMatch),
    request_body = Option<RematchRequest>, responses(Accepted),
)]
async fn rematch(
    CommandRequest(head, body): CommandRequest<RematchRequest>,
) -> Result<Response, Problem> {
    if body.accept != Some(false) {
        head.check_not_banned().await?;
    }
    let action = Action::Rematch { accept: body.accept != Some(false), next: GameId::random() };
    head.act(action, None, body.version).await
}

/// Take a fast game from an opponent who has been gone for 30 seconds.
///
/// It must be their turn, and both must have moved. The game ends as if their time had run out.
#[utoipa::path(
    post, path = "/games/{id}/claim", tag = "hosting", params(GamePath, CommandHeaders, IfMatch),
    request_body = Option<AbortRequest>, responses(Accepted),
)]
async fn claim(
    CommandRequest(head, body): CommandRequest<AbortRequest>,
) -> Result<Response, Problem> {
    let gone_since = head.opponent_gone_since().await?;
    head.act(Action::Claim { gone_since }, None, body.version).await
}
