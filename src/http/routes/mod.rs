//! The routes. Each file has its handlers, their bodies, and a `routes` function that registers
//! them for both the router and the spec.

mod analysis_stream;
mod games;
mod judging;
mod paging;
mod ratings;
mod route;
mod service;
mod streams;
mod tournaments;
mod users;

use axum::{Router, routing::any};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use super::{
    app::App,
    error::{Code, Problem},
    middleware::{Permission, guard},
    openapi::{self, Document},
};

pub fn router(app: App) -> Router<App> {
    let routes = [
        judging::routes(),
        games::routes(),
        users::routes(),
        ratings::routes(),
        tournaments::routes(),
        service::routes(),
    ]
    .into_iter()
    .flatten();
    let api = OpenApiRouter::with_openapi(Document::openapi());
    let (api, mut spec) =
        routes.fold(api, |api, route| api.routes(route.finish(app))).split_for_parts();
    for collection in ["/games", "/tournaments"] {
        openapi::link_members(&mut spec, collection);
    }

    let public = |handler| guard(handler, Permission::Anyone, app);
    let not_found =
        async || Problem::new(Code::NotFound, "no route has this path; /docs lists them");
    let files = service::files(&spec).into_iter();
    files
        .fold(api, |router, (path, handler)| router.route(path, public(handler)))
        .fallback_service(public(any(not_found)).with_state(app))
        .method_not_allowed_fallback(async || {
            Problem::new(Code::MethodNotAllowed, "use one of the methods in the Allow header")
        })
}
