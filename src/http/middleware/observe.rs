//! A log line and metrics for each request.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request, State},
    http::Method,
    middleware::Next,
    response::Response,
};
use tower_http::request_id::RequestId;

use crate::http::{app::App, error::Code, metrics::Endpoint};

/// Marks an answer that is too frequent to log above `debug`. A line costs as much as a move.
#[derive(Clone, Copy)]
pub struct LogAtDebug;

pub async fn observe(State(app): State<App>, request: Request, next: Next) -> Response {
    let (started, method) = (Instant::now(), method_name(request.method()));
    let route = request.extensions().get().map_or("unmatched", MatchedPath::as_str).to_owned();
    let id = request.extensions().get::<RequestId>().cloned();
    let response = next.run(request).await;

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
    response
}

/// Clients can make up methods, and each would be a series of its own.
fn method_name(method: &Method) -> &'static str {
    ["GET", "POST", "DELETE", "OPTIONS", "HEAD"]
        .into_iter()
        .find(|name| method == name)
        .unwrap_or("other")
}
