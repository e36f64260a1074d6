//! `Accept` and `Accept-Encoding`

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, HeaderName, header, request::Parts},
};

use super::headers::entries;
use crate::http::{app::App, responses::Format};

/// The weight of the most exact of `names` that a header lists, and how exact that is. `names` begin with the vaguest.
fn weight(headers: &HeaderMap, header: HeaderName, names: &[&str]) -> (f32, usize) {
    let weighed = entries(headers, header).filter_map(|entry| {
        let mut parts = entry.split(';').map(str::trim);
        let listed = parts.next()?;
        let exactness = names.iter().position(|name| name.eq_ignore_ascii_case(listed))?;
        let weight =
            parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok());
        Some((weight.unwrap_or(1.0), exactness))
    });
    weighed.max_by_key(|&(_, exactness)| exactness).unwrap_or_default()
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    weight(headers, header::ACCEPT_ENCODING, &["*", "gzip"]).0 > 0.0
}

/// Text must be preferred to JSON, or named more exactly: common clients accept both.
impl FromRequestParts<App> for Format {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        let text = weight(&parts.headers, header::ACCEPT, &["*/*", "text/*", "text/plain"]);
        let json = || {
            weight(&parts.headers, header::ACCEPT, &["*/*", "application/*", "application/json"])
        };
        Ok(if text.0 > 0.0 && text > json() { Self::Text } else { Self::Json })
    }
}
