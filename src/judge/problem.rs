//! Refusals, as RFC 9457 problems.

use std::fmt::{self, Display};

use serde::Serialize;
use utoipa::ToSchema;

/// What went wrong. These codes are stable, and later versions may add to them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    ToSchema,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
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
    CannotClaim,
    Banned,
    AlreadyLinked,
    OfficialGame,
    OutsideZone,
    InvalidOffer,
    GuestsUnrated,
    NotOrganiser,
    TournamentFull,
    TournamentClosed,
}

impl Code {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A conflict needs a game to conflict with. Without one, the request itself is at fault.
    pub fn status(self, has_game: bool) -> u16 {
        use Code::*;
        match self {
            MalformedJson => 400,
            NotFound => 404,
            MethodNotAllowed => 405,
            CellOccupied | ColumnFull | NotYourTurn | GameOver | NothingToUndo | StaleVersion
            | WaitingForPlayers | GameFull | GameInPlay | WrongStep | CannotClaim
            | OfficialGame => {
                if has_game {
                    409
                } else {
                    422
                }
            }
            PreconditionFailed => 412,
            UnsupportedEncoding => 415,
            TooLarge => 413,
            InvalidRequest | InvalidRules | InvalidBoard | InvalidRecord | OutOfBounds
            | FloatingStone | EmptyCell | UnreachableBoard | SearchLimit | MoveLimit
            | Unsupported | IdempotencyKeyReused | OutsideZone | InvalidOffer => 422,
            Unauthorized => 401,
            NotYourSeat | InvalidInvite | Banned | GuestsUnrated | NotOrganiser => 403,
            AlreadyLinked | TournamentFull | TournamentClosed => 409,
            RequestTimeout => 408,
            RateLimited => 429,
            Overloaded | StoreUnavailable | KeysUnavailable => 503,
            InternalError => 500,
        }
    }
}

/// Why a request is refused. It is serialized as the service answers it, and displays its `detail`.
#[derive(Debug, Serialize)]
pub struct Problem(pub(crate) Box<ProblemBody>);

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.detail)
    }
}

impl std::error::Error for Problem {}

/// A refusal (RFC 9457). A refused request changes nothing.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Problem, examples(json!({
    "type": "urn:inarow:problem:cell_occupied", "title": "Cell occupied", "status": 409,
    "code": "cell_occupied", "detail": "[1, 1] is taken; choose an empty cell", "version": 1
})))]
pub struct ProblemBody {
    r#type: String,
    title: String,
    pub status: u16,
    pub code: Code,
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
    /// The game's current version. Every 409 from a game has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub version: Option<u32>,
    /// True in a 401 whose JWT is good, but has no seat in the game. Signing in again would not help.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub signed_in: Option<bool>,
    #[cfg(feature = "server")]
    #[serde(skip)]
    pub retry_after_seconds: u64,
}

impl Problem {
    /// Its stable name, such as `invalid_rules`.
    pub fn code(&self) -> &'static str {
        self.0.code.name()
    }

    pub(crate) fn new(code: Code, detail: impl Display) -> Self {
        let mut title = code.name().replace('_', " ").replace("json", "JSON");
        title[..1].make_ascii_uppercase();
        Self(Box::new(ProblemBody {
            r#type: format!("urn:inarow:problem:{}", code.name()),
            title,
            status: code.status(false),
            code,
            detail: shortened(detail.to_string()),
            pointer: None,
            move_index: None,
            version: None,
            signed_in: None,
            #[cfg(feature = "server")]
            retry_after_seconds: 1,
        }))
    }

    pub(crate) fn at(mut self, pointer: impl Display) -> Self {
        self.0.pointer = Some(shortened(pointer.to_string()));
        self
    }

    /// For a problem whose pointer starts from a part of the body.
    #[cfg(feature = "server")]
    pub(crate) fn within(self, part: &str) -> Self {
        let pointer = format!("{part}{}", self.0.pointer.as_deref().unwrap_or_default());
        self.at(pointer)
    }

    pub(super) fn reworded(mut self, detail: impl Display) -> Self {
        self.0.detail = detail.to_string();
        self
    }

    /// For a body that is not JSON.
    pub(crate) fn without_pointer(mut self) -> Self {
        self.0.pointer = None;
        self
    }

    pub(crate) fn at_move(mut self, index: usize) -> Self {
        self.0.move_index = Some(index);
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
