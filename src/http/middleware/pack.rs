//! Charges a file or a large response to the memory budget, and compresses it if asked.

use std::{io::Read, sync::Arc};

use axum::{
    body::{Body, HttpBody, to_bytes},
    extract::Request,
    http::{HeaderValue, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, read::GzEncoder};
use futures_util::TryFutureExt;
use tokio::task::spawn_blocking;
use tower::service_fn;

use super::Stack;
use crate::http::{
    app::App,
    error::Problem,
    extract::accepts_gzip,
    limits::{BLOCK, SMALL_BYTES},
};

/// A shorter file fits in one packet anyway.
const SHORT_FILE: usize = 1 << 10;

pub fn packed(mut inner: impl Stack, app: App) -> impl Stack {
    service_fn(move |request: Request| {
        let accepts_gzip = accepts_gzip(request.headers());
        inner.call(request).and_then(move |response| async move {
            Ok(if needs_packing(&response) {
                Box::pin(pack(response, accepts_gzip, app)).await.into_response()
            } else {
                response
            })
        })
    })
}

fn needs_packing(response: &Response) -> bool {
    let is_file = || {
        let media_type =
            response.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
        media_type.is_some_and(|name| {
            ["html", "css", "javascript", "svg"].iter().any(|kind| name.contains(kind))
        })
    };
    let length = response.body().size_hint().lower() as usize;
    length > SMALL_BYTES || (length > SHORT_FILE && is_file())
}

/// Only routes that change nothing give large answers, so it is safe to refuse one here.
/// Its hold on the budget travels with the response, as an extension.
async fn pack(mut response: Response, accepts_gzip: bool, app: App) -> Result<Response, Problem> {
    let length = response.body().size_hint().lower() as usize;
    response.extensions_mut().insert(Arc::new(app.transit.large(length)?));
    response.headers_mut().append(header::VARY, HeaderValue::from_static("accept-encoding"));
    if !accepts_gzip {
        return Ok(response);
    }
    // Send it uncompressed rather than queue: a queued response would hold memory that cannot be evicted.
    let Ok(turn) = (length > BLOCK).then(|| app.compressors.try_acquire()).transpose() else {
        return Ok(response);
    };

    let (mut head, body) = response.into_parts();
    let plain = to_bytes(body, length).await.map_err(|_| Problem::internal())?;
    let packed = match turn {
        None => gzip(&plain),
        Some(turn) => spawn_blocking(move || (gzip(&plain), turn).0).await.ok().flatten(),
    };
    head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    Ok(Response::from_parts(head, Body::from(packed.ok_or_else(Problem::internal)?)))
}

fn gzip(plain: &[u8]) -> Option<Vec<u8>> {
    let mut packed = Vec::new();
    GzEncoder::new(plain, Compression::new(3)).read_to_end(&mut packed).ok().and(Some(packed))
}
