//! Reads a body as JSON, whatever its `Content-Type`, and says what is wrong with one that fails.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_path_to_error::Segment;

use super::problem::{Code, Problem, shortened};

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        return Err(Problem::new(
            Code::MalformedJson,
            "the body is not valid text; save it as UTF-8",
        ));
    }
    let text = if text.trim_ascii().is_empty() { "{}" } else { &text };
    // serde would read an array as the fields in order.
    let is_object = text.trim_ascii_start().starts_with('{');
    if is_object && let Ok(value) = serde_json::from_str(text) {
        return Ok(value);
    }

    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        return Err(Problem::new(
            Code::MalformedJson,
            format!("the body is not valid JSON: {error}"),
        ));
    }
    // Tracking the path is slow, so only a body that has failed is read that way.
    match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)) {
        Err(error) if is_object => Err(field_problem(&error)),
        _ => Err(Problem::new(Code::InvalidRequest, "the body must be a JSON object, in braces")),
    }
}

fn field_problem(error: &serde_path_to_error::Error<serde_json::Error>) -> Problem {
    // serde names Rust's types where it expects a number.
    let cause = shortened(error.inner().to_string());
    let cause = cause.replace("expected i64", "expected an integer within ±(2^53 − 1)");
    let cause = ["expected u64", "expected usize"]
        .iter()
        .fold(cause, |cause, rust| cause.replace(rust, "expected an integer that is not negative"));

    let path: Vec<_> = error.path().iter().collect();
    let Some(Segment::Map { key: field }) = path.first() else {
        return Problem::new(Code::InvalidRequest, cause);
    };
    let code = match field.as_str() {
        _ if path.len() == 1 && cause.starts_with("unknown field") => Code::InvalidRequest,
        "rules" => Code::InvalidRules,
        "board" => Code::InvalidBoard,
        _ => Code::InvalidRequest,
    };
    let pointer: String = path
        .iter()
        .map(|segment| match segment {
            Segment::Seq { index } => format!("/{index}"),
            other => format!("/{}", other.to_string().replace('~', "~0").replace('/', "~1")),
        })
        .collect();
    let problem = Problem::new(code, format!("{}: {cause}", error.path())).at(pointer);
    match path.get(1) {
        Some(Segment::Seq { index }) if field == "moves" => problem.at_move(*index),
        _ => problem,
    }
}
