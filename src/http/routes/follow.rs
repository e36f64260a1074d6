//! Reading a game: at once, when it next changes, or as a stream.

use std::{convert::Infallible, time::Duration};

use axum::{
    body::{Body, Bytes},
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use tokio::{sync::SemaphorePermit, time::timeout};
use utoipa::IntoParams;

use super::games::GamePath;
use crate::{
    games::Watch,
    http::{
        App,
        answers::GameBody,
        extract::{Format, Query},
        problem::{Code, Problem},
    },
    session::{View, now},
    store::GameId,
};

const LONG_POLL: Duration = Duration::from_secs(25);
const KEEP_ALIVE: Duration = Duration::from_secs(15);

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Waiting {
    /// Wait up to 25 seconds for a version later than this one, then answer 200 either way.
    after: Option<u64>,
}

/// Read a game.
#[utoipa::path(
    get, path = "/games/{id}", tag = "games",
    params(GamePath, Waiting, ("If-None-Match" = Option<String>, Header, nullable = false)),
    responses(
        (status = OK, description = "The game.", body = GameBody,
         headers(("ETag" = String))),
        (status = NOT_MODIFIED, description = "The game is as it was. A game with a clock never is."),
    ),
)]
pub async fn get_game(
    State(app): State<App>,
    id: GameId,
    format: Format,
    Query(waiting): Query<Waiting>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    if let Some(version) = waiting.after {
        let _place = place(app)?;
        let (watch, _) = app.games.watch(id).await?;
        _ = timeout(LONG_POLL, app.stopping.run_until_cancelled(watch.after(version))).await;
    }
    let view = app.games.read(id, |session| session.view(now())).await?;

    let suffix = if format == Format::Text { "-text" } else { "" };
    let tag = format!("\"{}{suffix}\"", view.version);
    let known = headers
        .get_all(header::IF_NONE_MATCH)
        .iter()
        .flat_map(|tags| tags.to_str().unwrap_or_default().split(','));
    let is_known = known
        .map(|known| known.trim().trim_start_matches("W/"))
        .any(|known| known == tag || known == "*");
    let is_timed = view.clock.is_some();
    let caching = [
        (header::ETAG, if is_timed { format!("W/{tag}") } else { tag }),
        (header::CACHE_CONTROL, "private, no-cache".into()),
        (header::VARY, "accept".into()),
    ];
    Ok(if is_known && !is_timed && waiting.after.is_none() {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else {
        (caching, GameBody::new(id, view).answer(format)).into_response()
    })
}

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
pub async fn events(
    State(app): State<App>,
    id: GameId,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let place = place(app)?;
    let (watch, view) = app.games.watch(id).await?;
    let last_seen =
        headers.get("last-event-id").and_then(|id| id.to_str().ok()?.trim().parse().ok());
    let is_seen = last_seen == Some(view.version);
    if is_seen && view.is_final {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }

    // The connection is closed if it is idle for too long, and a keep-alive shows that it is read.
    let keep_alive = KEEP_ALIVE.min(app.settings.idle_timeout / 3);
    let mut follower =
        Follower { id, watch, version: view.version, has_ended: false, keep_alive, _place: place };
    let opening =
        [Some(Bytes::from_static(b"retry: 1000\n\n")), (!is_seen).then(|| follower.message(view))];
    let rest =
        stream::unfold(follower, async |mut follower| Some((follower.next().await?, follower)));
    let messages = stream::iter(opening.into_iter().flatten())
        .chain(rest.take_until(app.stopping.cancelled()));
    let headers = [
        ("content-type", "text/event-stream"),
        ("cache-control", "no-store"),
        ("x-accel-buffering", "no"),
    ];
    Ok((headers, Body::from_stream(messages.map(Ok::<_, Infallible>))).into_response())
}

fn place(app: App) -> Result<SemaphorePermit<'static>, Problem> {
    let full = |_| {
        Problem::new(
            Code::Overloaded,
            "the server has as many watchers as it may; try again shortly",
        )
    };
    app.streams.try_acquire().map_err(full)
}

struct Follower {
    id: GameId,
    watch: Watch,
    version: u32,
    has_ended: bool,
    keep_alive: Duration,
    _place: SemaphorePermit<'static>,
}

impl Follower {
    async fn next(&mut self) -> Option<Bytes> {
        if self.has_ended {
            return None;
        }
        match timeout(self.keep_alive, self.watch.after(self.version.into())).await {
            Ok(view) => Some(self.message(view.ok()?)),
            Err(_) => Some(Bytes::from_static(b":\n\n")),
        }
    }

    fn message(&mut self, view: View) -> Bytes {
        (self.version, self.has_ended) = (view.version, view.is_final);
        let head = format!("id: {}\ndata: ", self.version);
        [head.as_bytes(), &GameBody::new(self.id, view).to_json(), b"\n\n"].concat().into()
    }
}
