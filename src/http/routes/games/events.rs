//! `GET /games/{id}/events`

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response, sse::Event},
};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{
    game::GamePath,
    presence::{PresenceBody, attend},
};
use crate::{
    games::TableEvent,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Credential, Query, Switch, Visit},
        middleware::Permission,
        responses::GameBody,
        routes::{
            route::Route,
            streams::{self, Message, named},
        },
    },
    notation::Word,
    session::View,
};

pub fn routes() -> Vec<Route> {
    vec![Route::of_game(routes!(events), Permission::Anyone).refusing(&[Code::InvalidRequest])]
}

/// Unknown parameters are let through, since some clients add their own to defeat caches.
#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
struct StreamOptions {
    /// Always open with the game, and send an event named `ping` every 10 seconds, so that a dead connection can be noticed.
    #[param(value_type = Option<bool>)]
    ping: Switch,
    /// Stay open after the game's end, to hear of a rematch.
    #[param(value_type = Option<bool>)]
    past_end: Switch,
    /// Also send events named `presence` and `say`. With a seat's credential, that seat counts as connected.
    #[param(value_type = Option<bool>)]
    presence: Switch,
}

/// Follow a game as server-sent events.
///
/// Each message's `id` is the version and its `data` the whole game. The stream opens with the current game,
/// skips to the latest for a slow reader, and ends after a game that cannot be reopened.
#[utoipa::path(
    get, path = "/games/{id}/events", tag = "games",
    params(GamePath, StreamOptions, ("Last-Event-ID" = Option<String>, Header, nullable = false, description = "The version last seen.")),
    responses(
        (status = OK, description = "The stream.", body = String, content_type = "text/event-stream"),
        (status = NO_CONTENT, description = "`Last-Event-ID` is at or after the game's end, so do not reconnect."),
    ),
)]
async fn events(
    State(app): State<App>,
    Visit(id): Visit,
    Query(options): Query<StreamOptions>,
    credential: Credential,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let [wants_pings, goes_past_end] = [options.ping.0, options.past_end.0];
    let place = app.watcher_place()?;
    let (watch, view) = app.games.watch(id).await?;
    let last_seen =
        headers.get("last-event-id").and_then(|id| id.to_str().ok()?.trim().parse().ok());
    let last_wanted = move |view: &View| view.final_version.filter(|_| !goes_past_end);
    if last_wanted(&view).zip(last_seen).is_some_and(|(end, seen)| seen >= end) {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }

    let message = move |view: View| {
        streams::with_json(Event::default().id(view.version.to_string()), GameBody::new(id, view))
    };
    // The last version sent, until that is the last one wanted.
    let progress = move |view: &View| last_wanted(view).is_none().then_some(view.version);
    let later = stream::unfold((watch, progress(&view)), move |(mut watch, sent)| async move {
        let view = watch.after(sent?.into()).await.ok()?;
        let sent = progress(&view);
        Some((message(view), (watch, sent)))
    });
    let is_seen = last_seen == Some(view.version) && !wants_pings;
    let games = stream::iter((!is_seen).then(|| message(view))).chain(later);

    let (mut others, mut following) =
        (Vec::from_iter(wants_pings.then(|| streams::pings().boxed())), None);
    if options.presence.0 {
        following = Box::pin(attend(app, id, &credential.caller)).await?;
        let table = Box::pin(app.games.watch_table(id)).await?;
        others.push(
            stream::unfold(table, async |mut table| {
                Some((table_message(table.next().await?), table))
            })
            .boxed(),
        );
    }
    Ok(streams::follow(app, games, stream::select_all(others), (place, following)))
}

fn table_message(event: TableEvent) -> Message {
    match event {
        TableEvent::Connected(connected) => named("presence", PresenceBody { connected }),
        TableEvent::Said(player, phrase) => {
            named("say", json!({"player": player.number(), "phrase": Word(phrase)}))
        }
    }
}
