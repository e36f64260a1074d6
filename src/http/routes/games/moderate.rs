//! What the operator can do to any game.

use axum::{extract::State, http::StatusCode, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{command::IfMatch, game::GamePath};
use crate::{
    engine::MoveError,
    games::GameError,
    http::{
        app::App,
        error::{Code, Problem},
        extract::SmallBody,
        middleware::Permission,
        responses::{Format, GameBody},
        routes::route::{BODY, Route},
    },
    notation::PlayerNumber,
    session::{Command, Expected, GameId, Refusal, Ruling},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::of_game(routes!(end_game), Permission::Admin)
            .refusing(BODY)
            .refusing(&[Code::GameOver, Code::PreconditionFailed]),
        Route::of_game(routes!(remove_game), Permission::Admin)
            .refusing(&[Code::PreconditionFailed]),
    ]
}

/// Give one of these.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"winner": 1})))]
struct EndRequest {
    winner: Option<PlayerNumber>,
    draw: Option<bool>,
    abort: Option<bool>,
}

/// End an unfinished game, by adjudication or by calling it off.
#[utoipa::path(
    post, path = "/admin/games/{id}/end", tag = "admin", params(GamePath, IfMatch), request_body = EndRequest,
    responses((status = OK, description = "The finished game.", body = GameBody)),
)]
async fn end_game(
    State(app): State<App>,
    id: GameId,
    format: Format,
    expected: Expected,
    SmallBody(body): SmallBody<EndRequest>,
) -> Result<Response, Problem> {
    let ruling = match (body.winner, body.draw == Some(true), body.abort == Some(true)) {
        (Some(PlayerNumber(winner)), false, false) => Ruling::Winner(winner),
        (None, true, false) => Ruling::Draw,
        (None, false, true) => Ruling::Abort,
        _ => {
            let remedy = r#"give exactly one of `winner`, `"draw": true` and `"abort": true`"#;
            return Err(Problem::new(Code::InvalidRequest, remedy));
        }
    };
    match app.games.act(id, &Command::adjudicate(ruling, expected)).await {
        Ok(acted) => Ok(GameBody::new(id, acted.view).answer(format)),
        Err(
            error @ GameError::Refused { why: Refusal::Illegal(MoveError::NoSuchPlayer(_)), .. },
        ) => Err(Problem::from(error).at("/winner")),
        Err(error) => Err(error.into()),
    }
}

/// Delete any game, with its unsent webhooks.
#[utoipa::path(
    delete, path = "/admin/games/{id}", tag = "admin", params(GamePath, IfMatch),
    responses((status = NO_CONTENT, description = "The game is gone.")),
)]
async fn remove_game(
    State(app): State<App>,
    id: GameId,
    expected: Expected,
) -> Result<StatusCode, Problem> {
    match expected.tagged {
        None => app.games.remove(id).await?,
        Some(_) => app.games.delete(id, |session| session.check_expected(&expected)).await?,
    }
    Ok(StatusCode::NO_CONTENT)
}
