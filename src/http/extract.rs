//! What handlers take from the path, the query and the headers.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{header, request::Parts},
};
use serde::de::DeserializeOwned;

use super::{
    App,
    problem::{Code, Problem},
};
use crate::games::{GameError, GameId};

impl FromRequestParts<App> for GameId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        let segment = parts.uri.path().split('/').nth(2).unwrap_or_default();
        segment.parse().map_err(|()| GameError::NotFound.into())
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        match axum::extract::Query::try_from_uri(&parts.uri) {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => Err(Problem::new(Code::InvalidRequest, rejection.body_text())),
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
        match quality("text/plain") {
            Some(text) if text > quality("application/json").unwrap_or(0.0) => Self::Text,
            _ => Self::Json,
        }
    }
}

impl FromRequestParts<App> for Format {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        let accept = parts.headers.get(header::ACCEPT).and_then(|value| value.to_str().ok());
        Ok(accept.map_or(Self::Json, Self::accepted))
    }
}
