//! The accept loop. It speaks HTTP/1.1 and HTTP/2, and closes connections that stall.

use std::{
    net::IpAddr,
    pin::pin,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::{
    FutureExt, StreamExt,
    future::{Either, select},
    stream::FuturesUnordered,
};
use hyper::service::service_fn;
use hyper_util::{rt::TokioIo, server::conn::auto::Builder};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{Notify, Semaphore},
    time::{sleep, timeout},
};

use super::{
    activity::Activity,
    exchange::Client,
    hang_up::{self, PendingAnswer},
    streams::StreamExecutor,
};
use crate::http::{app::App, middleware::Stack};

/// Container hosts commonly kill a process ten seconds after asking it to stop.
const SHUTDOWN_DEADLINE: Duration = Duration::from_secs(8);
const MAX_HEAD_BYTES: usize = 64 << 10;
/// While the server pauses, many of a proxy's clients may give up. Past this many, HTTP/2 closes the
/// connection, with everyone else's streams.
const MAX_EARLY_RESETS: usize = 1024;
/// At the limit on connections, one that has been idle for this long is closed to make room.
const CROWDED_IDLE: Duration = Duration::from_secs(1);

static CROWDED: Notify = Notify::const_new();

pub async fn accept(listener: TcpListener, most: u32, app: App, stack: impl Stack) {
    let places = Arc::new(Semaphore::new(most as usize));
    let accepting = async {
        loop {
            let Ok(Ok(place)) =
                timeout(CROWDED_IDLE / 4, Arc::clone(&places).acquire_owned()).await
            else {
                CROWDED.notify_waiters();
                continue;
            };
            match listener.accept().await {
                Ok((stream, peer)) => {
                    let stack = stack.clone();
                    tokio::spawn(async move {
                        serve(stream, peer.ip(), app, stack).await;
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
    if timeout(SHUTDOWN_DEADLINE, places.acquire_many(most).then(|_| hang_up::all_finished()))
        .await
        .is_err()
    {
        tracing::warn!("some requests did not finish in time");
    }
}

async fn serve(stream: TcpStream, peer: IpAddr, app: App, stack: impl Stack) {
    _ = stream.set_nodelay(true);
    // A phone that locks leaves its socket open, and only an unacknowledged write shows that.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(Duration::from_secs(20)));
    let activity = Arc::new(Activity::new(app.settings.request_timeout));
    let client =
        Arc::new(Client { peer, activity: Arc::clone(&activity), stack: Mutex::new(stack), app });
    let service = service_fn(|request| {
        PendingAnswer::to(request, |request| Arc::clone(&client).answer(request))
    });
    let mut builder = Builder::new(StreamExecutor { patience: app.settings.idle_timeout });
    builder.http1().max_buf_size(MAX_HEAD_BYTES);
    builder
        .http2()
        .max_header_list_size(MAX_HEAD_BYTES as u32)
        .max_pending_accept_reset_streams(MAX_EARLY_RESETS);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    let crowded_out = async {
        CROWDED.notified().await;
        while !activity.is_idle_for(CROWDED_IDLE) {
            CROWDED.notified().await;
        }
    };
    let grace = async {
        tokio::select! {
            () = crowded_out => Duration::from_secs(1),
            () = app.stopping.cancelled() => SHUTDOWN_DEADLINE,
            () = activity.stalled() => Duration::from_secs(1),
            () = activity.eviction.cancelled() => Duration::ZERO,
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
