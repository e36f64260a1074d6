//! The shapes that several routes answer with.

mod game;
mod stone;
mod time;
mod tournament;
mod webhook;

use axum::{
    body::Body,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
pub use game::{AccessWord, ChoiceWord, Format, GameBody, OpeningWord};
use serde::Serialize;
pub use stone::Stone;
pub use time::Time;
pub use tournament::{FormatWord, RoundBody, TournamentBody, TournamentSummary};
pub use webhook::{erasure_body, tournament_webhook_body, webhook_body};

pub fn json(value: &impl Serialize) -> Response {
    json_as("application/json", value)
}

/// For what changes from moment to moment.
pub fn uncached(value: &impl Serialize) -> Response {
    ([(header::CACHE_CONTROL, "no-store")], json(value)).into_response()
}

pub fn json_as(media_type: &'static str, value: &impl Serialize) -> Response {
    // Enough for a small game, which is the usual answer.
    let mut bytes = Vec::with_capacity(1024);
    if serde_json::to_writer(&mut bytes, value).is_err() {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    }
    // So that curl leaves the prompt on a line of its own.
    bytes.push(b'\n');
    let mut response = Response::new(Body::from(bytes));
    // The layers add theirs, and a map that grows is copied.
    response.headers_mut().reserve(10);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}
