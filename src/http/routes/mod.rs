//! One file a resource. Each route is registered once, for both the router and the spec.

mod docs;
mod games;
mod health;
mod history;
mod play;
mod position;
mod validate;
mod winner;
mod winning_move;

pub use docs::{PAGES, docs};
use utoipa::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    App,
    problem::Code::{self, *},
    spec::{Document, refusing},
};

const BODY: &[Code] = &[MalformedJson, RequestTimeout, TooLarge, InvalidRequest, Overloaded];
const BOARD: &[Code] = &[InvalidRules, InvalidBoard, SearchLimit];
const MOVE: &[Code] =
    &[GameOver, NotYourTurn, OutOfBounds, CellOccupied, ColumnFull, FloatingStone];
const GAME: &[Code] = &[NotFound, Overloaded, StoreUnavailable];
const CHANGE: &[Code] = &[StaleVersion, MoveLimit, IdempotencyKeyReused];

pub fn api() -> OpenApiRouter<App> {
    let table: [(_, &[&[Code]]); _] = [
        (routes!(validate::validate), &[BODY, BOARD]),
        (routes!(winner::winner), &[BODY, BOARD, MOVE, &[UnreachableBoard, MoveLimit]]),
        (routes!(winning_move::winning_move), &[BODY, &[InvalidBoard, OutOfBounds, EmptyCell]]),
        (routes!(games::create_game), &[BODY, MOVE, &[InvalidRules, MoveLimit, StoreUnavailable]]),
        (routes!(games::get_game), &[GAME]),
        (routes!(games::delete_game), &[GAME]),
        (routes!(play::make_move), &[BODY, GAME, CHANGE, MOVE]),
        (routes!(play::undo), &[BODY, GAME, CHANGE, &[NothingToUndo]]),
        (routes!(history::list_moves), &[GAME, &[InvalidRequest]]),
        (routes!(history::legal_moves), &[GAME, &[Unsupported]]),
        (routes!(health::health), &[]),
        (routes!(health::ready), &[&[StoreUnavailable]]),
        (routes!(health::metrics), &[&[Overloaded]]),
    ];
    let router = OpenApiRouter::with_openapi(Document::openapi());
    table.into_iter().fold(router, |router, (route, codes)| router.routes(refusing(route, codes)))
}
