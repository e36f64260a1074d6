//! A request's id and its log line.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request},
    http::HeaderValue,
    middleware::Next,
    response::Response,
};

use super::problem::Code;

pub async fn request(request: Request, next: Next) -> Response {
    let (started, method) = (Instant::now(), request.method().clone());
    // A path holds a game's id, which is a secret, so only its template is logged.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let id = format!("{:016x}", rand::random::<u64>());
    let mut response = next.run(request).await;
    tracing::info!(
        request_id = id,
        method = method.as_str(),
        route = route.as_ref().map_or("unmatched", MatchedPath::as_str),
        status = response.status().as_u16(),
        code = response.extensions().get::<Code>().map(|code| code.name()),
        micros = started.elapsed().as_micros() as u64,
    );
    if let Ok(id) = HeaderValue::try_from(id) {
        response.headers_mut().insert("x-request-id", id);
    }
    response
}
