//! A route as it is registered: its handler and description, who may call it, and how it can refuse.

use utoipa_axum::router::UtoipaMethodRouter;

use crate::http::{
    app::App,
    error::Code::{self, *},
    middleware::{Permission, guard},
    openapi,
};

/// The problems of reading a body, a board or a move.
pub const BODY: &[Code] =
    &[MalformedJson, RequestTimeout, TooLarge, UnsupportedEncoding, InvalidRequest, Overloaded];
pub const BOARD: &[Code] = &[InvalidRules, InvalidBoard, SearchLimit];
pub const MOVE: &[Code] =
    &[GameOver, NotYourTurn, OutOfBounds, CellOccupied, ColumnFull, FloatingStone, SearchLimit];

pub struct Route {
    endpoint: UtoipaMethodRouter<App>,
    permission: Permission,
    refusals: Vec<Code>,
    has_game: bool,
}

impl Route {
    /// `endpoint` is `routes!(handler)`.
    pub fn new(endpoint: UtoipaMethodRouter<App>, permission: Permission) -> Self {
        Self { endpoint, permission, refusals: permission.refusals().into(), has_game: false }
    }

    /// A route of a game that exists, where a move that conflicts with it is 409 and not 422.
    pub fn of_game(endpoint: UtoipaMethodRouter<App>, permission: Permission) -> Self {
        Self { has_game: true, ..Self::new(endpoint, permission) }.refusing(&[
            NotFound,
            Overloaded,
            StoreUnavailable,
        ])
    }

    /// A route of something else that is stored, such as a user or a tournament.
    pub fn of_resource(endpoint: UtoipaMethodRouter<App>, permission: Permission) -> Self {
        Self::new(endpoint, permission).refusing(&[
            InvalidRequest,
            NotFound,
            Overloaded,
            StoreUnavailable,
        ])
    }

    pub fn refusing(mut self, codes: &[Code]) -> Self {
        self.refusals.extend(codes);
        self
    }

    /// The handler behind its checks, with its whole description.
    pub fn finish(self, app: App) -> UtoipaMethodRouter<App> {
        let (schemas, mut paths, handler) = self.endpoint;
        openapi::list_problems(&mut paths, &self.refusals, self.has_game);
        (schemas, paths, guard(handler, self.permission, app))
    }
}
