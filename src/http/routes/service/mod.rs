//! What is there for operators and browsers.

mod docs;
mod health;
mod page;

use axum::routing::MethodRouter;
pub use health::routes;
use utoipa::openapi::OpenApi;

use crate::http::app::App;

/// The paths that anyone may fetch, and that the spec leaves out.
pub fn files(spec: &OpenApi) -> Vec<(&'static str, MethodRouter<App>)> {
    [docs::files(spec), page::files()].into_iter().flatten().collect()
}
