//! Reads bodies, within limits of size, time and memory.

use std::time::Duration;

use axum::{
    body::{Body, HttpBody},
    extract::{FromRequest, Request},
    http::header,
};
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;

use super::json;
use crate::http::{
    app::App,
    error::{Code, Problem},
    limits::{MemoryBudget, MemoryPermit, UNCOUNTED_BYTES, Work, Workers},
};

const SMALL_LIMIT: usize = UNCOUNTED_BYTES;
const LARGE_LIMIT: usize = 32 << 20;
const BLOCK: usize = 64 << 10;

/// A JSON body that holds no board, move list or record.
pub struct SmallBody<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for SmallBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        read(request, SMALL_LIMIT, app).await?.parse().map(Self)
    }
}

/// A body that may be too large to parse on an async thread. Beyond the limit of a small one, it
/// holds its share of the budget.
#[derive(Default)]
pub struct LargeBody {
    start: Vec<u8>,
    /// Blocks of one size are used again at once. A growing buffer would leave its old copies resident.
    rest: Vec<(Vec<u8>, MemoryPermit)>,
    length: usize,
}

impl FromRequest<App> for LargeBody {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        read(request, LARGE_LIMIT, app).await
    }
}

impl LargeBody {
    /// Does the work that it calls for, on another thread unless that is quick.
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
        self.rest.into_iter().for_each(|(block, _)| bytes.extend(block));
        bytes
    }

    pub fn parse<T: DeserializeOwned>(self) -> Result<T, Problem> {
        json::parse(&self.into_bytes())
    }

    /// Borrows as bytes arrive, so that a slow sender holds only what it has sent.
    fn extend(&mut self, mut data: &[u8], budget: &'static MemoryBudget) -> Result<(), Problem> {
        self.length += data.len();
        while !data.is_empty() {
            let (last, size) = self
                .rest
                .last_mut()
                .map_or((&mut self.start, SMALL_LIMIT), |(block, _)| (block, BLOCK));
            let fitting;
            (fitting, data) = data.split_at(data.len().min(size - last.len()));
            last.extend_from_slice(fitting);
            if !data.is_empty() {
                self.rest.push((Vec::with_capacity(BLOCK), budget.try_borrow(BLOCK)?));
            }
        }
        Ok(())
    }
}

async fn read(request: Request, limit: usize, app: App) -> Result<LargeBody, Problem> {
    let too_large = || {
        let (most, unit) =
            if limit == LARGE_LIMIT { (limit >> 20, "MiB") } else { (limit >> 10, "KiB") };
        Problem::new(
            Code::TooLarge,
            format!("this route takes a body of up to {most} {unit}; send a smaller one"),
        )
    };
    let (head, mut body) = request.into_parts();
    if body.size_hint().lower() > limit as u64 {
        // Reading would tell a client that waits for `100 Continue` to go ahead.
        if !head.headers.contains_key(header::EXPECT) {
            discard(body);
        }
        return Err(too_large());
    }
    let receive = async {
        let mut received = LargeBody::default();
        while let Some(frame) = body.frame().await {
            let cut_off =
                |_| Problem::new(Code::MalformedJson, "the body was cut off; send it again");
            let Ok(data) = frame.map_err(cut_off)?.into_data() else { continue };
            if received.length + data.len() > limit {
                return Err(too_large());
            }
            received.extend(&data, &app.transit)?;
        }
        Ok(received)
    };
    match tokio::time::timeout(app.settings.request_timeout, receive).await {
        Ok(received) => received.inspect_err(|_| discard(body)),
        Err(_) => Err(Problem::new(
            Code::RequestTimeout,
            "the body took too long to arrive; send it again",
        )),
    }
}

/// Lets a client finish sending a refused body. Many read the answer only then.
fn discard(mut body: Body) {
    let drain = async move { while let Some(Ok(_)) = body.frame().await {} };
    tokio::spawn(tokio::time::timeout(Duration::from_secs(10), drain));
}
