//! Accepts connections, and hands each request to the router.

mod activity;
mod connection;
mod delivery;
mod exchange;
mod hang_up;
mod streams;
mod upload;

use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::{
    app::{Components, Service},
    middleware, routes,
};

/// Serves until `stopping` is cancelled, and then finishes the requests in flight.
pub async fn serve(listener: TcpListener, components: Components, stopping: CancellationToken) {
    let connections = components.capacity.connections;
    let app = Service::start(components, stopping);
    let stack = middleware::around(routes::router(app), app);
    connection::accept(listener, connections, app, stack).await;
    app.games.flush().await;
}
