//! Users, and their games.

mod erase;
mod games;
mod guests;

use super::route::Route;

pub fn routes() -> Vec<Route> {
    [guests::routes(), games::routes(), erase::routes()].into_iter().flatten().collect()
}
