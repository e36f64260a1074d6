//! Who is at a game, and what they say.

use axum::{
    extract::State,
    http::{StatusCode, header::CACHE_CONTROL},
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::game::GamePath;
use crate::{
    games::{Following, Phrase},
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Credential, SmallBody, Visit},
        middleware::Permission,
        responses::json,
        routes::route::{BODY, Route},
    },
    notation::Word,
    session::{Caller, GameId, Session, now},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::of_game(routes!(presence), Permission::Anyone),
        Route::of_game(routes!(say), Permission::Seat)
            .refusing(BODY)
            .refusing(&[Code::Unsupported]),
    ]
}

#[derive(Serialize, ToSchema)]
#[schema(as = Presence, examples(json!({"connected": [true, false]})))]
pub struct PresenceBody {
    /// By player. It is null until a seat first follows with `presence=true`, or its user's stream is open.
    pub connected: Vec<Option<bool>>,
}

/// Who is connected?
#[utoipa::path(
    get, path = "/games/{id}/presence", tag = "games", params(GamePath),
    responses((status = OK, description = "Each player's state.", body = PresenceBody)),
)]
async fn presence(State(app): State<App>, Visit(id): Visit) -> Result<Response, Problem> {
    let all = app.games.presence(id, &app.games.read(id, Session::attendees).await?).await?;
    let connected = all.iter().map(|presence| presence.is_connected(now())).collect();
    Ok(([(CACHE_CONTROL, "no-store")], json(&PresenceBody { connected })).into_response())
}

/// Counts the caller as connected while the result is held, if they have a seat.
pub async fn attend(app: App, id: GameId, caller: &Caller) -> Result<Option<Following>, Problem> {
    let Some(attendee) = app.games.read(id, |session| session.attendee(caller)).await? else {
        return Ok(None);
    };
    Ok(Some(app.games.follow_as_seat(id, attendee.seat).await?))
}

type PhraseWord = Word<Phrase>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"phrase": "good_game"})))]
struct SayRequest {
    phrase: PhraseWord,
}

/// Say a phrase to those who follow with `presence=true`.
///
/// Nothing is stored. A seat may say one thing in three seconds.
#[utoipa::path(
    post, path = "/games/{id}/say", tag = "hosting", params(GamePath), request_body = SayRequest,
    responses((status = NO_CONTENT, description = "It has been said.")),
)]
async fn say(
    State(app): State<App>,
    id: GameId,
    credential: Credential,
    SmallBody(body): SmallBody<SayRequest>,
) -> Result<StatusCode, Problem> {
    let said = app.games.say(id, &credential.caller, body.phrase.0).await;
    said.map_err(|error| credential.explain(error))?;
    Ok(StatusCode::NO_CONTENT)
}
