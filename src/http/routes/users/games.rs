//! A user's list of games, for them or for the operator.

use axum::{extract::State, response::Response};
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
        responses::{GameBody, uncached},
        routes::{
            paging::{page_size, read_cursor, write_cursor},
            route::Route,
        },
    },
    notation::Word,
    session::UserId,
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
    let limit = page_size(listing.limit)?;
    let place = |[created_at, number]: [i64; 2]| Place { created_at, number };
    let cursor = read_cursor(listing.cursor.as_deref(), user.as_str())?;
    let before = cursor.map_or(Place::AFTER_ALL, |cursor| place(cursor.map(i64::from_be_bytes)));
    let progress = listing.status.map(|word| word.0);
    let (games, next) = app.games.games_of(user, progress, before, limit).await?;
    let page = GamePage {
        games: games.into_iter().map(|(id, view)| GameBody::for_user(id, view, user)).collect(),
        cursor: next.map(|place| {
            write_cursor([place.created_at, place.number].map(i64::to_be_bytes), user.as_str())
        }),
    };
    Ok(uncached(&page))
}
