//! Accepts connections, and hands each request to the router.

mod activity;
mod connection;

use prometheus_client::registry::Registry;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::{Settings, app::Service, middleware, routes};
use crate::games::Games;

/// Serves until `stopping` is cancelled, and then finishes the requests in flight.
pub async fn serve(
    listener: TcpListener,
    settings: Settings,
    games: Games,
    metrics: Registry,
    stopping: CancellationToken,
) {
    let app = Service::start(settings, games, metrics, stopping);
    let router = middleware::around(routes::router(app), app).with_state(app);
    connection::accept(listener, app, router).await;
    app.games.flush().await;
}
