//! Reading a game, at once or when it next changes, and deleting it.

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use tokio::time::timeout;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{command::IfMatch, presence::attend};
use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Credential, Query, Switch, Visit, is_cached},
        middleware::Permission,
        responses::{Format, GameBody},
        routes::{route::Route, streams::LONG_POLL},
    },
    session::{Expected, GameId, Session, now},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::of_game(routes!(get_game), Permission::Anyone).refusing(&[Code::InvalidRequest]),
        Route::of_game(routes!(delete_game), Permission::Seat)
            .refusing(&[Code::GameInPlay, Code::PreconditionFailed]),
    ]
}

/// Describes the path of every route of a game.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct GamePath {
    /// The game's id.
    #[expect(dead_code, reason = "handlers take a `GameId`")]
    id: String,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Waiting {
    /// Wait up to 25 seconds for a version later than this one, then answer 200 either way.
    after: Option<u64>,
    /// With a seat's credential, that seat counts as connected during the wait.
    #[serde(default)]
    #[param(value_type = Option<bool>)]
    presence: Switch,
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
async fn get_game(
    State(app): State<App>,
    Visit(id): Visit,
    format: Format,
    Query(waiting): Query<Waiting>,
    credential: Credential,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    if let Some(version) = waiting.after {
        let _place = app.watcher_place()?;
        let _following =
            if waiting.presence.0 { attend(app, id, &credential.caller).await? } else { None };
        let (mut watch, view) = app.games.watch(id).await?;
        if u64::from(view.version) <= version {
            _ = timeout(LONG_POLL, app.stopping.run_until_cancelled(watch.after(version))).await;
        }
    }
    let caller = &credential.caller;
    let look = |session: &Session| (session.view(now()), session.player_for(caller));
    let (view, seat) = app.games.read(id, look).await?;

    let suffix = if format == Format::Text { "-text" } else { "" };
    let tag = format!("{}{suffix}", view.version);
    let is_known = is_cached(&headers, &tag);
    let is_timed = view.clock.is_some();
    let caching = [
        (header::ETAG, format!("{}\"{tag}\"", if is_timed { "W/" } else { "" })),
        (header::CACHE_CONTROL, "private, no-cache".into()),
        (header::VARY, "accept, authorization".into()),
    ];
    Ok(if is_known && !is_timed && waiting.after.is_none() {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else {
        (caching, GameBody::new(id, view).with_seat(seat, None).answer(format)).into_response()
    })
}

/// Delete a game.
///
/// A seated game can be deleted only from one of its seats, and only while another is free.
#[utoipa::path(
    delete, path = "/games/{id}", tag = "hosting", params(GamePath, IfMatch),
    responses((status = NO_CONTENT, description = "The game is gone.")),
)]
async fn delete_game(
    State(app): State<App>,
    id: GameId,
    credential: Credential,
    expected: Expected,
) -> Result<StatusCode, Problem> {
    let deleted =
        app.games.delete(id, |session| session.may_delete(&credential.caller, &expected)).await;
    deleted.map_err(|error| credential.explain(error))?;
    Ok(StatusCode::NO_CONTENT)
}
