//! Reads a body as JSON, whatever its `Content-Type`, and says what is wrong with one that fails.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor, value::MapAccessDeserializer},
};
use serde_path_to_error::Segment;

use super::{Code, Problem, wording};

/// serde quotes a faulty string whole, at up to six times its size. The longest that a field needs,
/// the moves of a full 10,000×26 board, is under half of this.
const MAX_STRING: usize = 4 << 20;

/// A struct read only from an object. serde would also take an array, as the fields in order.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Object<PhantomData<T>> {
    type Value = Object<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object, with named fields in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Object<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(Object)
    }
}

/// Reads a request from JSON, as the service reads a body.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        return Err(Problem::new(
            Code::MalformedJson,
            "the body is not valid text; save it as UTF-8",
        ));
    }
    if text.len() > MAX_STRING && has_long_string(&text) {
        let remedy = "the body has a string of over 4 MiB, which no field needs; check what it holds, and its closing quote";
        return Err(Problem::new(Code::InvalidRequest, remedy));
    }
    let text = if text.trim_ascii().is_empty() { "{}" } else { &text };
    if let Ok(Object(value)) = serde_json::from_str(text) {
        return Ok(value);
    }

    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        return Err(Problem::new(
            Code::MalformedJson,
            format!("the body is not valid JSON: {}", wording::syntax(&error)),
        ));
    }
    // Tracking the path is slow, so only a body that has failed is read that way.
    let tracked = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text));
    tracked.map(|Object(value)| value).map_err(|error| field_problem(&error))
}

fn has_long_string(json: &str) -> bool {
    // The length so far of the string that this piece is in, if it is in one.
    let mut string = None;
    json.split('"').any(|piece| {
        let length = string.map(|length| length + piece.len() + 1);
        let is_escaped = piece.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        string = if length.is_some() { length.filter(|_| is_escaped) } else { Some(0) };
        length > Some(MAX_STRING + 1)
    })
}

fn field_problem(error: &serde_path_to_error::Error<serde_json::Error>) -> Problem {
    let cause = wording::without_position(error.inner());
    let path: Vec<_> = error.path().iter().collect();
    let Some(Segment::Map { key: field }) = path.first() else {
        return Problem::new(Code::InvalidRequest, wording::value("the body", &cause));
    };
    let code = match field.as_str() {
        _ if path.len() == 1 && cause.starts_with("unknown field") => Code::InvalidRequest,
        "rules" => Code::InvalidRules,
        "board" | "marks" => Code::InvalidBoard,
        _ => Code::InvalidRequest,
    };
    let pointer: String = path
        .iter()
        .map(|segment| match segment {
            Segment::Seq { index } => format!("/{index}"),
            other => format!("/{}", other.to_string().replace('~', "~0").replace('/', "~1")),
        })
        .collect();
    let problem =
        Problem::new(code, wording::value(&format!("`{}`", error.path()), &cause)).at(pointer);
    match path.get(1) {
        Some(Segment::Seq { index }) if field == "moves" => problem.at_move(*index),
        _ => problem,
    }
}
