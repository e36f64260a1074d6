//! What only the server adds to a problem, and the answer that it makes.

use std::time::Duration;

use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};

use super::{Code, Problem};
use crate::http::responses::json_as;

pub const MEDIA_TYPE: &str = "application/problem+json";

impl Problem {
    pub(crate) fn internal() -> Self {
        Self::new(Code::InternalError, "the server failed; report it with the X-Request-Id header")
    }

    pub(crate) fn retry_after(mut self, wait: Duration) -> Self {
        self.0.retry_after_seconds = wait.as_secs() + 1;
        self
    }

    pub(crate) fn though_signed_in(mut self) -> Self {
        self.0.signed_in = Some(true);
        self
    }

    pub(crate) fn in_game(mut self, version: u32) -> Self {
        self.0.status = self.0.code.status(true);
        self.0.version = Some(version);
        self
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let code = self.0.code;
        let mut response = json_as(MEDIA_TYPE, &self);
        *response.status_mut() =
            StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        // For the request's log line.
        response.extensions_mut().insert(code);
        let (name, value) = match self.0.status {
            429 | 503 => (header::RETRY_AFTER, self.0.retry_after_seconds.into()),
            401 => (header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            _ => (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
        };
        response.headers_mut().insert(name, value);
        response
    }
}
