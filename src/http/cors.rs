//! Lets a page on another origin call the service and read every answer.

use std::{str::FromStr, time::Duration};

use axum::http::{HeaderName, HeaderValue, Method, Uri};
use tower_http::cors::{AllowOrigin, CorsLayer};

const REQUEST_HEADERS: [&str; 8] = [
    "accept",
    "authorization",
    "content-type",
    "idempotency-key",
    "if-none-match",
    "last-event-id",
    "x-api-key",
    "x-forwarded-for",
];
const RESPONSE_HEADERS: [&str; 7] = [
    "allow",
    "etag",
    "idempotent-replayed",
    "location",
    "retry-after",
    "www-authenticate",
    "x-request-id",
];

/// An origin as a browser spells it, or `*`.
#[derive(Clone, Debug)]
pub struct Origin(HeaderValue);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let is_origin = |uri: Uri| {
            uri.scheme().is_some() && uri.path_and_query().is_none_or(|rest| rest == "/")
        };
        let is_valid = text == "*" || text.parse().is_ok_and(is_origin);
        let value = text.parse().ok().filter(|_| is_valid);
        value.map(Self).ok_or("an origin is a scheme and a host, such as https://example.com")
    }
}

pub fn layer(origins: &[Origin]) -> CorsLayer {
    let allowed = if origins.is_empty() || origins.iter().any(|origin| origin.0 == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.iter().map(|origin| origin.0.clone()))
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(REQUEST_HEADERS.map(HeaderName::from_static))
        .expose_headers(RESPONSE_HEADERS.map(HeaderName::from_static))
        .max_age(Duration::from_hours(24))
}
