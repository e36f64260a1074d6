//! Whom a user will not play.

use axum::{
    extract::State,
    http::{StatusCode, header::CACHE_CONTROL},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::accounts::UserPath;
use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Path, User},
        middleware::Permission,
        responses::json,
        routes::route::Route,
    },
    session::UserId,
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::of_resource(routes!(list_blocks), Permission::User),
        Route::of_resource(routes!(block, unblock), Permission::User),
    ]
}

#[derive(Serialize, ToSchema)]
struct Blocks {
    #[schema(value_type = Vec<String>)]
    users: Vec<UserId>,
}

/// List the users that you block.
#[utoipa::path(get, path = "/me/blocks", tag = "users", responses((status = OK, description = "Their ids.", body = Blocks)))]
async fn list_blocks(State(app): State<App>, User(user): User) -> Result<Response, Problem> {
    let users = app.games.blocked_by(&user).await?;
    Ok(([(CACHE_CONTROL, "no-store")], json(&Blocks { users })).into_response())
}

/// Block a user, up to 1,000 of them.
///
/// Quick match never pairs the two of you, and you are not shown their challenges. They are not told.
#[utoipa::path(
    put, path = "/me/blocks/{user}", tag = "users", params(UserPath),
    responses((status = NO_CONTENT, description = "They are blocked.")),
)]
async fn block(
    State(app): State<App>,
    User(user): User,
    Path(other): Path<String>,
) -> Result<StatusCode, Problem> {
    if other == user.as_str() {
        return Err(Problem::new(Code::InvalidRequest, "this is your own id; name another user"));
    }
    app.games.block(&user, &UserId::new(&other)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Unblock a user.
#[utoipa::path(
    delete, path = "/me/blocks/{user}", tag = "users", params(UserPath),
    responses((status = NO_CONTENT, description = "They are not blocked.")),
)]
async fn unblock(
    State(app): State<App>,
    User(user): User,
    Path(other): Path<String>,
) -> Result<StatusCode, Problem> {
    app.games.unblock(&user, &UserId::new(&other)?).await?;
    Ok(StatusCode::NO_CONTENT)
}
