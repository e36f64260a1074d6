//! The path, the query and single headers, refused as problems.

use std::str::FromStr;

use axum::{
    extract::{FromRequestParts, RawPathParams},
    http::request::Parts,
};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned},
};

use crate::{
    games::GameError,
    http::{
        app::App,
        error::{Code, Problem},
    },
    judge::wording,
    session::{GameId, IdempotencyKey, TournamentId},
};

pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<App> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let path = axum::extract::Path::from_request_parts(parts, app).await;
        path.map(|path| Self(path.0)).map_err(|_| misspelled())
    }
}

fn misspelled() -> Problem {
    Problem::new(Code::NotFound, "nothing has this path; check its spelling")
}

/// The path's first parameter.
async fn id_in_path<Id: FromStr>(
    parts: &mut Parts,
    app: &App,
    unknown: GameError,
) -> Result<Id, Problem> {
    let parameters =
        RawPathParams::from_request_parts(parts, app).await.map_err(|_| misspelled())?;
    parameters.iter().next().and_then(|(_, id)| id.parse().ok()).ok_or_else(|| unknown.into())
}

impl FromRequestParts<App> for GameId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        id_in_path(parts, app, GameError::NotFound).await
    }
}

impl FromRequestParts<App> for TournamentId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        id_in_path(parts, app, GameError::NoSuchTournament).await
    }
}

impl axum::extract::OptionalFromRequestParts<App> for IdempotencyKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Option<Self>, Problem> {
        let invalid =
            || Problem::new(Code::InvalidRequest, "an Idempotency-Key has 1 to 128 characters");
        let key = parts.headers.get("idempotency-key");
        key.map(|key| Self::new(key.as_bytes()).ok_or_else(invalid)).transpose()
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        // Some clients add `_=TIME` to defeat caches.
        let pairs = parts.uri.query().unwrap_or_default().split('&');
        let query =
            Vec::from_iter(pairs.filter(|pair| pair.split('=').next() != Some("_"))).join("&");
        match axum::extract::Query::try_from_uri(&format!("/?{query}").parse().unwrap_or_default())
        {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => {
                // As in "Failed to deserialize query string: limit: invalid digit found in string".
                let text = rejection.body_text();
                let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause);
                let detail = match cause.split_once(": ").filter(|(name, _)| !name.contains(' ')) {
                    Some((name, cause)) => wording::value(&format!("`{name}` in the query"), cause),
                    None => wording::value("the query", cause),
                };
                Err(Problem::new(Code::InvalidRequest, detail))
            }
        }
    }
}

/// A yes or no in a query, as the usual HTTP clients write one. The bare name is a yes.
#[derive(Clone, Copy, Default)]
pub struct Switch(pub bool);

impl<'de> Deserialize<'de> for Switch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match text.to_ascii_lowercase().as_str() {
            "true" | "1" | "" => Ok(Self(true)),
            "false" | "0" => Ok(Self(false)),
            _ => Err(de::Error::invalid_value(de::Unexpected::Str(&text), &"true or false")),
        }
    }
}
