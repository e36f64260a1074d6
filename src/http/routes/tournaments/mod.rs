//! Tournaments.

mod actions;
mod create;
mod read;

use utoipa::IntoParams;

use super::route::Route;

pub fn routes() -> Vec<Route> {
    [create::routes(), read::routes(), actions::routes()].into_iter().flatten().collect()
}

/// Describes the path of every route of a tournament.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
struct TournamentPath {
    /// The tournament's id.
    #[expect(dead_code, reason = "handlers take a `TournamentId`")]
    id: String,
}
