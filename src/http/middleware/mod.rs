//! The layers that requests pass through on the way to their handlers.

mod cors;
mod observe;
mod pack;
mod permission;

use std::convert::Infallible;

use axum::{
    Router,
    extract::Request,
    response::{IntoResponse, Response},
};
pub use observe::LogAtDebug;
pub use permission::{Permission, guard};
use tower::{Service, ServiceBuilder};
use tower_http::catch_panic::CatchPanicLayer;

use super::{app::App, error::Problem};

/// A router with its layers. It is always ready, so callers may skip `poll_ready`.
pub trait Stack:
    Service<Request, Response = Response, Error = Infallible, Future: Send>
    + Clone
    + Send
    + Sync
    + 'static
{
}

impl<S> Stack for S where
    S: Service<Request, Response = Response, Error = Infallible, Future: Send>
        + Clone
        + Send
        + Sync
        + 'static
{
}

/// Puts every route behind the same layers, which are listed from the outermost.
///
/// The router copies them for each request, so none holds more than a reference.
/// None uses axum's `from_fn`, which would copy them once more.
pub fn around(router: Router<App>, app: App) -> impl Stack {
    let layers = ServiceBuilder::new()
        .layer_fn(move |inner| observe::observed(inner, app))
        .layer_fn(move |inner| cors::shared(inner, &app.settings.cors_origin))
        .layer_fn(move |inner| pack::packed(inner, app))
        .map_response(IntoResponse::into_response)
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()));
    router.layer(layers).with_state(app)
}
