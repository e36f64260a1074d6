//! `DELETE /admin/users/{user}`

use axum::{extract::State, http::StatusCode};
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::Path,
        middleware::Permission,
        routes::route::Route,
    },
    session::UserId,
};

pub fn routes() -> Vec<Route> {
    let refusals = [Code::InvalidRequest, Code::NotFound, Code::StoreUnavailable];
    vec![Route::new(routes!(erase_user), Permission::Admin).refusing(&refusals)]
}

/// Describes the path of a user's routes.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct UserPath {
    /// A JWT's `sub`, or a guest's id.
    #[expect(dead_code, reason = "handlers take a `Path`")]
    user: String,
}

/// Erase a user.
///
/// Every game in which they have a seat is deleted, for all its players, with its unsent webhooks.
#[utoipa::path(
    delete, path = "/admin/users/{user}", tag = "admin", params(UserPath),
    responses((status = NO_CONTENT, description = "The user has no games.")),
)]
async fn erase_user(
    State(app): State<App>,
    Path(user): Path<String>,
) -> Result<StatusCode, Problem> {
    app.games.erase(&UserId::new(&user)?).await?;
    Ok(StatusCode::NO_CONTENT)
}
