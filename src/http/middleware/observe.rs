//! An id, a log line and metrics for each request, and the headers that every answer has.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request},
    http::{HeaderName, HeaderValue, Method, header::X_CONTENT_TYPE_OPTIONS},
};
use futures_util::TryFutureExt;
use tower::service_fn;

use super::Stack;
use crate::http::{app::App, error::Code};

/// Marks an answer that is too frequent to log above `debug`. A line costs as much as a move.
#[derive(Clone, Copy)]
pub struct LogAtDebug;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const NOSNIFF: HeaderValue = HeaderValue::from_static("nosniff");

pub fn observed(mut inner: impl Stack, app: App) -> impl Stack {
    service_fn(move |request: Request| {
        let (started, method) = (Instant::now(), method_name(request.method()));
        let route = request.extensions().get::<MatchedPath>().cloned();
        inner.call(request).map_ok(move |mut response| {
            let route = route.as_ref().map_or("unmatched", MatchedPath::as_str);
            let (status, elapsed) = (response.status().as_u16(), started.elapsed());
            let request_id = format!("{:016x}", rand::random::<u64>());
            let micros = elapsed.as_micros() as u64;
            if response.extensions().get::<LogAtDebug>().is_some() {
                tracing::debug!(request_id, method, route, status, micros);
            } else {
                let code = response.extensions().get::<Code>().map(|code| code.name());
                tracing::info!(request_id, method, route, status, code, micros);
            }
            app.metrics.count_request(method, route, status, elapsed);
            if let Ok(id) = request_id.try_into() {
                response.headers_mut().insert(REQUEST_ID, id);
            }
            response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, NOSNIFF);
            response
        })
    })
}

/// Clients can make up methods, and each would be a series of its own.
fn method_name(method: &Method) -> &'static str {
    ["GET", "POST", "PUT", "DELETE", "OPTIONS", "HEAD"]
        .into_iter()
        .find(|name| method == name)
        .unwrap_or("other")
}
