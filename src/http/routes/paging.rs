//! What the routes that answer in pages have in common.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

use crate::{
    http::error::{Code, Problem},
    session::Hash,
};

const DEFAULT_PAGE: usize = 20;
const MAX_PAGE: usize = 100;

/// A place in a list, as some numbers.
pub type Cursor<const N: usize> = [[u8; 8]; N];

pub fn page_size(limit: Option<usize>) -> Result<usize, Problem> {
    let remedy = "`limit` runs from 1 to 100; use `cursor` for the next page";
    Some(limit.unwrap_or(DEFAULT_PAGE))
        .filter(|limit| (1..=MAX_PAGE).contains(limit))
        .ok_or_else(|| Problem::new(Code::InvalidRequest, remedy))
}

/// Adds a checksum, by which a damaged cursor or another list's is noticed. It guards no secret.
pub fn write_cursor<const N: usize>(place: Cursor<N>, list: &str) -> String {
    let checksum = Hash::of([place.as_flattened(), list.as_bytes()].concat());
    BASE64_URL_SAFE_NO_PAD.encode([place.as_flattened(), &checksum.as_bytes()[..5]].concat())
}

/// None for the first page.
pub fn read_cursor<const N: usize>(
    cursor: Option<&str>,
    list: &str,
) -> Result<Option<Cursor<N>>, Problem> {
    let read = |cursor| {
        let place = BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?.as_chunks().0.try_into().ok()?;
        (write_cursor(place, list) == cursor).then_some(place)
    };
    let remedy =
        "this `cursor` is not from this list; send the last page's as it came, or leave it out";
    let cursor = cursor.filter(|cursor| !cursor.is_empty());
    cursor
        .map(|cursor| read(cursor).ok_or_else(|| Problem::new(Code::InvalidRequest, remedy)))
        .transpose()
}
