//! Lets a page on another origin call the service and read every answer.

use std::time::Duration;

use axum::http::{HeaderName, Method};
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::http::origin::AllowedOrigin;

/// `*` lets through whatever else a page's libraries add. It does not cover `authorization`, and old browsers ignore it.
const REQUEST_HEADERS: &[&str] = &[
    "*",
    "baggage",
    "sentry-trace",
    "traceparent",
    "tracestate",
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
    "date",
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
    let allowed = if origins.is_empty() || origins.contains(&AllowedOrigin::Any) {
        AllowOrigin::any()
    } else {
        let origins = origins.to_vec();
        AllowOrigin::predicate(move |sent, _| {
            sent.to_str().is_ok_and(|sent| origins.iter().any(|origin| origin.matches(sent)))
        })
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::DELETE])
        .allow_headers(names(REQUEST_HEADERS))
        .expose_headers(names(RESPONSE_HEADERS))
        .max_age(Duration::from_hours(24))
}
