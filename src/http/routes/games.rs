//! Creating, reading and deleting a game.

use axum::{
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    http::{App, answers::GameBody, body::Large, extract::Format, problem::Problem, workers::Work},
    notation::{MoveList, WrittenRules},
    session::{Origin, Session, now},
    store::GameId,
};

const MAX_OPENING_MOVES: usize = 10_000;

/// Describes the path of every route of a game.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct GamePath {
    /// The game's id.
    #[expect(dead_code, reason = "handlers take a `GameId`")]
    id: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"rules": "connect-four", "moves": "44"})))]
struct NewGame {
    rules: Option<WrittenRules>,
    /// Up to 10,000 opening moves.
    moves: Option<MoveList>,
}

/// Start a game.
#[utoipa::path(
    post, path = "/games", tag = "games", request_body = Option<NewGame>,
    responses((
        status = CREATED, description = "The new game.",
        content((GameBody = "application/json"), (String = "text/plain")),
        headers(("Location" = String, description = "The game's path.")),
    )),
)]
pub async fn create_game(
    State(app): State<App>,
    format: Format,
    body: Large,
) -> Result<Response, Problem> {
    let open = |body: Large| {
        let request: NewGame = body.parse()?;
        let rules = request.rules.unwrap_or_default().resolve()?;
        let origin =
            Origin::new(&request.moves.unwrap_or_default().play(rules, MAX_OPENING_MOVES)?, now());
        Ok(Work::Done((Session::start(&origin)?, origin)))
    };
    let (session, origin) = app.workers.run(body, open).await?;
    let (id, view) = app.games.create(&origin, session).await?;
    let location = [(header::LOCATION, format!("/games/{id}"))];
    Ok((StatusCode::CREATED, location, GameBody::new(id, view).answer(format)).into_response())
}

/// Read a game.
#[utoipa::path(
    get, path = "/games/{id}", tag = "games", params(GamePath),
    responses((status = OK, description = "The game.", content((GameBody = "application/json"), (String = "text/plain")))),
)]
pub async fn get_game(
    State(app): State<App>,
    id: GameId,
    format: Format,
) -> Result<Response, Problem> {
    Ok(GameBody::new(id, app.games.read(id, Session::view).await?).answer(format))
}

/// Delete a game.
#[utoipa::path(
    delete, path = "/games/{id}", tag = "games", params(GamePath),
    responses((status = NO_CONTENT, description = "The game is gone.")),
)]
pub async fn delete_game(State(app): State<App>, id: GameId) -> Result<StatusCode, Problem> {
    app.games.delete(id).await?;
    Ok(StatusCode::NO_CONTENT)
}
