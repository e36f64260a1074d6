//! Reads bodies, within limits of size, time and memory.

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{FromRequest, Request},
    http::{HeaderMap, header},
};
use futures_util::FutureExt;
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use tokio_util::sync::CancellationToken;

use super::headers::entries;
use crate::http::{
    app::App,
    error::{Code, Problem},
    limits::{BLOCK, Hold, SMALL_BYTES, Workers},
};
use crate::judge::{self, Work};

const LARGE_LIMIT: usize = judge::MAX_BODY_BYTES;

/// A JSON body that holds no board, move list or record.
pub struct SmallBody<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for SmallBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        read(request, SMALL_BYTES, app).await?.parse().map(Self)
    }
}

/// A body that may be too large to parse on an async thread. Beyond the limit of a small one, it
/// holds its share of the budget.
#[derive(Default)]
pub struct LargeBody {
    start: Vec<u8>,
    /// The allocator reuses blocks of one size at once. A growing buffer would leave its old copies resident.
    rest: Vec<Vec<u8>>,
    length: usize,
    /// For `rest`.
    hold: Option<Hold>,
}

impl FromRequest<App> for LargeBody {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        read(request, LARGE_LIMIT, app).await
    }
}

impl LargeBody {
    /// Parses the body and does its work, on another thread unless that is quick.
    pub async fn work_on<T: Send + 'static>(
        self,
        workers: &'static Workers,
        read: impl FnOnce(Self) -> Result<Work<T>, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        workers.run(self.length, || read(self)).await
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = self.start;
        bytes.reserve_exact(self.length - bytes.len());
        self.rest.into_iter().for_each(|block| bytes.extend(block));
        bytes
    }

    pub fn parse<T: DeserializeOwned>(self) -> Result<T, Problem> {
        judge::parse(&self.into_bytes())
    }

    /// Appends what fits in the current block, and gives back the rest.
    fn fill<'a>(&mut self, data: &'a [u8]) -> &'a [u8] {
        let (last, size) =
            self.rest.last_mut().map_or((&mut self.start, SMALL_BYTES), |block| (block, BLOCK));
        let (fitting, rest) = data.split_at(data.len().min(size - last.len()));
        last.extend_from_slice(fitting);
        self.length += fitting.len();
        rest
    }
}

async fn read(request: Request, limit: usize, app: App) -> Result<LargeBody, Problem> {
    let (head, mut body) = request.into_parts();
    check_encoding(&head.headers)?;
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large(limit));
    }
    let first = match body.frame().now_or_never() {
        Some(None) => return Ok(LargeBody::default()),
        Some(Some(frame)) => frame.map_err(cut_off)?.into_data().unwrap_or_default(),
        None => Bytes::new(),
    };
    // Most bodies are small, and have come whole with their head.
    if first.len() <= SMALL_BYTES && body.is_end_stream() {
        return Ok(LargeBody {
            start: first.to_vec(),
            length: first.len(),
            ..LargeBody::default()
        });
    }

    let eviction = CancellationToken::new();
    let receiving =
        eviction.run_until_cancelled(Box::pin(receive(body, first, limit, &eviction, app)));
    match tokio::time::timeout(app.settings.request_timeout, receiving).await {
        Ok(Some(received)) => received,
        _ => Err(Problem::new(
            Code::RequestTimeout,
            "the body took too long to arrive; send it again",
        )),
    }
}

/// Takes room as bytes arrive, so that a slow sender holds only what it has sent. `data` has arrived already.
async fn receive(
    mut body: Body,
    mut data: Bytes,
    limit: usize,
    eviction: &CancellationToken,
    app: App,
) -> Result<LargeBody, Problem> {
    let expected = body.size_hint().upper().map_or(limit, |rest| data.len() + rest as usize);
    let mut small = Some(app.transit.small(expected.min(SMALL_BYTES), eviction.clone()));
    let mut received = LargeBody::default();
    loop {
        if received.length + data.len() > limit {
            return Err(too_large(limit));
        }
        let mut rest = received.fill(&data);
        while !rest.is_empty() {
            let mut hold = match received.hold.take() {
                Some(hold) => hold,
                None => app.transit.large(0)?.evicted_by(eviction.clone()),
            };
            // From here on it is evicted only as a large body is.
            drop(small.take());
            hold.grow(BLOCK).await?;
            received.hold = Some(hold);
            received.rest.push(Vec::with_capacity(BLOCK));
            rest = received.fill(rest);
        }
        let Some(frame) = body.frame().await else { break };
        data = frame.map_err(cut_off)?.into_data().unwrap_or_default();
    }
    received.hold.iter_mut().for_each(Hold::await_server);
    Ok(received)
}

/// Other values are let through, since some clients name a character set here.
fn check_encoding(headers: &HeaderMap) -> Result<(), Problem> {
    let is_compression = |name: &str| {
        ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"]
            .iter()
            .any(|known| name.eq_ignore_ascii_case(known))
    };
    if entries(headers, header::CONTENT_ENCODING).any(is_compression) {
        return Err(Problem::new(
            Code::UnsupportedEncoding,
            "a body cannot be compressed; send it as it is, with no Content-Encoding",
        ));
    }
    Ok(())
}

fn too_large(limit: usize) -> Problem {
    let (most, unit) =
        if limit == LARGE_LIMIT { (limit >> 20, "MiB") } else { (limit >> 10, "KiB") };
    Problem::new(
        Code::TooLarge,
        format!("this route takes a body of up to {most} {unit}; send a smaller one"),
    )
}

fn cut_off(_: axum::Error) -> Problem {
    Problem::new(Code::MalformedJson, "the body was cut off; send it again")
}
