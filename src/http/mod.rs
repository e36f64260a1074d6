//! The HTTP service.

mod answers;
mod body;
mod budget;
mod connection;
mod cors;
mod extract;
mod gate;
mod json;
mod observe;
mod problem;
mod refusals;
mod routes;
mod settings;
mod spec;
mod workers;

use std::convert::Infallible;

use axum::{extract::Request, response::IntoResponse};
use prometheus_client::registry::Registry;
pub use settings::Settings;
use tokio::{net::TcpListener, sync::Semaphore};
use tokio_util::sync::CancellationToken;
use tower::{ServiceBuilder, ServiceExt};
use tower_http::catch_panic::CatchPanicLayer;

use self::{
    budget::Budget,
    gate::Gate,
    observe::Observer,
    problem::{Code, Problem},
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
        observer: Observer::new(
            metrics,
            spec.paths.paths.keys().map(String::as_str).chain(routes::PAGES),
        ),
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
        .with_state(app);
    let routed = move |request: Request| {
        let admitted = app.gate.admit(&request).map(|()| router.clone().oneshot(request));
        async move {
            let Ok(response) = match admitted {
                Ok(routed) => routed.await,
                Err(problem) => Ok(problem.into_response()),
            };
            Ok::<_, Infallible>(body::charge(response, &app.transit).await)
        }
    };
    let service = ServiceBuilder::new()
        .layer(cors::layer(&app.settings.cors_origin))
        .map_response(IntoResponse::into_response)
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
        .service_fn(routed);
    connection::accept(listener, app, service).await;
    app.games.flush().await;
}
