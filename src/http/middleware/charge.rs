//! Makes a large answer hold its share of memory until the client has taken it.

use axum::{
    body::{Body, Bytes, HttpBody},
    response::{IntoResponse, Response},
};
use http_body_util::BodyExt;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::http::limits::{MemoryBudget, MemoryPermit, UNCOUNTED_BYTES};

/// Comes with a large answer, and is cancelled once the client has taken all of it.
#[derive(Clone)]
pub struct Delivered(pub CancellationToken);

/// The connection keeps these bytes until it has sent the last of them.
struct Charged {
    bytes: Bytes,
    _permit: Option<(MemoryPermit, DropGuard)>,
}

impl AsRef<[u8]> for Charged {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Only routes that change nothing give large answers, so it is safe to refuse one here.
pub fn charge(mut response: Response, budget: &'static MemoryBudget) -> Response {
    let length = response.body().size_hint().lower() as usize;
    if length <= UNCOUNTED_BYTES {
        return response;
    }
    let taken = CancellationToken::new();
    let mut permit = match budget.try_borrow(length) {
        Ok(permit) => Some((permit, taken.clone().drop_guard())),
        Err(problem) => return problem.into_response(),
    };
    response.extensions_mut().insert(Delivered(taken));
    // Mapping a body forgets its length.
    response.headers_mut().insert(axum::http::header::CONTENT_LENGTH, length.into());
    // A body of a known length is one frame here.
    let mut attach = move |bytes| Bytes::from_owner(Charged { bytes, _permit: permit.take() });
    response.map(|body| Body::new(body.map_frame(move |frame| frame.map_data(&mut attach))))
}
