//! The layers that requests pass through on the way to their handlers.

mod charge;
mod cors;
mod observe;
mod permission;

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, header},
    middleware::from_fn_with_state,
    response::IntoResponse,
};
pub use charge::Delivered;
pub use observe::LogAtDebug;
pub use permission::{Permission, guard};
use tower::ServiceBuilder;
use tower_http::{
    catch_panic::CatchPanicLayer,
    request_id::{MakeRequestId, PropagateRequestIdLayer, RequestId, SetRequestIdLayer},
    set_header::SetResponseHeaderLayer,
};

use super::{app::App, error::Problem};

/// Puts every route behind the same layers, which are listed from the outermost.
pub fn around(router: Router<App>, app: App) -> Router<App> {
    let nosniff = HeaderValue::from_static("nosniff");
    router.layer(
        ServiceBuilder::new()
            .map_request(without_request_id)
            .layer(SetRequestIdLayer::x_request_id(RandomId))
            .layer(PropagateRequestIdLayer::x_request_id())
            .layer(SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, nosniff))
            .layer(from_fn_with_state(app, observe::observe))
            .layer(cors::layer(&app.settings.cors_origin))
            .map_response(move |response| {
                charge::charge(IntoResponse::into_response(response), &app.transit)
            })
            .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response())),
    )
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
