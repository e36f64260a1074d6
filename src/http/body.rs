//! Request bodies: read up to a limit, and as JSON whatever their `Content-Type`.

use std::time::Duration;

use axum::{
    body::{Body, HttpBody},
    extract::{FromRequest, Request},
    http::header,
};
use http_body_util::BodyExt;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_path_to_error::Segment;

use super::{
    App,
    problem::{Code, Problem},
};

const SMALL_LIMIT: usize = 16 << 10;
const LARGE_LIMIT: usize = 32 << 20;
/// A body up to this size is judged faster than it could be handed to another thread.
const QUICK_LENGTH: usize = 4 << 10;

/// A JSON body that holds no board, move list or record.
pub struct Small<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Small<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &App) -> Result<Self, Problem> {
        parse(&read(request, SMALL_LIMIT).await?).map(Self)
    }
}

/// A body that may be too large to parse on an async thread.
pub struct Large(Vec<u8>);

impl FromRequest<App> for Large {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &App) -> Result<Self, Problem> {
        read(request, LARGE_LIMIT).await.map(Self)
    }
}

impl Large {
    pub fn is_quick(&self) -> bool {
        self.0.len() <= QUICK_LENGTH
    }

    pub fn parse<T: DeserializeOwned>(self) -> Result<T, Problem> {
        parse(&self.0)
    }
}

async fn read(request: Request, limit: usize) -> Result<Vec<u8>, Problem> {
    let too_large = || {
        Problem::new(
            Code::TooLarge,
            format!("this route takes a body of up to {} KiB", limit >> 10),
        )
    };
    let (head, mut body) = request.into_parts();
    if body.size_hint().lower() > limit as u64 {
        // Reading would tell a client that waits for `100 Continue` to go ahead.
        if !head.headers.contains_key(header::EXPECT) {
            discard(body);
        }
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let cut_off = |_| Problem::new(Code::MalformedJson, "the body was cut off; send it again");
        let Ok(data) = frame.map_err(cut_off)?.into_data() else { continue };
        if bytes.len() + data.len() > limit {
            discard(body);
            return Err(too_large());
        }
        bytes.extend_from_slice(&data);
    }
    Ok(bytes)
}

/// Lets a client finish sending a refused body. Many read the answer only then.
fn discard(mut body: Body) {
    let drain = async move { while let Some(Ok(_)) = body.frame().await {} };
    tokio::spawn(tokio::time::timeout(Duration::from_secs(5), drain));
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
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
    let cause = error.inner().to_string();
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
