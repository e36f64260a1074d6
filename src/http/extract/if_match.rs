//! `If-Match`

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{header::IF_MATCH, request::Parts},
};

use super::headers::entries;
use crate::{http::app::App, session::Expected};

/// Reads the versions that the tags name. A game with a clock has only weak tags, so they count too.
impl FromRequestParts<App> for Expected {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        let tags = || entries(&parts.headers, IF_MATCH);
        let version = |tag: &str| {
            tag.trim_start_matches("W/").trim_matches('"').trim_end_matches("-text").parse().ok()
        };
        let is_conditional = tags().next().is_some() && tags().all(|tag| tag != "*");
        Ok(Self {
            tagged: is_conditional.then(|| tags().filter_map(version).collect()),
            ..Self::default()
        })
    }
}
