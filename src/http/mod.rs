//! The HTTP service.

mod answers;
mod body;
mod cors;
mod extract;
mod observe;
mod problem;
mod refusals;
mod routes;
mod spec;
mod workers;

use std::sync::Arc;

use axum::{Router, middleware};
pub use cors::Origin;
use tower_http::catch_panic::CatchPanicLayer;

use self::{
    problem::{Code, Problem},
    workers::Workers,
};
use crate::games::Games;

/// What every handler shares.
struct Service {
    games: Games,
    workers: Workers,
}

type App = Arc<Service>;

pub fn router(origins: &[Origin]) -> Router {
    let (api, spec) = routes::api().split_for_parts();
    api.merge(routes::docs(&spec))
        .fallback(async || Problem::new(Code::NotFound, "no route has this path; /docs lists them"))
        .method_not_allowed_fallback(async || {
            Problem::new(Code::MethodNotAllowed, "use one of the methods in the Allow header")
        })
        .layer(CatchPanicLayer::custom(|_| {
            axum::response::IntoResponse::into_response(Problem::internal())
        }))
        .layer(cors::layer(origins))
        .layer(middleware::from_fn(observe::request))
        .with_state(Arc::new(Service { games: Games::default(), workers: Workers::new() }))
}
