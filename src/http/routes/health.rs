//! Probes and metrics, for whoever runs the server.

use axum::{
    extract::State,
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{App, answers::json, problem::Problem};

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"status": "ok"})))]
struct Health {
    status: &'static str,
}

/// Is the process serving?
#[utoipa::path(get, path = "/health", tag = "service", responses((status = OK, description = "It is.", body = Health)))]
pub async fn health() -> Response {
    json(&Health { status: "ok" })
}

/// Does the store take writes?
#[utoipa::path(get, path = "/ready", tag = "service", responses((status = OK, description = "It does.", body = Health)))]
pub async fn ready(State(app): State<App>) -> Result<Response, Problem> {
    app.games.probe().await?;
    Ok(health().await)
}

/// Metrics for Prometheus.
#[utoipa::path(
    get, path = "/metrics", tag = "service",
    responses((status = OK, description = "The metrics, as `application/openmetrics-text`.")),
)]
pub async fn metrics(State(app): State<App>) -> Result<Response, Problem> {
    let page = app.observer.metrics(app.games.count()).map_err(|_| Problem::internal())?;
    Ok(([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], page)
        .into_response())
}
