//! A request's way from its connection to its handler, and back.

use std::{panic::AssertUnwindSafe, time::Instant};

use axum::{
    Router,
    extract::{FromRequest, Request},
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;
use tower::ServiceExt;

use super::{App, body, cors, problem::Problem, routes, templates::Route};

pub async fn answer(app: App, router: &Router, request: Request) -> Response {
    let (route, started) = (app.templates.route_of(&request), Instant::now());
    let permission = cors::Permission::of(&request, &app.settings.cors_origin);
    let handled = AssertUnwindSafe(handle(app, router, route, request)).catch_unwind().await;
    let mut response = handled.unwrap_or_else(|_| Err(Problem::internal())).into_response();
    permission.grant(&mut response);
    app.observer.record(route, started.elapsed(), &mut response);
    response
}

async fn handle(
    app: App,
    router: &Router,
    route: Route,
    request: Request,
) -> Result<Response, Problem> {
    if let Some(response) = cors::preflight(&request) {
        return Ok(response);
    }
    app.gate.admit(&request)?;
    // Most requests are moves, and their route is already known.
    if route == Route::MOVE {
        return routes::make_move(routes::Change::from_request(request, &app).await?).await;
    }
    Box::pin(async {
        let Ok(response) = router.clone().oneshot(request).await;
        Ok(body::charge(response, &app.transit).await)
    })
    .await
}
