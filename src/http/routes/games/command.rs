//! What the routes that change a game have in common.

use std::collections::BTreeMap;

use axum::{
    RequestPartsExt,
    extract::{FromRequest, Request},
    http::HeaderValue,
    response::Response,
};
use serde::de::DeserializeOwned;
use utoipa::{
    IntoParams, IntoResponses,
    openapi::{self, Content, Header, Ref, RefOr, ResponseBuilder},
};
use utoipa_axum::router::UtoipaMethodRouter;

use crate::{
    games::GameError,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Credential, SmallBody},
        middleware::{LogAtDebug, Permission},
        responses::{Format, GameBody},
        routes::route::{BODY, Route},
    },
    notation::PlayerNumber,
    session::{Action, Command, Expected, GameId, IdempotencyKey, Millis, Requester, Session},
};

/// A route on which a seat changes its game.
pub fn command_route(endpoint: UtoipaMethodRouter<App>, permission: Permission) -> Route {
    use Code::*;
    Route::of_game(endpoint, permission).refusing(BODY).refusing(&[
        StaleVersion,
        PreconditionFailed,
        WaitingForPlayers,
        GameOver,
        MoveLimit,
        IdempotencyKeyReused,
    ])
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct CommandHeaders {
    /// Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
    /// answers with the game as it now stands and `Idempotent-Replayed: true`.
    #[param(rename = "Idempotency-Key", min_length = 1, max_length = 128, nullable = false)]
    #[expect(dead_code, reason = "handlers take a `CommandRequest`")]
    key: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct IfMatch {
    /// Act only if the game still has this `ETag`.
    #[param(rename = "If-Match", nullable = false)]
    #[expect(dead_code, reason = "handlers take an `Expected`")]
    tags: Option<String>,
}

/// Describes the answer to an accepted command.
pub struct Accepted;

impl IntoResponses for Accepted {
    fn responses() -> BTreeMap<String, RefOr<openapi::Response>> {
        let response = ResponseBuilder::new()
            .description("The game as it now stands.")
            .content("application/json", Content::new(Some(Ref::from_schema_name("Game"))))
            .header("Idempotent-Replayed", Header::default());
        [("200".into(), response.into())].into()
    }
}

/// A request to change a game: what its head says, and its body.
pub struct CommandRequest<Body>(pub CommandHead, pub Body);

pub struct CommandHead {
    app: App,
    id: GameId,
    format: Format,
    credential: Credential,
    requester: Requester,
    expected: Expected,
    key: Option<IdempotencyKey>,
}

impl<Body: DeserializeOwned + Send> FromRequest<App> for CommandRequest<Body> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let (mut head, body) = request.into_parts();
        let id = head.extract_with_state(app).await?;
        let Ok(format) = head.extract_with_state(app).await;
        let Ok(credential) = head.extract_with_state::<Credential, _>(app).await;
        let Ok(address) = head.extract_with_state(app).await;
        let requester = credential.requester(address);
        let Ok(expected) = head.extract_with_state(app).await;
        let key = head.extract_with_state(app).await;
        match (key, SmallBody::from_request(Request::from_parts(head, body), app).await) {
            (Ok(key), Ok(SmallBody(body))) => Ok(Self(
                CommandHead { app, id, format, credential, requester, expected, key },
                body,
            )),
            (Err(problem), _) | (_, Err(problem)) => {
                Err(refuse_body(app, id, credential, problem).await)
            }
        }
    }
}

/// The game and the credential are checked first, even when the rest makes no sense.
async fn refuse_body(app: App, id: GameId, credential: Credential, problem: Problem) -> Problem {
    let authorize = |session: &Session| {
        session.authorize(&credential.caller).map_err(|why| GameError::refused(why, session))
    };
    match Box::pin(app.games.read(id, authorize)).await {
        Ok(Err(refusal)) => credential.explain(refusal),
        Err(error @ GameError::NotFound) => error.into(),
        _ => problem,
    }
}

impl CommandHead {
    pub async fn refuse_body(self, problem: Problem) -> Problem {
        refuse_body(self.app, self.id, self.credential, problem).await
    }

    pub async fn opponent_gone_since(&self) -> Result<Option<Millis>, Problem> {
        Ok(self.app.games.opponent_gone_since(self.id, &self.credential.caller).await?)
    }

    /// For a request that asks for a new seat. A linked guest's token still acts for its user.
    pub async fn check_not_banned(&self) -> Result<(), Problem> {
        let (games, Some(user)) = (&self.app.games, &self.credential.caller.user) else {
            return Ok(());
        };
        Ok(games.check_may_sit(&games.current_id(user).await?).await?)
    }

    pub fn at_position(mut self, position: Option<u64>) -> Self {
        self.expected.position = position;
        self
    }

    pub async fn act(
        self,
        action: Action,
        player: Option<PlayerNumber>,
        version: Option<u64>,
    ) -> Result<Response, Problem> {
        let Self { app, id, format, credential, requester, expected, key } = self;
        let (caller, player) = (credential.caller.clone(), player.map(|number| number.0));
        let command = Command {
            action,
            caller,
            requester,
            player,
            expected: Expected { version, ..expected },
            key,
        };
        let acted = app.games.act(id, &command).await;
        if !acted.as_ref().is_ok_and(|acted| acted.has_changed) {
            Box::pin(app.games.note_request_of(id, &command.caller)).await;
        }
        let acted = acted.map_err(|error| credential.explain(error))?;
        let game = GameBody::new(id, acted.view);
        let mut response;
        if let Action::Move { .. } | Action::Pass = command.action {
            response = game.with_played(&acted.played).answer(format);
            response.extensions_mut().insert(LogAtDebug);
        } else {
            response = game.answer(format);
        }
        if acted.is_replay {
            response.headers_mut().insert("idempotent-replayed", HeaderValue::from_static("true"));
        }
        Ok(response)
    }
}
