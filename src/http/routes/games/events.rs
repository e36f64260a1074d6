//! `GET /games/{id}/events`

use std::time::Duration;

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::{StreamExt, stream};
use utoipa_axum::routes;

use super::game::GamePath;
use crate::{
    http::{
        app::App, error::Problem, middleware::Permission, responses::GameBody, routes::route::Route,
    },
    session::View,
    store::GameId,
};

pub fn routes() -> Vec<Route> {
    vec![Route::of_game(routes!(events), Permission::Anyone)]
}

/// How long a browser waits before it reconnects.
const RETRY: Duration = Duration::from_secs(1);
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// Follow a game as server-sent events.
///
/// Each message's `id` is the version and its `data` the whole game. The stream opens with the current game,
/// skips to the latest for a slow reader, and ends after a game that cannot be reopened.
#[utoipa::path(
    get, path = "/games/{id}/events", tag = "games",
    params(GamePath, ("Last-Event-ID" = Option<String>, Header, nullable = false, description = "The version last seen.")),
    responses(
        (status = OK, description = "The stream.", body = String, content_type = "text/event-stream"),
        (status = NO_CONTENT, description = "`Last-Event-ID` is the game's end, so do not reconnect."),
    ),
)]
async fn events(
    State(app): State<App>,
    id: GameId,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let place = app.watcher_place()?;
    let (watch, view) = app.games.watch(id).await?;
    let last_seen =
        headers.get("last-event-id").and_then(|id| id.to_str().ok()?.trim().parse().ok());
    let is_seen = last_seen == Some(view.version);
    if is_seen && view.is_final {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }

    let message = move |view: View| {
        Event::default().id(view.version.to_string()).json_data(GameBody::new(id, view))
    };
    // The state is the last version sent, until that is the game's end.
    let later = stream::unfold(
        (watch, place, (!view.is_final).then_some(view.version)),
        move |(watch, place, sent)| async move {
            let view = watch.after(sent?.into()).await.ok()?;
            let sent = (!view.is_final).then_some(view.version);
            Some((message(view), (watch, place, sent)))
        },
    );
    let opening = [Some(Ok(Event::default().retry(RETRY))), (!is_seen).then(|| message(view))];
    let messages = stream::iter(opening.into_iter().flatten())
        .chain(later.take_until(app.stopping.cancelled()));
    // The connection is closed if it is idle for too long, and a keep-alive shows that it is read.
    let keep_alive = KeepAlive::new().interval(KEEP_ALIVE.min(app.settings.idle_timeout / 3));
    let headers = [("cache-control", "no-store"), ("x-accel-buffering", "no")];
    Ok((headers, Sse::new(messages).keep_alive(keep_alive)).into_response())
}
