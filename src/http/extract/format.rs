//! Whether a client prefers a game drawn as text.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{header, request::Parts},
};

use crate::http::{app::App, responses::Format};

impl Format {
    /// Text must be preferred to JSON: common clients accept both.
    fn accepted(accept: &str) -> Self {
        let quality = |wanted: &str| {
            accept.split(',').find_map(|range| {
                let mut parts = range.split(';').map(str::trim);
                parts.next().filter(|media_type| media_type.eq_ignore_ascii_case(wanted))?;
                let weight = parts.find_map(|part| part.strip_prefix("q=")?.parse().ok());
                Some(weight.unwrap_or(1.0_f32))
            })
        };
        let Some(text) = quality("text/plain").filter(|&text| text > 0.0) else {
            return Self::Json;
        };
        let prefers_text = match quality("application/json") {
            Some(json) => text > json,
            None => text >= quality("*/*").unwrap_or(0.0),
        };
        if prefers_text { Self::Text } else { Self::Json }
    }
}

impl FromRequestParts<App> for Format {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        let accept = parts.headers.get(header::ACCEPT).and_then(|value| value.to_str().ok());
        Ok(accept.map_or(Self::Json, Self::accepted))
    }
}
