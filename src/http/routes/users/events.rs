//! `GET /me/events`

use std::time::Duration;

use axum::{extract::State, response::Response};
use futures_util::{StreamExt, stream};
use serde_json::json;
use utoipa_axum::routes;

use crate::games::News;
use crate::http::{
    app::App,
    error::Problem,
    extract::Credential,
    middleware::Permission,
    responses::GameBody,
    routes::{route::Route, streams},
};

pub fn routes() -> Vec<Route> {
    vec![Route::of_resource(routes!(my_events), Permission::User)]
}

/// Follow all your games and challenges as server-sent events.
///
/// An event named `game` has one of them whenever it is created, changes or ends, and `deleted` has the `id` of an
/// unfinished one that is no more. `rating` has `game`, `rules`, `rating` and `change` after a rated game.
/// `tournament` has the `id` and `version` of one that you are in, at the start and on each change. `ping` comes every 10 seconds.
/// The stream opens with your newest 100 unfinished games and 20 challenges. While it is open, your seats count as connected.
/// It ends when your JWT expires.
#[utoipa::path(
    get, path = "/me/events", tag = "users",
    responses((status = OK, description = "The stream.", body = String, content_type = "text/event-stream")),
)]
async fn my_events(State(app): State<App>, credential: Credential) -> Result<Response, Problem> {
    let expiry = tokio::time::sleep(credential.time_left.unwrap_or(Duration::MAX));
    let (user, place) = (credential.required_user(app).await?, app.watcher_place()?);
    let (feed, following) =
        (app.games.feed(user.clone()).await?, app.games.follow_as_user(&user).await?);
    let news = stream::unfold(feed, async |mut feed| Some((feed.next().await?, feed)));
    let messages = news.map(move |news| match news {
        News::Game(id, view) => streams::named("game", GameBody::for_user(id, *view, &user)),
        News::Deletion(id) => streams::named("deleted", json!({ "id": id })),
        News::Rating(change) => streams::named("rating", change),
        News::Tournament(id, version) => {
            streams::named("tournament", json!({ "id": id, "version": version }))
        }
    });
    Ok(streams::follow(app, messages.take_until(expiry), streams::pings(), (place, following)))
}
