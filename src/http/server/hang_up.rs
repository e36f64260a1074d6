//! A move that has arrived is played, even if its client hangs up, as a page does when it reloads.

use std::{
    convert::Infallible,
    pin::Pin,
    task::{Context, Poll, ready},
};

use axum::{
    http::{Method, Request},
    response::Response,
};
use futures_util::{FutureExt, future::BoxFuture};
use tokio::{runtime::Handle, sync::Semaphore};

const MAX_UNATTENDED: u32 = 1024;

/// Limits the requests that outlive their client, which the limit on connections no longer covers.
static UNATTENDED: Semaphore = Semaphore::const_new(MAX_UNATTENDED as usize);

/// The answer to a request. One that changes a game is still worked out if this is dropped.
pub struct PendingAnswer {
    /// None once it is done.
    work: Option<BoxFuture<'static, Response>>,
    changes_a_game: bool,
}

impl PendingAnswer {
    pub fn to<B, F>(request: Request<B>, answer: impl FnOnce(Request<B>) -> F) -> Self
    where
        F: Future<Output = Response> + Send + 'static,
    {
        let changes_a_game = request.method() == Method::POST
            && ["/games/", "/match"].iter().any(|start| request.uri().path().starts_with(start));
        Self { work: Some(answer(request).boxed()), changes_a_game }
    }
}

impl Future for PendingAnswer {
    type Output = Result<Response, Infallible>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let Some(work) = &mut self.work else { return Poll::Pending };
        let response = ready!(work.poll_unpin(context));
        self.work = None;
        Poll::Ready(Ok(response))
    }
}

impl Drop for PendingAnswer {
    fn drop(&mut self) {
        if let Some(work) =
            self.work.take().filter(|_| self.changes_a_game && !std::thread::panicking())
            && let (Ok(place), Ok(runtime)) = (UNATTENDED.try_acquire(), Handle::try_current())
        {
            runtime.spawn(work.map(move |_| drop(place)));
        }
    }
}

/// Waits for the requests that have no client.
pub async fn all_finished() {
    _ = UNATTENDED.acquire_many(MAX_UNATTENDED).await;
}
