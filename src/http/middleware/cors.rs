//! Lets a page on another origin call the service and read every answer.

use std::time::Duration;

use axum::http::{HeaderName, Method};
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::http::settings::AllowedOrigin;

const REQUEST_HEADERS: &[&str] = &[
    "accept",
    "authorization",
    "content-type",
    "idempotency-key",
    "if-match",
    "if-none-match",
    "last-event-id",
    "x-admin-key",
    "x-api-key",
    "x-forwarded-for",
];
const RESPONSE_HEADERS: &[&str] = &[
    "allow",
    "etag",
    "idempotent-replayed",
    "location",
    "retry-after",
    "www-authenticate",
    "x-request-id",
];

pub fn layer(origins: &[AllowedOrigin]) -> CorsLayer {
    let names =
        |names: &[&'static str]| Vec::from_iter(names.iter().copied().map(HeaderName::from_static));
    let listed: Option<Vec<_>> = origins.iter().map(|origin| origin.0.clone()).collect();
    CorsLayer::new()
        .allow_origin(
            listed
                .filter(|listed| !listed.is_empty())
                .map_or(AllowOrigin::any(), AllowOrigin::list),
        )
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(names(REQUEST_HEADERS))
        .expose_headers(names(RESPONSE_HEADERS))
        .max_age(Duration::from_hours(24))
}
