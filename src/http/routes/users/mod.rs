//! Users, and their games.

mod games;
mod guests;

use super::route::Route;

pub fn routes() -> Vec<Route> {
    [guests::routes(), games::routes()].into_iter().flatten().collect()
}
