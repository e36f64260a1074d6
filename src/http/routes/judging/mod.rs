//! Verdicts without a game.

mod analyze;
mod import;
mod review;
mod searching;
mod validate;
mod winner;
mod winning_move;

use super::route::Route;

pub fn routes() -> Vec<Route> {
    [
        validate::routes(),
        winner::routes(),
        winning_move::routes(),
        import::routes(),
        analyze::routes(),
        review::routes(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
