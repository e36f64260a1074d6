//! What the routes that wait for news have in common.

use std::{future::ready, time::Duration};

use axum::response::{
    IntoResponse, Response, Sse,
    sse::{Event, KeepAlive},
};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use serde_json::json;

use crate::{
    http::{app::App, responses::Time},
    session::now,
};

/// How long a browser waits before it reconnects.
const RETRY: Duration = Duration::from_secs(1);
const KEEP_ALIVE: Duration = Duration::from_secs(15);
pub const LONG_POLL: Duration = Duration::from_secs(25);
const PING: Duration = Duration::from_secs(10);

pub type Message = Result<Event, axum::Error>;

pub fn named(name: &str, data: impl Serialize) -> Message {
    with_json(Event::default().event(name), data)
}

/// `Event::json_data` would search each of serde's many small writes for line ends.
pub fn with_json(event: Event, data: impl Serialize) -> Message {
    Ok(event.data(serde_json::to_string(&data).map_err(axum::Error::new)?))
}

/// They carry the time, since browsers drop an event that has no data.
pub fn pings() -> impl Stream<Item = Message> {
    stream::repeat(())
        .then(|()| tokio::time::sleep(PING))
        .map(|()| named("ping", json!({"time": Time(now())})))
}

/// Sends `main` with `others` mixed in, until `main` ends or the server stops. `held` is dropped then.
pub fn follow(
    app: App,
    main: impl Stream<Item = Message> + Send + 'static,
    others: impl Stream<Item = Message> + Send + 'static,
    held: impl Send + 'static,
) -> Response {
    let mixed = stream::select(main.map(Some).chain(stream::once(ready(None))), others.map(Some));
    let messages = mixed.scan((), |(), message| ready(message));
    answer(app, messages.take_until(app.stopping.cancelled()), held)
}

/// Sends these to their end, like any request in flight when the server stops. `held` is dropped then.
pub fn answer(
    app: App,
    messages: impl Stream<Item = Message> + Send + 'static,
    held: impl Send + 'static,
) -> Response {
    let messages = messages.scan(held, |_, message| ready(Some(message)));
    let messages = stream::once(ready(Ok(Event::default().retry(RETRY)))).chain(messages);
    // An idle connection is closed, and a keep-alive shows that this one is read.
    let keep_alive = KeepAlive::new().interval(KEEP_ALIVE.min(app.settings.idle_timeout / 3));
    let headers = [("cache-control", "no-store"), ("x-accel-buffering", "no")];
    (headers, Sse::new(messages).keep_alive(keep_alive)).into_response()
}
