//! Request ids, log lines and metrics.

use std::time::Instant;

use axum::{
    extract::Request,
    http::{HeaderName, HeaderValue, Method},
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

const MOVE: Route = Route { method: "POST", route: "/games/{id}/move" };

pub struct Observer {
    templates: Vec<Template>,
    registry: Registry,
    requests: Family<Outcome, Counter>,
    latency: Family<Route, Histogram, fn() -> Histogram>,
    live_games: Gauge,
    /// The series of accepted moves, which are too many to look up each time.
    moves: (Counter, Histogram),
}

/// A route's path, and its parts before and after its parameter if it has one.
struct Template(&'static str, Option<(&'static str, &'static str)>);

/// A request that is being answered.
pub struct Started {
    route: Route,
    at: Instant,
}

impl Started {
    pub fn is_move(&self) -> bool {
        self.route == MOVE
    }
}

impl Observer {
    pub fn new<'a>(mut registry: Registry, templates: impl Iterator<Item = &'a str>) -> Self {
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
        let mut templates =
            Vec::from_iter(templates.map(|path| Template::new(path.to_owned().leak())));
        templates.sort_by_key(|template| template.0 != MOVE.route);
        let accepted = Outcome { method: MOVE.method, route: MOVE.route, status: 200 };
        let moves = (requests.get_or_create_owned(&accepted), latency.get_or_create_owned(&MOVE));
        Self { templates, registry, requests, latency, live_games, moves }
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
        let is_routine = started.is_move() && status == 200;
        if is_routine {
            self.moves.0.inc();
            self.moves.1.observe(elapsed.as_secs_f64());
        } else {
            self.requests.get_or_create(&Outcome { method, route, status }).inc();
            self.latency.get_or_create(&started.route).observe(elapsed.as_secs_f64());
        }

        let id = rand::random::<u64>();
        let digits: [u8; 16] =
            std::array::from_fn(|place| b"0123456789abcdef"[(id >> (4 * place)) as usize % 16]);
        let Ok(id) = HeaderValue::from_bytes(&digits) else { return };
        let (request_id, micros) =
            (str::from_utf8(&digits).unwrap_or_default(), elapsed.as_micros() as u64);
        // A line would cost as much as the move itself, and a probe's would be noise.
        if is_routine || (status == 200 && matches!(route, "/health" | "/ready")) {
            tracing::debug!(request_id, method, route, status, micros);
        } else {
            let code = response.extensions().get::<Code>().map(|code| code.name());
            tracing::info!(request_id, method, route, status, code, micros);
        }
        response.headers_mut().insert(const { HeaderName::from_static("x-request-id") }, id);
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
