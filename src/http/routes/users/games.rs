//! A user's list of games, for them or for the operator.

use axum::{
    extract::State,
    http::header::CACHE_CONTROL,
    response::{IntoResponse, Response},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::accounts::UserPath;
use crate::{
    games::{Place, Progress},
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Path, Query, User},
        middleware::Permission,
        responses::{GameBody, json},
        routes::route::Route,
    },
    notation::Word,
    session::{Hash, UserId},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(list_all_games), Permission::Admin).refusing(REFUSALS),
        Route::new(routes!(my_games), Permission::User).refusing(REFUSALS),
        Route::new(routes!(list_users_games), Permission::Admin)
            .refusing(REFUSALS)
            .refusing(&[Code::NotFound]),
    ]
}

const REFUSALS: &[Code] = &[Code::InvalidRequest, Code::Overloaded, Code::StoreUnavailable];
const DEFAULT_PAGE: usize = 20;
const MAX_PAGE: usize = 100;

type ProgressWord = Word<Progress>;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Listing {
    /// `playing` includes games that wait for players. The default is that and `over`.
    /// `challenged` lists the challenges that await an answer.
    #[param(inline)]
    status: Option<ProgressWord>,
    #[param(default = 20, minimum = 1, maximum = 100)]
    limit: Option<usize>,
    /// From the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct GamePage {
    /// Each has the user's `seat`.
    games: Vec<GameBody>,
    /// Asks for the next page. It is null on the last.
    #[schema(required)]
    cursor: Option<String>,
}

/// List your games, newest first.
#[utoipa::path(
    get, path = "/me/games", tag = "users", params(Listing),
    responses((status = OK, description = "One page of games.", body = GamePage)),
)]
async fn my_games(
    State(app): State<App>,
    User(user): User,
    Query(listing): Query<Listing>,
) -> Result<Response, Problem> {
    list(app, &user, listing).await
}

/// List a user's games, newest first.
#[utoipa::path(
    get, path = "/admin/users/{user}/games", tag = "admin", params(UserPath, Listing),
    responses((status = OK, description = "One page of games.", body = GamePage)),
)]
async fn list_users_games(
    State(app): State<App>,
    Path(user): Path<String>,
    Query(listing): Query<Listing>,
) -> Result<Response, Problem> {
    list(app, &UserId::new(&user)?, listing).await
}

/// List every seated game, newest first.
#[utoipa::path(
    get, path = "/admin/games", tag = "admin", params(Listing),
    responses((status = OK, description = "One page of games.", body = GamePage)),
)]
async fn list_all_games(
    State(app): State<App>,
    Query(listing): Query<Listing>,
) -> Result<Response, Problem> {
    if listing.status == Some(Word(Progress::Challenged)) {
        let remedy = "`challenged` is for one user's list; open challenges are under `playing`";
        return Err(Problem::new(Code::InvalidRequest, remedy));
    }
    list(app, &UserId::everyone(), listing).await
}

async fn list(app: App, user: &UserId, listing: Listing) -> Result<Response, Problem> {
    let limit = listing.limit.unwrap_or(DEFAULT_PAGE);
    if !(1..=MAX_PAGE).contains(&limit) {
        return Err(Problem::new(
            Code::InvalidRequest,
            "`limit` runs from 1 to 100; use `cursor` for the next page",
        ));
    }
    let cursor = listing.cursor.filter(|cursor| !cursor.is_empty());
    let before = cursor.map_or(Some(Place::AFTER_ALL), |cursor| read_cursor(&cursor, user)).ok_or_else(|| {
        let remedy = "this `cursor` is not from this user's list; send the last page's as it came, or leave it out";
        Problem::new(Code::InvalidRequest, remedy)
    })?;
    let progress = listing.status.map(|word| word.0);
    let (games, next) = app.games.games_of(user, progress, before, limit).await?;
    let page = GamePage {
        games: games.into_iter().map(|(id, view)| GameBody::for_user(id, view, user)).collect(),
        cursor: next.map(|place| write_cursor(place, user)),
    };
    Ok(([(CACHE_CONTROL, "no-store")], json(&page)).into_response())
}

/// A place, and a checksum by which a damaged cursor or another user's is noticed. It guards no secret.
fn write_cursor(place: Place, user: &UserId) -> String {
    let place = [place.created_at.to_be_bytes(), place.number.to_be_bytes()].concat();
    let checksum = Hash::of([&place, user.as_str().as_bytes()].concat());
    BASE64_URL_SAFE_NO_PAD.encode([&place, &checksum.as_bytes()[..5]].concat())
}

fn read_cursor(cursor: &str, user: &UserId) -> Option<Place> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?;
    let (&[created_at, number], _) = bytes.as_chunks() else { return None };
    let place =
        Place { created_at: i64::from_be_bytes(created_at), number: i64::from_be_bytes(number) };
    (write_cursor(place, user) == cursor).then_some(place)
}
