//! The layers that requests pass through on the way to their handlers.

mod cors;
mod observe;
mod pack;
mod permission;

use std::convert::Infallible;

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, header},
    response::{IntoResponse, Response},
};
pub use observe::LogAtDebug;
pub use permission::{Permission, guard};
use tower::{Service, ServiceBuilder};
use tower_http::{
    catch_panic::CatchPanicLayer,
    request_id::{MakeRequestId, PropagateRequestIdLayer, RequestId, SetRequestIdLayer},
    set_header::SetResponseHeaderLayer,
};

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
/// The router copies its own layers for each request, so only those that need the route are inside it.
/// None uses axum's `from_fn`, which would copy them once more.
pub fn around(router: Router<App>, app: App) -> impl Stack {
    let inner = ServiceBuilder::new()
        .layer_fn(move |inner| observe::observed(inner, app))
        .layer_fn(move |inner| pack::packed(inner, app))
        .map_response(IntoResponse::into_response)
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()));
    let nosniff = HeaderValue::from_static("nosniff");
    ServiceBuilder::new()
        .map_request(without_request_id)
        .layer(SetRequestIdLayer::x_request_id(RandomId))
        .layer(PropagateRequestIdLayer::x_request_id())
        .layer(SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, nosniff))
        .layer(cors::layer(&app.settings.cors_origin))
        .service(router.layer(inner).with_state(app))
}

/// The id is logged, so a client must not choose it.
fn without_request_id(mut request: Request) -> Request {
    request.headers_mut().remove("x-request-id");
    request
}

#[derive(Clone)]
struct RandomId;

impl MakeRequestId for RandomId {
    fn make_request_id<B>(&mut self, _: &Request<B>) -> Option<RequestId> {
        format!("{:016x}", rand::random::<u64>()).try_into().ok().map(RequestId::new)
    }
}
