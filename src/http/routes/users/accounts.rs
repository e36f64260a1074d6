//! Linking a guest, erasing a user, and bans.

use axum::{extract::State, http::StatusCode};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::{
    games::Erasure,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Path, Query, SmallBody, User},
        middleware::Permission,
        routes::route::{BODY, Route},
    },
    notation::Word,
    session::{Hash, UserId},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::of_resource(routes!(link_guest), Permission::User)
            .refusing(BODY)
            .refusing(&[Code::AlreadyLinked]),
        Route::of_resource(routes!(delete_me), Permission::User),
        Route::of_resource(routes!(erase_user), Permission::Admin),
        Route::of_resource(routes!(ban, unban), Permission::Admin),
    ]
}

/// Describes the path of a user's routes.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct UserPath {
    /// A JWT's `sub`, or a guest's id.
    #[expect(dead_code, reason = "handlers take a `Path`")]
    user: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"guest": "inarow_guest_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"})))]
struct LinkRequest {
    /// The guest's token.
    guest: String,
}

/// Take over a guest's games, once signed in.
///
/// The user also gets the guest's tournaments, blocks and bans, and each rating that they lack. The token then acts only in the seats that it held.
#[utoipa::path(
    post, path = "/me/link", tag = "users", request_body = LinkRequest,
    responses((status = NO_CONTENT, description = "The guest is this user.")),
)]
async fn link_guest(
    State(app): State<App>,
    User(user): User,
    SmallBody(body): SmallBody<LinkRequest>,
) -> Result<StatusCode, Problem> {
    if user.is_guest() {
        return Err(Problem::new(
            Code::Unauthorized,
            "a guest is linked to a signed-in user; send the JWT as the bearer",
        ));
    }
    let (token, remedy) = (
        body.guest.trim(),
        "`guest` is the guest's whole token, as POST /guests gave it, and not their id",
    );
    let guest = UserId::of_guest(token)
        .ok_or_else(|| Problem::new(Code::InvalidRequest, remedy).at("/guest"))?;
    app.games.link(&guest, Hash::of(token), &user).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete your account.
///
/// Your unfinished games are aborted or resigned. Your opponents keep them all, with nulls in your seat.
#[utoipa::path(delete, path = "/me", tag = "users", responses((status = NO_CONTENT, description = "Nothing stored names you.")))]
async fn delete_me(State(app): State<App>, User(user): User) -> Result<StatusCode, Problem> {
    app.games.erase(Erasure { user, keeps_games: true }).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
enum Fate {
    Delete,
    Keep,
}

type FateWord = Word<Fate>;

/// A misspelled `games` must not delete them, so unknown parameters are refused.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ErasureOptions {
    /// With `keep`, it is as `DELETE /me`. The default deletes each of their games, for all its players.
    #[param(inline)]
    games: Option<FateWord>,
}

/// Erase a user.
#[utoipa::path(
    delete, path = "/admin/users/{user}", tag = "admin", params(UserPath, ErasureOptions),
    responses((status = NO_CONTENT, description = "Nothing stored names the user.")),
)]
async fn erase_user(
    State(app): State<App>,
    Path(user): Path<String>,
    Query(options): Query<ErasureOptions>,
) -> Result<StatusCode, Problem> {
    let keeps_games = options.games == Some(Word(Fate::Keep));
    app.games.erase(Erasure { user: UserId::new(&user)?, keeps_games }).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Ban a user from new seats, tournaments and leaderboards.
#[utoipa::path(
    put, path = "/admin/users/{user}/ban", tag = "admin", params(UserPath),
    responses((status = NO_CONTENT, description = "The user is banned.")),
)]
async fn ban(State(app): State<App>, Path(user): Path<String>) -> Result<StatusCode, Problem> {
    app.games.ban(&UserId::new(&user)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lift a ban.
#[utoipa::path(
    delete, path = "/admin/users/{user}/ban", tag = "admin", params(UserPath),
    responses((status = NO_CONTENT, description = "The user is not banned.")),
)]
async fn unban(State(app): State<App>, Path(user): Path<String>) -> Result<StatusCode, Problem> {
    app.games.unban(&UserId::new(&user)?).await?;
    Ok(StatusCode::NO_CONTENT)
}
