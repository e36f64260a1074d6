//! What only a seat can do: choose in Swap2, call a game off, and ask for a rematch.

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    command::{Accepted, CommandHeaders, CommandRequest, IfMatch, command_route},
    game::GamePath,
};
use crate::{
    engine::Choice,
    http::{
        error::{Code, Problem},
        middleware::Permission,
        routes::route::Route,
    },
    notation::{Word, whole},
    session::{Action, GameId},
};

pub fn routes() -> Vec<Route> {
    vec![
        command_route(routes!(choose), Permission::Seat)
            .refusing(&[Code::WrongStep, Code::NotYourTurn]),
        command_route(routes!(abort), Permission::Seat)
            .refusing(&[Code::GameInPlay, Code::Unsupported]),
        command_route(routes!(claim), Permission::Seat).refusing(&[Code::CannotClaim]),
        // It makes a game, so it needs the key as well as a seat.
        command_route(routes!(rematch), Permission::ApiKeyOrJwt).refusing(&[
            Code::GameInPlay,
            Code::Unsupported,
            Code::SearchLimit,
            Code::Banned,
        ]),
    ]
}

type ChoiceWord = Word<Choice>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"choice": "white"})))]
struct ChooseRequest {
    choice: ChoiceWord,
    /// Act only if the game is at this version.
    #[serde(default, deserialize_with = "whole::optional")]
    version: Option<u64>,
}

/// Make the choice that a Swap2 opening waits for.
///
/// If the opener ends up with White, the two seats trade numbers.
#[utoipa::path(
    post, path = "/games/{id}/choose", tag = "hosting", params(GamePath, CommandHeaders, IfMatch),
    request_body = ChooseRequest, responses(Accepted),
)]
async fn choose(
    CommandRequest(head, body): CommandRequest<ChooseRequest>,
) -> Result<Response, Problem> {
    head.act(Action::Choose(body.choice.0), None, body.version).await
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
