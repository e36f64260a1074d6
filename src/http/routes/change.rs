//! What the routes that change a game have in common.

use std::collections::BTreeMap;

use axum::{
    extract::{FromRequest, Request},
    http::HeaderValue,
    response::Response,
};
use serde::de::DeserializeOwned;
use utoipa::{
    IntoParams, IntoResponses,
    openapi::{self, Content, Header, Ref, RefOr, ResponseBuilder},
};

use crate::{
    games::GameError,
    http::{
        App,
        answers::GameBody,
        body::Small,
        extract::{Format, bearer, game_id, idempotency_key},
        problem::Problem,
    },
    notation::PlayerNumber,
    session::{Action, Command, Hash, IdempotencyKey},
    store::GameId,
};

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct KeyHeader {
    /// Makes a retry safe. Sent again after it was accepted, the request changes nothing, and
    /// answers with the game as it now stands and `Idempotent-Replayed: true`.
    #[param(rename = "Idempotency-Key", min_length = 1, max_length = 128, nullable = false)]
    #[expect(dead_code, reason = "handlers take a `Change`")]
    key: Option<String>,
}

/// Describes the answer to an accepted change.
pub struct Changed;

impl IntoResponses for Changed {
    fn responses() -> BTreeMap<String, RefOr<openapi::Response>> {
        let response = ResponseBuilder::new()
            .description("The game as it now stands.")
            .content("application/json", Content::new(Some(Ref::from_schema_name("Game"))))
            .header("Idempotent-Replayed", Header::default());
        [("200".into(), response.into())].into()
    }
}

/// A request to change a game: where it goes, and its body.
pub struct Change<Body>(pub Target, pub Body);

pub struct Target {
    app: App,
    id: GameId,
    format: Format,
    token: Option<Hash>,
    key: Option<IdempotencyKey>,
}

impl<Body: DeserializeOwned + Send> FromRequest<App> for Change<Body> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let (id, headers) = (game_id(request.uri())?, request.headers());
        let (format, token, key) = (Format::of(headers), bearer(headers), idempotency_key(headers));
        match (key, Small::from_request(request, app).await) {
            (Ok(key), Ok(Small(body))) => Ok(Self(Target { app, id, format, token, key }, body)),
            // The token is checked first, even when the rest makes no sense.
            (Err(problem), _) | (_, Err(problem)) => {
                match Box::pin(app.games.read(id, |session| session.authorize(token))).await {
                    Ok(Err(why)) => Err(why.into()),
                    Err(error @ GameError::NotFound) => Err(error.into()),
                    _ => Err(problem),
                }
            }
        }
    }
}

impl Target {
    pub async fn act(
        self,
        action: Action,
        player: Option<PlayerNumber>,
        version: Option<u64>,
    ) -> Result<Response, Problem> {
        let command = Command {
            action,
            token: self.token,
            player: player.map(|number| number.0),
            version,
            key: self.key,
        };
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
