//! A request's way from its connection to its handler, and back.

use std::panic::AssertUnwindSafe;

use axum::{
    Router,
    extract::{FromRequest, Request},
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;
use tower::ServiceExt;

use super::{App, body, cors, problem::Problem, routes};

pub async fn answer(app: App, router: &Router, request: Request) -> Response {
    let started = app.observer.start(&request);
    let permission = cors::Permission::of(&request, &app.settings.cors_origin);
    let handled =
        AssertUnwindSafe(handle(app, router, started.is_move(), request)).catch_unwind().await;
    let mut response = handled.unwrap_or_else(|_| Err(Problem::internal())).into_response();
    permission.grant(&mut response);
    app.observer.finish(&started, &mut response);
    response
}

async fn handle(
    app: App,
    router: &Router,
    is_move: bool,
    request: Request,
) -> Result<Response, Problem> {
    if let Some(response) = cors::preflight(&request) {
        return Ok(response);
    }
    app.gate.admit(&request)?;
    // Most requests are moves, and their route is already known.
    if is_move {
        return routes::make_move(routes::Change::from_request(request, &app).await?).await;
    }
    Box::pin(async {
        let Ok(response) = router.clone().oneshot(request).await;
        Ok(body::charge(response, &app.transit).await)
    })
    .await
}
