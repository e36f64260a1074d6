//! Headers whose value is a list.

use axum::http::{HeaderMap, HeaderName};

/// The entries between commas, trimmed, from every line of the header.
pub fn entries(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter();
    lines.flat_map(|line| line.to_str().unwrap_or_default().split(',')).map(str::trim)
}
