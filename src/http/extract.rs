//! What handlers take from the path, the query and the headers.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, HeaderName, Uri, header, request::Parts},
};
use serde::de::DeserializeOwned;

use super::{
    App,
    problem::{Code, Problem},
    wording,
};
use crate::{
    games::GameError,
    session::{Hash, IdempotencyKey},
    store::GameId,
};

impl FromRequestParts<App> for GameId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        game_id(&parts.uri)
    }
}

pub fn game_id(uri: &Uri) -> Result<GameId, Problem> {
    let rest = uri.path().strip_prefix("/games/").unwrap_or_default();
    rest.split_once('/').map_or(rest, |(id, _)| id).parse().map_err(|()| GameError::NotFound.into())
}

pub fn bearer(headers: &HeaderMap) -> Option<Hash> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Hash::of(token.trim()))
}

pub fn idempotency_key(headers: &HeaderMap) -> Result<Option<IdempotencyKey>, Problem> {
    let invalid =
        || Problem::new(Code::InvalidRequest, "an Idempotency-Key has 1 to 128 characters");
    headers
        .get(const { HeaderName::from_static("idempotency-key") })
        .map(|key| IdempotencyKey::new(key.as_bytes()).ok_or_else(invalid))
        .transpose()
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        match axum::extract::Query::try_from_uri(&parts.uri) {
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

/// How the client wants a game shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
}

impl Format {
    pub fn of(headers: &HeaderMap) -> Self {
        headers
            .get(header::ACCEPT)
            .and_then(|value| value.to_str().ok())
            .map_or(Self::Json, Self::accepted)
    }

    /// Text must be preferred to JSON: common clients accept both.
    fn accepted(accept: &str) -> Self {
        let quality = |wanted: &str| {
            accept.split(',').find_map(|range| {
                let mut parts = range.split(';').map(str::trim);
                parts.next().filter(|media_type| media_type.eq_ignore_ascii_case(wanted))?;
                let weight = parts.find_map(|part| part.strip_prefix("q=")?.parse().ok());
                Some(weight.unwrap_or(1.0_f32))
            })
        };
        let Some(text) = quality("text/plain").filter(|&text| text > 0.0) else {
            return Self::Json;
        };
        let prefers_text = match quality("application/json") {
            Some(json) => text > json,
            None => text >= quality("*/*").unwrap_or(0.0),
        };
        if prefers_text { Self::Text } else { Self::Json }
    }
}

impl FromRequestParts<App> for Format {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        Ok(Self::of(&parts.headers))
    }
}
