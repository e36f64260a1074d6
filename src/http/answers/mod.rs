//! The shapes that several routes answer with.

mod game;
mod game_json;
mod verdict;

use axum::{
    body::Body,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
pub use game::{Access, AccessWord, GameBody};
use serde::Serialize;
pub use verdict::{EndWord, LineBody, MovesBody, PointBody, VerdictBody};

const JSON: &str = "application/json";

pub fn json(value: &impl Serialize) -> Response {
    json_as(JSON, value)
}

pub fn json_as(media_type: &'static str, value: &impl Serialize) -> Response {
    match serde_json::to_vec(value) {
        Ok(bytes) => with_type(media_type, bytes),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

fn with_type(media_type: &'static str, mut bytes: Vec<u8>) -> Response {
    // So that curl leaves the prompt on a line of its own.
    bytes.push(b'\n');
    let mut response = Response::new(Body::from(bytes));
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}
