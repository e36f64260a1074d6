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
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, MissedTickBehavior, interval_at};
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::game::GamePath;
use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Query, Switch},
        middleware::Permission,
        responses::{GameBody, Time},
        routes::route::Route,
    },
    session::{GameId, View, now},
};

pub fn routes() -> Vec<Route> {
    vec![Route::of_game(routes!(events), Permission::Anyone).refusing(&[Code::InvalidRequest])]
}

/// How long a browser waits before it reconnects.
const RETRY: Duration = Duration::from_secs(1);
const KEEP_ALIVE: Duration = Duration::from_secs(15);
const PING: Duration = Duration::from_secs(10);

/// Unknown parameters are let through, since some clients add their own to defeat caches.
#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
struct Following {
    /// Always open with the game, and send an event named `ping` every 10 seconds, so that a dead connection can be noticed.
    #[param(value_type = Option<bool>)]
    ping: Switch,
    /// Stay open after the game's end, to hear of a rematch.
    #[param(value_type = Option<bool>)]
    past_end: Switch,
}

/// Follow a game as server-sent events.
///
/// Each message's `id` is the version and its `data` the whole game. The stream opens with the current game,
/// skips to the latest for a slow reader, and ends after a game that cannot be reopened.
#[utoipa::path(
    get, path = "/games/{id}/events", tag = "games",
    params(GamePath, Following, ("Last-Event-ID" = Option<String>, Header, nullable = false, description = "The version last seen.")),
    responses(
        (status = OK, description = "The stream.", body = String, content_type = "text/event-stream"),
        (status = NO_CONTENT, description = "`Last-Event-ID` is at or after the game's end, so do not reconnect."),
    ),
)]
async fn events(
    State(app): State<App>,
    id: GameId,
    Query(Following { ping: Switch(wants_pings), past_end: Switch(goes_past_end) }): Query<
        Following,
    >,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let place = app.watcher_place()?;
    let (watch, view) = app.games.watch(id).await?;
    let last_seen =
        headers.get("last-event-id").and_then(|id| id.to_str().ok()?.trim().parse().ok());
    let last_wanted = move |view: &View| view.final_version.filter(|_| !goes_past_end);
    if last_wanted(&view).zip(last_seen).is_some_and(|(end, seen)| seen >= end) {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }

    let message = move |view: View| {
        Event::default().id(view.version.to_string()).json_data(GameBody::new(id, view))
    };
    let pings = wants_pings.then(|| {
        let mut pings = interval_at(Instant::now() + PING, PING);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        pings
    });
    // The last version sent, until that is the last one wanted.
    let progress = move |view: &View| last_wanted(view).is_none().then_some(view.version);
    let later = stream::unfold(
        (watch, place, pings, progress(&view)),
        move |(mut watch, place, mut pings, sent)| async move {
            let version = sent?;
            let (event, sent) = tokio::select! {
                view = watch.after(version.into()) => {
                    let view = view.ok()?;
                    let sent = progress(&view);
                    (message(view), sent)
                }
                // Browsers drop an event that has no data.
                Some(_) = async { Some(pings.as_mut()?.tick().await) } => {
                    (Event::default().event("ping").json_data(json!({"time": Time(now())})), sent)
                }
            };
            Some((event, (watch, place, pings, sent)))
        },
    );
    let is_seen = last_seen == Some(view.version) && !wants_pings;
    let opening = [Some(Ok(Event::default().retry(RETRY))), (!is_seen).then(|| message(view))];
    let messages = stream::iter(opening.into_iter().flatten())
        .chain(later.take_until(app.stopping.cancelled()));
    // The connection is closed if it is idle for too long, and a keep-alive shows that it is read.
    let keep_alive = KeepAlive::new().interval(KEEP_ALIVE.min(app.settings.idle_timeout / 3));
    let headers = [("cache-control", "no-store"), ("x-accel-buffering", "no")];
    Ok((headers, Sse::new(messages).keep_alive(keep_alive)).into_response())
}
