//! Live games.

mod command;
mod create;
mod events;
mod game;
mod join;
mod moderate;
mod moves;
mod play;
mod presence;
mod quick_match;
mod record;
mod seated;
mod settings;

pub use self::settings::NewClock;
use super::route::Route;

pub fn routes() -> Vec<Route> {
    [
        create::routes(),
        game::routes(),
        join::routes(),
        play::routes(),
        events::routes(),
        moves::routes(),
        record::routes(),
        seated::routes(),
        presence::routes(),
        quick_match::routes(),
        moderate::routes(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
