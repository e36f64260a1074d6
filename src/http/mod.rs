//! The HTTP service.

mod answers;
mod body;
mod budget;
mod connection;
mod cors;
mod dispatch;
mod extract;
mod gate;
mod json;
mod observe;
mod problem;
mod refusals;
mod routes;
mod settings;
mod spec;
mod templates;
mod wording;
mod workers;

use axum::http::{HeaderValue, header};
use prometheus_client::registry::Registry;
pub use settings::Settings;
use tokio::{net::TcpListener, sync::Semaphore};
use tokio_util::sync::CancellationToken;
use tower_http::set_header::SetResponseHeaderLayer;

use self::{
    budget::Budget,
    gate::Gate,
    observe::Observer,
    problem::{Code, Problem},
    templates::Templates,
    workers::Workers,
};
use crate::games::Games;

/// What every handler shares.
struct Service {
    settings: Settings,
    games: Games,
    /// For large bodies on their way in or out.
    transit: Budget,
    workers: Workers,
    /// Places for event streams and long polls.
    streams: Semaphore,
    gate: Gate,
    templates: Templates,
    observer: Observer,
    stopping: CancellationToken,
}

/// The service lives as long as the process, so requests share it without counting references.
type App = &'static Service;

/// Serves until `stopping` is cancelled, and then finishes the requests in flight.
pub async fn serve(
    listener: TcpListener,
    settings: Settings,
    games: Games,
    metrics: Registry,
    stopping: CancellationToken,
) {
    let (api, mut spec) = routes::api().split_for_parts();
    spec::link_games(&mut spec);
    let memory = settings.request_memory as usize * (1 << 20);
    let app: App = Box::leak(Box::new(Service {
        games,
        transit: Budget::new(memory / 8 * 3),
        workers: Workers::new(memory / 8 * 5),
        streams: Semaphore::new(settings.max_streams as usize),
        gate: Gate::new(&settings),
        observer: Observer::new(metrics),
        templates: Templates::new(spec.paths.paths.keys().map(String::as_str).chain(routes::PAGES)),
        settings,
        stopping,
    }));
    tokio::spawn(app.games.keep_up());
    tokio::spawn(app.gate.forget_idle_clients_forever());

    let router = api
        .merge(routes::docs(&spec))
        .merge(routes::page())
        .fallback(async || Problem::new(Code::NotFound, "no route has this path; /docs lists them"))
        .method_not_allowed_fallback(async || {
            Problem::new(Code::MethodNotAllowed, "use one of the methods in the Allow header")
        })
        .layer(SetResponseHeaderLayer::overriding(
            header::X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ))
        .with_state(app);
    connection::accept(listener, app, Box::leak(Box::new(router))).await;
    app.games.flush().await;
}
