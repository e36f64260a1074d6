//! What the requests that search have in common.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Code, Problem};
use crate::{
    engine::Point,
    notation::Word,
    search::{Level, PASS, Score, Value},
};

pub type ValueWord = Word<Value>;

/// Expected points, from 0 to 1. It is exactly 0 or 1 only when proven, and 0.5 in a proven draw.
#[derive(Serialize, ToSchema)]
#[schema(as = Score)]
pub struct ScoreNumber(pub f64);

impl From<Score> for ScoreNumber {
    fn from(score: Score) -> Self {
        Self(score.points())
    }
}

/// Where a judged move is. A pass has `pass` in place of `row` and `col`.
#[derive(Default, Serialize, ToSchema)]
pub struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    row: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    col: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pass: Option<bool>,
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        match point {
            PASS => Self { pass: Some(true), ..Self::default() },
            Point { row, col } => Self { row: Some(row), col: Some(col), pass: None },
        }
    }
}

/// A request's `time_ms`, or the default, up to the `most` that a server allows.
pub fn search_time(
    wanted: Option<u64>,
    default: u64,
    most: Option<u64>,
) -> Result<Duration, Problem> {
    let range = match (wanted.unwrap_or(default.min(most.unwrap_or(default))), most) {
        (time @ 1.., _) if most.is_none_or(|most| time <= most) => {
            return Ok(Duration::from_millis(time));
        }
        (_, Some(most)) => format!("`time_ms` runs from 1 to {most} on this server"),
        (_, None) => "`time_ms` must be 1 or more".into(),
    };
    Err(Problem::new(Code::InvalidRequest, range).at("/time_ms"))
}

/// `pointer` names the field that held the number.
pub fn level(number: Option<u64>, pointer: &'static str) -> Result<Option<Level>, Problem> {
    let refusal = || Problem::new(Code::InvalidRequest, "a level is from 1 to 5").at(pointer);
    number.map(|number| Level::new(number).ok_or_else(refusal)).transpose()
}
