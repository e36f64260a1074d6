//! Readies a file or a large answer for its way out: takes its share of memory, and compresses it if asked.

use std::{io::Read, sync::Arc};

use axum::{
    body::{Body, HttpBody, to_bytes},
    extract::Request,
    http::{HeaderValue, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, read::GzEncoder};
use futures_util::TryFutureExt;
use tower::service_fn;

use super::Stack;
use crate::http::{app::App, error::Problem, extract::accepts_gzip, limits::SMALL_BYTES};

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
/// The answer's share goes with it, as an extension.
async fn pack(mut response: Response, accepts_gzip: bool, app: App) -> Result<Response, Problem> {
    let hold = Arc::new(app.transit.large(response.body().size_hint().lower() as usize)?);
    response.extensions_mut().insert(hold);
    response.headers_mut().append(header::VARY, HeaderValue::from_static("accept-encoding"));
    if !accepts_gzip {
        return Ok(response);
    }

    let (mut head, body) = response.into_parts();
    let plain = to_bytes(body, usize::MAX).await.map_err(|_| Problem::internal())?;
    let turn = app.compressor.acquire().await;
    let compress = move || {
        let mut packed = Vec::new();
        let outcome = GzEncoder::new(&plain[..], Compression::new(3)).read_to_end(&mut packed);
        drop(turn);
        outcome.map(|_| packed)
    };
    let Ok(Ok(packed)) = tokio::task::spawn_blocking(compress).await else {
        return Err(Problem::internal());
    };
    head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    Ok(Response::from_parts(head, Body::from(packed)))
}
