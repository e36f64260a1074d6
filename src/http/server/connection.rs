//! The accept loop. It speaks HTTP/1.1 and HTTP/2, and closes connections that stall.

use std::{convert::Infallible, net::IpAddr, pin::pin, sync::Arc, time::Duration};

use axum::{
    Router,
    body::{Body, HttpBody},
    extract::Request,
};
use futures_util::{
    StreamExt,
    future::{Either, select},
    stream::FuturesUnordered,
};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper_util::{
    rt::{TokioExecutor, TokioIo},
    server::conn::auto::Builder,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::{sleep, timeout},
};
use tower::ServiceExt;

use super::activity::{Activity, InFlightGuard};
use crate::http::{app::App, extract::Peer, middleware::Delivered};

/// Container hosts commonly kill a process ten seconds after asking it to stop.
const SHUTDOWN_DEADLINE: Duration = Duration::from_secs(8);
const MAX_HEAD_BYTES: usize = 64 << 10;

pub async fn accept(listener: TcpListener, app: App, router: Router) {
    let most = app.settings.max_connections.get();
    let places = Arc::new(Semaphore::new(most as usize));
    let accepting = async {
        while let Ok(place) = Arc::clone(&places).acquire_owned().await {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    let router = router.clone();
                    tokio::spawn(async move {
                        serve(stream, peer.ip(), app, router).await;
                        drop(place);
                    });
                }
                Err(error) => {
                    tracing::warn!("cannot accept a connection: {error}");
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
    };
    app.stopping.run_until_cancelled(accepting).await;
    drop(listener);
    if timeout(SHUTDOWN_DEADLINE, places.acquire_many(most)).await.is_err() {
        tracing::warn!("some requests did not finish in time");
    }
}

async fn serve(stream: TcpStream, peer: IpAddr, app: App, router: Router) {
    _ = stream.set_nodelay(true);
    let activity = Arc::new(Activity::new(app.settings.request_timeout));
    let service = hyper::service::service_fn(|request: Request<Incoming>| {
        let mut request = request.map(Body::new);
        request.extensions_mut().insert(Peer(peer));
        let answer = router.clone().oneshot(request);
        let in_flight = InFlightGuard::new(&activity, app);
        Box::pin(async move {
            let Ok(mut response) = answer.await;
            if let Some(Delivered(taken)) = response.extensions_mut().remove() {
                // Over HTTP/2, other requests would keep the connection and this answer alive.
                let activity = Arc::clone(&in_flight.0);
                tokio::spawn(async move {
                    if timeout(app.settings.idle_timeout, taken.cancelled()).await.is_err() {
                        activity.abandoned.notify_one();
                    }
                });
            }
            if response.body().size_hint().exact().is_none() {
                // A stream is asked for more only while its client reads.
                let activity = Arc::clone(&in_flight.0);
                let is_read = move |_: &_| activity.extend(app.settings.idle_timeout);
                response = response.map(|body| Body::new(body.inspect_frame(is_read)));
            }
            drop(in_flight);
            Ok::<_, Infallible>(response)
        })
    });
    let mut builder = Builder::new(TokioExecutor::new());
    builder.http1().max_buf_size(MAX_HEAD_BYTES);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    let grace = async {
        tokio::select! {
            () = app.stopping.cancelled() => SHUTDOWN_DEADLINE,
            () = activity.stalled() => Duration::from_secs(1),
            () = activity.abandoned.notified() => Duration::ZERO,
        }
    };
    // `FuturesUnordered` polls these timers only when they wake, and not on every request.
    let mut grace = FuturesUnordered::from_iter([grace]);
    let Either::Right((Some(grace), _)) = select(&mut connection, grace.next()).await else {
        return;
    };
    connection.as_mut().graceful_shutdown();
    _ = timeout(grace, connection).await;
}
