//! Lets a page on another origin call the service and read every answer.

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, Method, header},
    response::Response,
};
use futures_util::{FutureExt, TryFutureExt, future::ok};
use tower::service_fn;

use super::Stack;
use crate::http::origin::AllowedOrigin;

const METHODS: HeaderValue = HeaderValue::from_static("GET,POST,PUT,DELETE");
/// `*` lets through whatever else a page's libraries add. It does not cover `authorization`, and old browsers ignore it.
const REQUEST_HEADERS: HeaderValue = HeaderValue::from_static(
    "*,baggage,sentry-trace,traceparent,tracestate,accept,authorization,content-type,idempotency-key,\
     if-match,if-none-match,last-event-id,x-admin-key,x-api-key,x-forwarded-for",
);
const RESPONSE_HEADERS: HeaderValue = HeaderValue::from_static(
    "allow,date,etag,idempotent-replayed,location,retry-after,www-authenticate,x-request-id",
);
const SECONDS_IN_A_DAY: HeaderValue = HeaderValue::from_static("86400");
const ANY: HeaderValue = HeaderValue::from_static("*");

/// Answers preflights, and marks every answer. No `origins` means any.
pub fn shared(mut inner: impl Stack, origins: &'static [AllowedOrigin]) -> impl Stack {
    let is_open = origins.is_empty() || origins.contains(&AllowedOrigin::Any);
    service_fn(move |request: Request| {
        let allowed = if is_open { Some(ANY) } else { listed_origin(request.headers(), origins) };
        let answer = match *request.method() {
            Method::OPTIONS => ok(preflight()).left_future(),
            _ => inner.call(request).map_ok(exposed).right_future(),
        };
        answer.map_ok(move |mut response| {
            if let Some(allowed) = allowed {
                response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, allowed);
            }
            if !is_open {
                response.headers_mut().append(header::VARY, header::ORIGIN.into());
            }
            response
        })
    })
}

fn listed_origin(headers: &HeaderMap, origins: &[AllowedOrigin]) -> Option<HeaderValue> {
    let sent = headers.get(header::ORIGIN)?;
    let text = sent.to_str().ok()?;
    origins.iter().any(|origin| origin.matches(text)).then(|| sent.clone())
}

fn preflight() -> Response {
    let mut response = Response::default();
    response.headers_mut().extend([
        (header::ACCESS_CONTROL_ALLOW_METHODS, METHODS),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, REQUEST_HEADERS),
        (header::ACCESS_CONTROL_MAX_AGE, SECONDS_IN_A_DAY),
    ]);
    response
}

fn exposed(mut response: Response) -> Response {
    response.headers_mut().insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, RESPONSE_HEADERS);
    response
}
