//! A log line and metrics for each request.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request},
    http::Method,
};
use futures_util::TryFutureExt;
use tower::service_fn;
use tower_http::request_id::RequestId;

use super::Stack;
use crate::http::{app::App, error::Code, metrics::Endpoint};

/// Marks an answer that is too frequent to log above `debug`. A line costs as much as a move.
#[derive(Clone, Copy)]
pub struct LogAtDebug;

pub fn observed(mut inner: impl Stack, app: App) -> impl Stack {
    service_fn(move |request: Request| {
        let (started, method) = (Instant::now(), method_name(request.method()));
        let route = request.extensions().get().map_or("unmatched", MatchedPath::as_str).to_owned();
        let id = request.extensions().get::<RequestId>().cloned();
        inner.call(request).inspect_ok(move |response| {
            let (status, elapsed) = (response.status().as_u16(), started.elapsed());
            let request_id = id.as_ref().and_then(|id| id.header_value().to_str().ok());
            let micros = elapsed.as_micros() as u64;
            if response.extensions().get::<LogAtDebug>().is_some() {
                tracing::debug!(request_id, method, route, status, micros);
            } else {
                let code = response.extensions().get::<Code>().map(|code| code.name());
                tracing::info!(request_id, method, route, status, code, micros);
            }
            app.metrics.count_request(Endpoint { method, route }, status, elapsed);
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
