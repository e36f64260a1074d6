//! One request and its answer, as their connection sees them.

use std::{
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError, atomic::Ordering::Relaxed},
};

use axum::{
    body::{Body, HttpBody, to_bytes},
    extract::Request,
    http::{HeaderValue, header},
    response::Response,
};
use http_body_util::BodyExt;
use hyper::body::Incoming;

use super::{
    activity::{Activity, InFlightGuard, SendingGuard},
    delivery, streams,
    upload::Upload,
};
use crate::http::{app::App, error::Code, extract::Peer, limits::Hold, middleware::Stack};

/// The other end of one connection.
pub struct Client<S> {
    pub peer: IpAddr,
    pub activity: Arc<Activity>,
    /// Its own copy, which is locked only to start a request.
    pub stack: Mutex<S>,
    pub app: App,
}

impl<S: Stack> Client<S> {
    pub async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Response {
        let (connection, stream, app) = (Arc::clone(&self.activity), streams::current(), self.app);
        let _in_flight = [Some(&connection), stream.as_ref()]
            .map(|activity| Some(InFlightGuard::new(activity?, app)));
        let expects_continue = request.headers().contains_key(header::EXPECT);
        let mut request = request.map(|body| match stream {
            Some(_) => Body::new(body),
            None => Body::new(Upload::new(body, expects_continue, Arc::clone(&connection))),
        });
        request.extensions_mut().insert(Peer(self.peer));
        let answer = self.stack.lock().unwrap_or_else(PoisonError::into_inner).call(request);
        let Ok(mut response) = answer.await;

        // Close, so that a client's pool does not reuse a connection that is ending, and so that
        // clients refused for overload do not keep the connection slots that players need.
        let is_closing = connection.has_unread_body.load(Relaxed) || app.stopping.is_cancelled();
        if stream.is_none()
            && (is_closing || response.extensions().get() == Some(&Code::Overloaded))
        {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        let response = pace(response, &connection, stream.as_deref(), app).await;
        if response.body().size_hint().exact().is_some() {
            return response;
        }
        // Frames are polled only while the client reads, so each one extends the idle timeout.
        let sending = SendingGuard::new(connection);
        let is_read = move |_: &_| {
            let SendingGuard(connection) = &sending;
            stream
                .iter()
                .chain([connection])
                .for_each(|activity| activity.extend(app.settings.idle_timeout))
        };
        response.map(|body| Body::new(body.inspect_frame(is_read)))
    }
}

/// Charges the response to the memory budget until it is sent. A small one over HTTP/1 fits its connection's buffer, and is free.
async fn pace(
    mut response: Response,
    connection: &Activity,
    stream: Option<&Activity>,
    app: App,
) -> Response {
    let large = response.extensions_mut().remove::<Arc<Hold>>().and_then(Arc::into_inner);
    let length = response.body().size_hint().exact().unwrap_or(0) as usize;
    if length == 0 || (large.is_none() && stream.is_none()) {
        return response;
    }
    let eviction = &stream.unwrap_or(connection).eviction;
    let hold = match large {
        Some(hold) => hold.evicted_by(eviction.clone()),
        None => app.transit.small(length, eviction.clone()),
    };
    let (mut head, body) = response.into_parts();
    head.headers.insert(header::CONTENT_LENGTH, length.into());
    // A body of a known length is at hand, and cannot fail.
    let bytes = to_bytes(body, length).await.unwrap_or_default();
    Response::from_parts(head, delivery::paced(bytes, hold, eviction.clone()))
}
