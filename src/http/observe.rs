//! Request ids, log lines and metrics.

use std::time::Duration;

use axum::response::Response;
use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Registry, Unit},
};

use super::{problem::Code, templates::Route};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    method: &'static str,
    route: &'static str,
    status: u16,
}

pub struct Observer {
    registry: Registry,
    requests: Family<Outcome, Counter>,
    latency: Family<Route, Histogram, fn() -> Histogram>,
    live_games: Gauge,
    /// The series of accepted moves, which are too many to look up each time.
    moves: (Counter, Histogram),
}

impl Observer {
    pub fn new(mut registry: Registry) -> Self {
        let (requests, live_games) = (Family::<_, Counter>::default(), Gauge::default());
        let latency = Family::<_, Histogram, fn() -> Histogram>::new_with_constructor(
            (|| Histogram::new(exponential_buckets(0.000_025, 4.0, 11))) as _,
        );
        registry.register("requests", "Requests answered", requests.clone());
        registry.register_with_unit(
            "request",
            "The time to answer",
            Unit::Seconds,
            latency.clone(),
        );
        registry.register("live_games", "Games in memory", live_games.clone());
        let accepted =
            Outcome { method: Route::MOVE.method, route: Route::MOVE.route, status: 200 };
        let moves =
            (requests.get_or_create_owned(&accepted), latency.get_or_create_owned(&Route::MOVE));
        Self { registry, requests, latency, live_games, moves }
    }

    pub fn record(&self, asked: Route, elapsed: Duration, response: &mut Response) {
        let Route { method, route } = asked;
        let status = response.status().as_u16();
        let is_routine = asked == Route::MOVE && status == 200;
        if is_routine {
            self.moves.0.inc();
            self.moves.1.observe(elapsed.as_secs_f64());
        } else {
            self.requests.get_or_create(&Outcome { method, route, status }).inc();
            self.latency.get_or_create(&asked).observe(elapsed.as_secs_f64());
        }

        // A line would cost as much as the move itself, and an id is of no use without its line.
        if is_routine && !tracing::enabled!(tracing::Level::DEBUG) {
            return;
        }
        let (request_id, micros) =
            (format!("{:016x}", rand::random::<u64>()), elapsed.as_micros() as u64);
        if is_routine || (status == 200 && matches!(route, "/health" | "/ready")) {
            tracing::debug!(request_id, method, route, status, micros);
        } else {
            let code = response.extensions().get::<Code>().map(|code| code.name());
            tracing::info!(request_id, method, route, status, code, micros);
        }
        if let Ok(id) = request_id.try_into() {
            response.headers_mut().insert("x-request-id", id);
        }
    }

    pub fn metrics(&self, live_games: usize) -> Result<String, std::fmt::Error> {
        self.live_games.set(live_games as i64);
        let mut page = String::new();
        text::encode(&mut page, &self.registry)?;
        Ok(page)
    }
}
