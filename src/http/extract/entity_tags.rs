//! `If-Match` and `If-None-Match`

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{
        HeaderMap, HeaderName,
        header::{IF_MATCH, IF_NONE_MATCH},
        request::Parts,
    },
};

use super::headers::entries;
use crate::{http::app::App, session::Expected};

/// The tags in a header, without their quotes or the suffix of a proxy that compresses. A game with
/// a clock has only weak tags, so they count too.
fn tags(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    entries(headers, name).map(|tag| {
        let tag = tag.trim_start_matches("W/").trim_matches('"');
        ["-gzip", "-zstd", "-br", "-deflate"]
            .iter()
            .find_map(|suffix| tag.strip_suffix(suffix))
            .unwrap_or(tag)
    })
}

/// Whether `If-None-Match` says that the client has the answer with this unquoted tag.
pub fn is_cached(headers: &HeaderMap, tag: &str) -> bool {
    tags(headers, IF_NONE_MATCH).any(|known| known == tag || known == "*")
}

/// Reads the versions that `If-Match` names.
impl FromRequestParts<App> for Expected {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        let tags = || tags(&parts.headers, IF_MATCH);
        let version = |tag: &str| tag.trim_end_matches("-text").parse().ok();
        let is_conditional = tags().next().is_some() && tags().all(|tag| tag != "*");
        Ok(Self {
            tagged: is_conditional.then(|| tags().filter_map(version).collect()),
            ..Self::default()
        })
    }
}
