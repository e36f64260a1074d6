//! Users, and their games.

mod accounts;
mod blocks;
mod events;
mod games;
mod guests;

pub use self::accounts::UserPath;
use super::route::Route;

pub fn routes() -> Vec<Route> {
    [guests::routes(), games::routes(), events::routes(), blocks::routes(), accounts::routes()]
        .into_iter()
        .flatten()
        .collect()
}
