//! Profiles, leaderboards, and the rated games in play.

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    paging::{Cursor, page_size, read_cursor, write_cursor},
    route::Route,
    users::UserPath,
};
use crate::{
    engine::Preset,
    games::{GameError, RatedUser, Rung},
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Path, Query, User},
        middleware::Permission,
        responses::{GameBody, uncached},
    },
    notation::Word,
    session::{Hash, Name, UserId, now},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::of_resource(routes!(my_profile), Permission::User),
        Route::of_resource(routes!(get_profile), Permission::Anyone),
        Route::of_resource(routes!(get_leaderboard), Permission::Anyone),
        Route::new(routes!(live_games), Permission::Anyone)
            .refusing(&[Code::Overloaded, Code::StoreUnavailable]),
    ]
}

type PresetWord = Word<Preset>;

#[derive(Serialize, ToSchema)]
struct Profile {
    #[schema(value_type = String)]
    user: UserId,
    /// That of their last rated seat.
    #[schema(required, value_type = Option<String>)]
    name: Option<Name>,
    /// One for each preset in which they have finished a rated game.
    ratings: Vec<ProfileRating>,
}

#[derive(Serialize, ToSchema)]
struct ProfileRating {
    /// The preset's name.
    #[schema(value_type = String)]
    rules: PresetWord,
    /// Whether `deviation` is above 110.
    provisional: bool,
    #[serde(flatten)]
    figures: RatingFigures,
}

#[derive(Serialize, ToSchema)]
struct RatingFigures {
    rating: f64,
    /// How unsure the rating is. It grows with each whole week without a game.
    deviation: f64,
    wins: usize,
    draws: usize,
    losses: usize,
}

impl RatingFigures {
    fn new(RatedUser { rating, .. }: &RatedUser) -> Self {
        let (wins, draws, losses) = (rating.wins, rating.draws, rating.losses);
        Self {
            rating: rating.glicko.rating,
            deviation: rating.deviation_at(now()),
            wins,
            draws,
            losses,
        }
    }
}

/// Read your ratings.
#[utoipa::path(
    get, path = "/me", tag = "users",
    responses((status = OK, description = "Your profile.", body = Profile)),
)]
async fn my_profile(State(app): State<App>, User(user): User) -> Result<Response, Problem> {
    profile(app, user).await
}

/// Read a user's ratings.
#[utoipa::path(
    get, path = "/users/{user}", tag = "ratings", params(UserPath),
    responses((status = OK, description = "The profile. Someone unknown has no ratings.", body = Profile)),
)]
async fn get_profile(
    State(app): State<App>,
    Path(user): Path<String>,
) -> Result<Response, Problem> {
    profile(app, UserId::new(&user)?).await
}

async fn profile(app: App, user: UserId) -> Result<Response, Problem> {
    let rows = app.games.ratings_of(&user).await.map_err(GameError::from)?;
    let entry = |row: &RatedUser| ProfileRating {
        rules: Word(row.preset),
        provisional: row.rating.is_provisional_at(now()),
        figures: RatingFigures::new(row),
    };
    let name = rows.first().and_then(|row| row.name.clone());
    Ok(uncached(&Profile { user, name, ratings: rows.iter().map(entry).collect() }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Paging {
    #[param(default = 20, minimum = 1, maximum = 100)]
    limit: Option<usize>,
    /// From the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Leaderboard {
    players: Vec<RankedPlayer>,
    /// Asks for the next page. It is null on the last.
    #[schema(required)]
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct RankedPlayer {
    /// From 1.
    rank: usize,
    #[schema(value_type = String)]
    user: UserId,
    #[schema(required, value_type = Option<String>)]
    name: Option<Name>,
    #[serde(flatten)]
    figures: RatingFigures,
}

/// List the best in a preset.
///
/// Provisional ratings and banned users are left out.
#[utoipa::path(
    get, path = "/leaderboards/{preset}", tag = "ratings",
    params(("preset" = inline(PresetWord), Path, description = "The preset's name."), Paging),
    responses((status = OK, description = "One page, the best first.", body = Leaderboard)),
)]
async fn get_leaderboard(
    State(app): State<App>,
    Path(name): Path<String>,
    Query(paging): Query<Paging>,
) -> Result<Response, Problem> {
    let Word(preset) = PresetWord::find(&name).ok_or_else(|| {
        let presets = Vec::from_iter(PresetWord::names()).join(", ");
        Problem::new(
            Code::NotFound,
            format!("only a preset has a leaderboard; name one of {presets}"),
        )
    })?;
    let limit = page_size(paging.limit)?;
    let below =
        read_cursor(paging.cursor.as_deref(), preset.into())?.map_or(Rung::ABOVE_ALL, rung_at);
    let mut rows = app.games.leaderboard(preset, below, limit + 1).await?;
    let cursor =
        (rows.len() > limit).then(|| write_cursor(cursor_at(rows[limit - 1].0), preset.into()));
    rows.truncate(limit);
    let player = |(rung, row): (Rung, RatedUser)| RankedPlayer {
        rank: rung.rank,
        figures: RatingFigures::new(&row),
        user: row.user,
        name: row.name,
    };
    Ok(uncached(&Leaderboard { players: rows.into_iter().map(player).collect(), cursor }))
}

fn cursor_at(Rung { rank, rating, holder }: Rung) -> Cursor<4> {
    let holder = u128::from_be_bytes(holder.to_bytes());
    [rank as u64, rating.to_bits(), (holder >> 64) as u64, holder as u64].map(u64::to_be_bytes)
}

fn rung_at(cursor: Cursor<4>) -> Rung {
    let [rank, rating, high, low] = cursor.map(u64::from_be_bytes);
    let holder = Hash::from_bytes((u128::from(high) << 64 | u128::from(low)).to_be_bytes());
    Rung { rank: rank as usize, rating: f64::from_bits(rating), holder }
}

#[derive(Serialize, ToSchema)]
struct LiveGames {
    games: Vec<GameBody>,
}

/// List rated games to watch.
#[utoipa::path(
    get, path = "/live", tag = "ratings",
    responses((status = OK, description = "Up to 20 in play, by their players' mean rating.", body = LiveGames)),
)]
async fn live_games(State(app): State<App>) -> Result<Response, Problem> {
    let games = app.games.live_games().await?.into_iter();
    Ok(uncached(&LiveGames { games: games.map(|(id, view)| GameBody::new(id, view)).collect() }))
}
