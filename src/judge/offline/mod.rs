//! What the packages in `bindings` are made of. It may change in any release.
//!
//! Requests and answers are JSON text. A `clock` gives the time since any fixed moment, and stops a
//! search early by giving `Duration::MAX`.

mod game;

use std::{ops::ControlFlow, time::Duration};

pub use game::LocalGame;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{Analysis, AnalyzeRequest, Code, MAX_BODY_BYTES, Problem};
use crate::search::{OnProgress, Searcher};

/// A searcher with tables as large as the server's, which it takes when it first needs them.
pub fn searcher(seed: u64) -> Searcher {
    Searcher::new(seed, Searcher::FULL_TABLE_BYTES)
}

/// The answer of the route with this name, such as `winning-move`. Only an analysis has progress.
pub fn answer(
    route: &str,
    request: &[u8],
    searcher: &mut Searcher,
    clock: impl Fn() -> Duration + Send + 'static,
    on_progress: Option<impl FnMut(String) -> ControlFlow<()> + Send + 'static>,
) -> Result<String, Problem> {
    let on_progress = on_progress.map(|mut tell| {
        Box::new(move |so_far| tell(to_json(&Analysis::from(so_far)))) as OnProgress
    });
    Ok(match route {
        "validate" => to_json(&super::validate(parse(request)?)?),
        "winner" => to_json(&super::winner(parse(request)?)?),
        "winning-move" => to_json(&super::winning_move(parse(request)?)?),
        "analyze" => {
            to_json(&parse::<AnalyzeRequest>(request)?.answer(searcher, clock, on_progress)?)
        }
        "review" => to_json(&super::review(parse(request)?, searcher, clock)?),
        _ => return Err(Problem::new(Code::NotFound, "there is no such route")),
    })
}

/// The answer of `/import`. `query` is an object of the query's fields.
pub fn import(file: &[u8], query: &[u8]) -> Result<String, Problem> {
    let mut query: Map<String, Value> = parse(query)?;
    if let Some(rules) =
        query.get_mut("rules").filter(|rules| !rules.is_string() && !rules.is_null())
    {
        *rules = rules.to_string().into();
    }
    let options = parse(to_json(&query).as_bytes()).map_err(Problem::without_pointer)?;
    check_size(file.len())?;
    Ok(to_json(&super::import(file, options)?))
}

/// An answer or a problem, as the service writes it.
pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers have only strings as keys")
}

/// The problem for a value that the caller's language cannot write as JSON.
pub fn not_json(cause: &str) -> Problem {
    Problem::new(
        Code::InvalidRequest,
        format_args!("the request cannot be written as JSON: {cause}"),
    )
}

/// The problem for a record that is neither bytes nor text.
pub fn not_a_file() -> Problem {
    Problem::new(Code::InvalidRequest, "a record is given as bytes or text; read the file first")
}

/// The problem for a request or a file of more bytes than the service takes.
pub fn too_large() -> Problem {
    let mib = MAX_BODY_BYTES >> 20;
    let remedy = format!("this route takes a body of up to {mib} MiB; send a smaller one");
    Problem::new(Code::TooLarge, remedy)
}

/// Refuses with [`too_large`].
pub fn check_size(bytes: usize) -> Result<(), Problem> {
    if bytes > MAX_BODY_BYTES { Err(too_large()) } else { Ok(()) }
}

pub(crate) fn parse<T: DeserializeOwned>(request: &[u8]) -> Result<T, Problem> {
    check_size(request.len()).and_then(|()| super::parse(request))
}
