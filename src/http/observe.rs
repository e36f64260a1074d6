//! Request ids, log lines and metrics.

use std::time::Instant;

use axum::{
    extract::Request,
    http::{HeaderValue, Method},
    response::Response,
};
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

use super::problem::Code;

/// A path may hold a game's id, which is a secret, so a request goes by its route's template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Route {
    method: &'static str,
    route: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    method: &'static str,
    route: &'static str,
    status: u16,
}

pub struct Observer {
    templates: Vec<Template>,
    registry: Registry,
    requests: Family<Outcome, Counter>,
    latency: Family<Route, Histogram, fn() -> Histogram>,
    live_games: Gauge,
}

/// A route's path, and its parts before and after its parameter if it has one.
struct Template(&'static str, Option<(&'static str, &'static str)>);

/// A request that is being answered.
pub struct Started {
    route: Route,
    at: Instant,
}

impl Observer {
    pub fn new<'a>(mut registry: Registry, templates: impl Iterator<Item = &'a str>) -> Self {
        let (requests, live_games) = (Family::default(), Gauge::default());
        let latency = Family::new_with_constructor(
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
        let templates = templates.map(|path| Template::new(path.to_owned().leak())).collect();
        Self { templates, registry, requests, latency, live_games }
    }

    pub fn start(&self, request: &Request) -> Started {
        let template =
            self.templates.iter().find(|template| template.matches(request.uri().path()));
        let method = match *request.method() {
            Method::GET => "GET",
            Method::POST => "POST",
            Method::DELETE => "DELETE",
            Method::OPTIONS => "OPTIONS",
            Method::HEAD => "HEAD",
            _ => "other",
        };
        Started {
            route: Route { method, route: template.map_or("unmatched", |template| template.0) },
            at: Instant::now(),
        }
    }

    pub fn finish(&self, started: &Started, response: &mut Response) {
        let (Route { method, route }, elapsed) = (started.route, started.at.elapsed());
        let status = response.status().as_u16();
        self.requests.get_or_create(&Outcome { method, route, status }).inc();
        self.latency.get_or_create(&started.route).observe(elapsed.as_secs_f64());

        let request_id = format!("{:016x}", rand::random::<u64>());
        let code = response.extensions().get::<Code>().map(|code| code.name());
        tracing::info!(
            request_id,
            method,
            route,
            status,
            code,
            micros = elapsed.as_micros() as u64
        );
        if let Ok(id) = HeaderValue::try_from(request_id) {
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

impl Template {
    fn new(path: &'static str) -> Self {
        Self(
            path,
            path.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?.1))),
        )
    }

    fn matches(&self, path: &str) -> bool {
        let Some((before, after)) = self.1 else { return path == self.0 };
        let parameter = path.strip_suffix(after).and_then(|rest| rest.strip_prefix(before));
        parameter.is_some_and(|parameter| !parameter.is_empty() && !parameter.contains('/'))
    }
}
