//! The series behind `/metrics`.

use std::time::Duration;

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

/// A path may hold a game's id, which is a secret, so metrics go by the route's template.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct Endpoint {
    pub method: &'static str,
    pub route: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Status {
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<(Endpoint, Status), Counter>,
    latency: Family<Endpoint, Histogram, fn() -> Histogram>,
    live_games: Gauge,
}

impl Metrics {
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
        Self { registry, requests, latency, live_games }
    }

    pub fn count_request(&self, endpoint: Endpoint, status: u16, elapsed: Duration) {
        self.latency.get_or_create(&endpoint).observe(elapsed.as_secs_f64());
        self.requests.get_or_create(&(endpoint, Status { status })).inc();
    }

    pub fn page(&self, live_games: usize) -> Result<String, std::fmt::Error> {
        self.live_games.set(live_games as i64);
        let mut page = String::new();
        text::encode(&mut page, &self.registry)?;
        Ok(page)
    }
}
