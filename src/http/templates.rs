//! Names a request's route by its template, before the router sees it.

use axum::{extract::Request, http::Method};
use prometheus_client::encoding::EncodeLabelSet;

use super::routes::MOVE_PATH;

/// A path may hold a game's id, which is a secret, so logs and metrics go by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct Route {
    pub method: &'static str,
    pub route: &'static str,
}

impl Route {
    pub const MOVE: Self = Self { method: "POST", route: MOVE_PATH };
}

pub struct Templates(Vec<Template>);

struct Template {
    path: &'static str,
    /// The parts before and after its parameter, if it has one.
    around: Option<(&'static str, &'static str)>,
}

impl Templates {
    pub fn new<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut templates = Vec::from_iter(paths.map(|path| Template::new(path.to_owned().leak())));
        // Most requests are moves.
        templates.sort_by_key(|template| template.path != MOVE_PATH);
        Self(templates)
    }

    pub fn route_of(&self, request: &Request) -> Route {
        let template = self.0.iter().find(|template| template.matches(request.uri().path()));
        let method = match *request.method() {
            Method::GET => "GET",
            Method::POST => "POST",
            Method::DELETE => "DELETE",
            Method::OPTIONS => "OPTIONS",
            Method::HEAD => "HEAD",
            _ => "other",
        };
        Route { method, route: template.map_or("unmatched", |template| template.path) }
    }
}

impl Template {
    fn new(path: &'static str) -> Self {
        let around =
            path.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?.1)));
        Self { path, around }
    }

    fn matches(&self, path: &str) -> bool {
        let Some((before, after)) = self.around else { return path == self.path };
        let parameter = path.strip_suffix(after).and_then(|rest| rest.strip_prefix(before));
        parameter.is_some_and(|parameter| !parameter.is_empty() && !parameter.contains('/'))
    }
}
