//! What the routes that search have in common.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    http::{
        app::App,
        error::{Code, Problem},
    },
    notation::Word,
    search::{Score, Value},
};

pub type ValueWord = Word<Value>;

/// Expected points, from 0 to 1. It is exactly 0 or 1 only when proven, and 0.5 in a proven draw.
#[derive(Serialize, ToSchema)]
#[schema(as = Score)]
pub struct ScoreNumber(f64);

impl From<Score> for ScoreNumber {
    fn from(score: Score) -> Self {
        Self(score.points())
    }
}

/// A request's `time_ms`, or the default as far as this server allows.
pub fn search_time(wanted: Option<u64>, default: u64, app: App) -> Result<Duration, Problem> {
    let most = u64::from(app.settings.max_analysis_ms.get());
    let time = wanted.unwrap_or(default.min(most));
    if !(1..=most).contains(&time) {
        let range = format!("`time_ms` runs from 1 to {most} on this server");
        return Err(Problem::new(Code::InvalidRequest, range).at("/time_ms"));
    }
    Ok(Duration::from_millis(time))
}
