//! Probes and metrics, for whoever runs the server.

use axum::{
    Extension,
    extract::State,
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::{
    app::App,
    error::{Code, Problem},
    middleware::{LogAtDebug, Permission},
    responses::json,
    routes::route::Route,
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(health), Permission::Probe),
        Route::new(routes!(ready), Permission::Probe).refusing(&[Code::StoreUnavailable]),
        Route::new(routes!(metrics), Permission::ApiKey).refusing(&[Code::Overloaded]),
    ]
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"status": "ok"})))]
struct Health {
    status: &'static str,
}

/// Is the process serving?
#[utoipa::path(get, path = "/health", tag = "service", responses((status = OK, description = "It is.", body = Health)))]
async fn health() -> Response {
    (Extension(LogAtDebug), json(&Health { status: "ok" })).into_response()
}

/// Does the store take writes?
#[utoipa::path(get, path = "/ready", tag = "service", responses((status = OK, description = "It does.", body = Health)))]
async fn ready(State(app): State<App>) -> Result<Response, Problem> {
    app.games.probe().await?;
    Ok(health().await)
}

/// Metrics for Prometheus.
#[utoipa::path(
    get, path = "/metrics", tag = "service",
    responses((status = OK, description = "The metrics, as `application/openmetrics-text`.")),
)]
async fn metrics(State(app): State<App>) -> Result<Response, Problem> {
    if let Some(webhooks) = &app.webhooks {
        webhooks.measure(app.games.store()).await;
    }
    let page = app.metrics.page(app.games.count()).map_err(|_| Problem::internal())?;
    Ok(([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], page)
        .into_response())
}
