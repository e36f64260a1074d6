//! The series behind `/metrics`.

use std::time::Duration;

use dashmap::DashMap;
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
struct Endpoint {
    method: &'static str,
    route: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Status {
    status: u16,
}

/// What one kind of answer on a route counts towards.
struct Handles {
    method: &'static str,
    status: u16,
    requests: Counter,
    latency: Histogram,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<(Endpoint, Status), Counter>,
    latency: Family<Endpoint, Histogram, fn() -> Histogram>,
    live_games: Gauge,
    /// By route. Asking the families would copy the labels, and hash them twice, for each request.
    handles: DashMap<String, Vec<Handles>, foldhash::fast::RandomState>,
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
        Self { registry, requests, latency, live_games, handles: DashMap::default() }
    }

    pub fn count_request(&self, method: &'static str, route: &str, status: u16, elapsed: Duration) {
        let count = |handles: &Handles| {
            handles.latency.observe(elapsed.as_secs_f64());
            handles.requests.inc();
        };
        if let Some(known) = self.handles.get(route)
            && let Some(handles) =
                known.iter().find(|it| (it.method, it.status) == (method, status))
        {
            return count(handles);
        }
        let endpoint = Endpoint { method, route: route.into() };
        let latency = self.latency.get_or_create_owned(&endpoint);
        let requests = self.requests.get_or_create_owned(&(endpoint, Status { status }));
        let handles = Handles { method, status, requests, latency };
        count(&handles);
        self.handles.entry(route.into()).or_default().push(handles);
    }

    pub fn page(&self, live_games: usize) -> Result<String, std::fmt::Error> {
        self.live_games.set(live_games as i64);
        let mut page = String::new();
        text::encode(&mut page, &self.registry)?;
        Ok(page)
    }
}
