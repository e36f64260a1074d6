//! A request's body over HTTP/1, where leaving it unread forces the connection to close.

use std::{
    pin::Pin,
    sync::{Arc, atomic::Ordering::Relaxed},
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::body::{Bytes, HttpBody};
use http_body_util::BodyExt;
use hyper::body::{Frame, Incoming, SizeHint};
use tokio::time::timeout;

use super::activity::Activity;

pub struct Upload {
    /// None once it has ended.
    body: Option<Incoming>,
    /// False while the client waits for `100 Continue`, which reading would send.
    is_under_way: bool,
    connection: Arc<Activity>,
}

impl Upload {
    pub fn new(body: Incoming, expects_continue: bool, connection: Arc<Activity>) -> Self {
        let body = Some(body).filter(|body| !body.is_end_stream());
        connection.has_unread_body.store(body.is_some(), Relaxed);
        Self { body, is_under_way: !expects_continue, connection }
    }
}

impl HttpBody for Upload {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        self.is_under_way = true;
        let Some(body) = &mut self.body else { return Poll::Ready(None) };
        let frame = ready!(Pin::new(&mut *body).poll_frame(context));
        if frame.is_none() || body.is_end_stream() {
            self.body = None;
            self.connection.has_unread_body.store(false, Relaxed);
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_none()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.as_ref().map_or(SizeHint::with_exact(0), Incoming::size_hint)
    }
}

/// Lets a client finish sending a refused body. Many read the answer only then.
impl Drop for Upload {
    fn drop(&mut self) {
        if let Some(mut body) = self.body.take().filter(|_| self.is_under_way) {
            let drain = async move {
                while let Ok(Some(Ok(_))) = timeout(Duration::from_secs(2), body.frame()).await {}
            };
            tokio::spawn(timeout(Duration::from_secs(10), drain));
        }
    }
}
