//! One file a resource. Each route is registered once, for both the router and the spec.

mod analyze;
mod change;
mod docs;
mod follow;
mod games;
mod health;
mod history;
mod new_game;
mod page;
mod play;
mod position;
mod records;
mod validate;
mod winner;
mod winning_move;

pub use change::Change;
pub use docs::docs;
pub use page::page;
pub use play::{MOVE_PATH, make_move};
use utoipa::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    App,
    problem::Code::{self, *},
    spec::{Document, refusing},
};

/// The paths that the spec leaves out.
pub const PAGES: [&str; 5] = ["/", "/page/{file}", "/openapi.yaml", "/docs", "/docs/{file}"];

const BODY: &[Code] = &[MalformedJson, RequestTimeout, TooLarge, InvalidRequest, Overloaded];
const BOARD: &[Code] = &[InvalidRules, InvalidBoard, SearchLimit];
const MOVE: &[Code] =
    &[GameOver, NotYourTurn, OutOfBounds, CellOccupied, ColumnFull, FloatingStone, SearchLimit];
const GAME: &[Code] = &[NotFound, Overloaded, StoreUnavailable];
const CHANGE: &[Code] =
    &[Unauthorized, StaleVersion, WaitingForPlayers, GameOver, MoveLimit, IdempotencyKeyReused];

pub fn api() -> OpenApiRouter<App> {
    let table: [(_, &[&[Code]]); _] = [
        (routes!(validate::validate), &[BODY, BOARD]),
        (routes!(winner::winner), &[BODY, BOARD, MOVE, &[UnreachableBoard, MoveLimit]]),
        (routes!(winning_move::winning_move), &[BODY, BOARD, &[OutOfBounds, EmptyCell]]),
        (
            routes!(records::import),
            &[BODY, MOVE, &[InvalidRules, InvalidRecord, UnreachableBoard, Unsupported, MoveLimit]],
        ),
        (
            routes!(analyze::analyze),
            &[BODY, BOARD, MOVE, &[UnreachableBoard, MoveLimit, Unsupported]],
        ),
        (
            routes!(games::create_game),
            &[BODY, MOVE, &[InvalidRules, MoveLimit, Unsupported, StoreUnavailable]],
        ),
        (routes!(follow::get_game), &[GAME, &[InvalidRequest]]),
        (routes!(games::delete_game), &[GAME, &[Unauthorized, GameInPlay]]),
        (routes!(games::join), &[BODY, GAME, &[InvalidInvite, GameFull]]),
        (routes!(play::make_move), &[BODY, GAME, CHANGE, MOVE, &[NotYourSeat]]),
        (routes!(play::undo), &[BODY, GAME, CHANGE, &[NothingToUndo]]),
        (routes!(play::draw), &[BODY, GAME, CHANGE, &[NotYourSeat]]),
        (routes!(play::resign), &[BODY, GAME, CHANGE, &[NotYourSeat, Unsupported]]),
        (routes!(follow::events), &[GAME]),
        (routes!(history::list_moves), &[GAME, &[InvalidRequest]]),
        (routes!(history::legal_moves), &[GAME, &[Unsupported]]),
        (routes!(records::record), &[GAME, &[InvalidRequest, Unsupported]]),
        (routes!(health::health), &[]),
        (routes!(health::ready), &[&[StoreUnavailable]]),
        (routes!(health::metrics), &[&[Overloaded]]),
    ];
    let router = OpenApiRouter::with_openapi(Document::openapi());
    table.into_iter().fold(router, |router, (route, codes)| router.routes(refusing(route, codes)))
}
