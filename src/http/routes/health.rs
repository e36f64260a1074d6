//! Probes for whoever runs the server.

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::answers::json;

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
