//! Refusals, as RFC 9457 problems.

use std::{fmt::Display, time::Duration};

use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::responses::json_as;

pub const MEDIA_TYPE: &str = "application/problem+json";

/// What went wrong. These codes are stable, and later versions may add to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ProblemCode)]
pub enum Code {
    MalformedJson,
    Unauthorized,
    NotYourSeat,
    InvalidInvite,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    CellOccupied,
    ColumnFull,
    NotYourTurn,
    GameOver,
    NothingToUndo,
    StaleVersion,
    WaitingForPlayers,
    GameFull,
    GameInPlay,
    WrongStep,
    PreconditionFailed,
    TooLarge,
    UnsupportedEncoding,
    InvalidRequest,
    InvalidRules,
    InvalidBoard,
    InvalidRecord,
    OutOfBounds,
    FloatingStone,
    EmptyCell,
    UnreachableBoard,
    SearchLimit,
    MoveLimit,
    Unsupported,
    IdempotencyKeyReused,
    RateLimited,
    InternalError,
    Overloaded,
    StoreUnavailable,
    KeysUnavailable,
}

impl Code {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A conflict needs a game to conflict with. Without one, the request itself is at fault.
    pub fn status(self, has_game: bool) -> StatusCode {
        use Code::*;
        match self {
            MalformedJson => StatusCode::BAD_REQUEST,
            NotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            CellOccupied | ColumnFull | NotYourTurn | GameOver | NothingToUndo | StaleVersion
            | WaitingForPlayers | GameFull | GameInPlay | WrongStep => {
                if has_game {
                    StatusCode::CONFLICT
                } else {
                    StatusCode::UNPROCESSABLE_ENTITY
                }
            }
            PreconditionFailed => StatusCode::PRECONDITION_FAILED,
            UnsupportedEncoding => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            InvalidRequest | InvalidRules | InvalidBoard | InvalidRecord | OutOfBounds
            | FloatingStone | EmptyCell | UnreachableBoard | SearchLimit | MoveLimit
            | Unsupported | IdempotencyKeyReused => StatusCode::UNPROCESSABLE_ENTITY,
            Unauthorized => StatusCode::UNAUTHORIZED,
            NotYourSeat | InvalidInvite => StatusCode::FORBIDDEN,
            RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Overloaded | StoreUnavailable | KeysUnavailable => StatusCode::SERVICE_UNAVAILABLE,
            InternalError => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

#[derive(Debug)]
pub struct Problem(Box<ProblemBody>);

/// A refusal (RFC 9457). A refused request changes nothing.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Problem, examples(json!({
    "type": "urn:inarow:problem:cell_occupied", "title": "Cell occupied", "status": 409,
    "code": "cell_occupied", "detail": "[1, 1] is taken; choose an empty cell", "version": 1
})))]
pub struct ProblemBody {
    r#type: String,
    title: String,
    status: u16,
    code: Code,
    /// The cause and the remedy, for people.
    detail: String,
    /// The faulty field, as a JSON pointer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<String>,
    /// The faulty entry of a move list, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    move_index: Option<usize>,
    /// The game's current version. Every 409 has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    version: Option<u32>,
    /// True in a 401 whose JWT is good, but has no seat in the game. Signing in again would not help.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    signed_in: Option<bool>,
    #[serde(skip)]
    retry_after_seconds: u64,
}

impl Problem {
    pub fn new(code: Code, detail: impl Display) -> Self {
        let mut title = code.name().replace('_', " ").replace("json", "JSON");
        title[..1].make_ascii_uppercase();
        Self(Box::new(ProblemBody {
            r#type: format!("urn:inarow:problem:{}", code.name()),
            title,
            status: code.status(false).as_u16(),
            code,
            detail: shortened(detail.to_string()),
            pointer: None,
            move_index: None,
            version: None,
            signed_in: None,
            retry_after_seconds: 1,
        }))
    }

    pub fn internal() -> Self {
        Self::new(Code::InternalError, "the server failed; report it with the X-Request-Id header")
    }

    pub fn at(mut self, pointer: impl Display) -> Self {
        self.0.pointer = Some(shortened(pointer.to_string()));
        self
    }

    /// For a body that is not JSON.
    pub fn without_pointer(mut self) -> Self {
        self.0.pointer = None;
        self
    }

    pub fn at_move(mut self, index: usize) -> Self {
        self.0.move_index = Some(index);
        self
    }

    pub fn retry_after(mut self, wait: Duration) -> Self {
        self.0.retry_after_seconds = wait.as_secs() + 1;
        self
    }

    pub fn though_signed_in(mut self) -> Self {
        self.0.signed_in = Some(true);
        self
    }

    pub fn in_game(mut self, version: u32) -> Self {
        self.0.status = self.0.code.status(true).as_u16();
        self.0.version = Some(version);
        self
    }
}

/// Cuts the middle out of a text that quotes a long value from the request.
fn shortened(mut text: String) -> String {
    const KEPT_AT_EACH_END: usize = 250;
    if text.len() > 2 * KEPT_AT_EACH_END {
        let start = text.floor_char_boundary(KEPT_AT_EACH_END);
        let end = text.ceil_char_boundary(text.len() - KEPT_AT_EACH_END);
        text = format!("{}…{}", &text[..start], &text[end..]);
    }
    text
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let code = self.0.code;
        let mut response = json_as(MEDIA_TYPE, &self.0);
        *response.status_mut() = code.status(self.0.version.is_some());
        // For the request's log line.
        response.extensions_mut().insert(code);
        let (name, value) = match code {
            Code::RateLimited
            | Code::Overloaded
            | Code::StoreUnavailable
            | Code::KeysUnavailable => (header::RETRY_AFTER, self.0.retry_after_seconds.into()),
            Code::Unauthorized => (header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            _ => (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
        };
        response.headers_mut().insert(name, value);
        response
    }
}
