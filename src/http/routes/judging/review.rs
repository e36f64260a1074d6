//! `POST /review`

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::searching::{ScoreNumber, ValueWord, search_time};
use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::{LargeBody, move_list},
        limits::Work,
        middleware::Permission,
        responses::{PointBody, json},
        routes::route::{BODY, MOVE, Route},
    },
    notation::{LettersWord, MoveList, PlayerNumber, Word, WrittenRules, whole},
    search::{self, Searcher},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(review), Permission::ApiKeyOrJwt)
            .refusing(BODY)
            .refusing(MOVE)
            .refusing(&[Code::MoveLimit, Code::Unsupported]),
    ]
}

const DEFAULT_MS: u64 = 3000;
const MAX_MOVES: usize = 1000;

/// A game of up to 1,000 moves, finished or not, of two players who take turns.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"rules": "connect-four", "moves": "4455667"})))]
struct ReviewRequest {
    moves: MoveList,
    rules: Option<WrittenRules>,
    letters: Option<LettersWord>,
    /// As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
    #[serde(default, deserialize_with = "whole::optional")]
    total: Option<usize>,
    /// Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
    #[serde(rename = "version")]
    _version: Option<u64>,
    /// How long to search, for all moves together. The default is 3,000, and the most is the server's `--max-analysis-ms`.
    #[schema(minimum = 1)]
    #[serde(default, deserialize_with = "whole::optional")]
    time_ms: Option<u64>,
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({
    "moves": [{"row": 5, "col": 3, "player": 1, "value": "win", "score": 1.0, "best": [5, 3], "best_value": "win", "best_score": 1.0}],
    "turning_point": null,
})))]
struct Review {
    moves: Vec<ReviewedMove>,
    /// The index of the loser's first move in the closing run of their moves that are all proven losses.
    #[schema(required)]
    turning_point: Option<usize>,
}

/// Values and scores are from the side of the player who made the move.
#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    row: i64,
    col: i64,
    player: PlayerNumber,
    value: ValueWord,
    score: ScoreNumber,
    /// The best move that was found in its place. It may be the same.
    best: PointBody,
    best_value: ValueWord,
    best_score: ScoreNumber,
}

impl From<search::ReviewedMove> for ReviewedMove {
    fn from(search::ReviewedMove { stone, played, best }: search::ReviewedMove) -> Self {
        Self {
            row: stone.point.row,
            col: stone.point.col,
            player: PlayerNumber(stone.player),
            value: Word(played.value),
            score: played.score.into(),
            best: best.point.into(),
            best_value: Word(best.value),
            best_score: best.score.into(),
        }
    }
}

/// How good was each move, and where was the game lost?
#[utoipa::path(
    post, path = "/review", tag = "judging", request_body = ReviewRequest,
    responses((status = OK, description = "What the search found in its time.", body = Review)),
)]
async fn review(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    let read = move |body: LargeBody| {
        let request: ReviewRequest = body.parse()?;
        let time = search_time(request.time_ms, DEFAULT_MS, app)?;
        let rules = request.rules.unwrap_or_default().resolve()?;
        search::supports(&rules)?;
        let moves = move_list(request.moves, request.letters, request.total)?;
        Ok(Work::Done((moves.play(rules, MAX_MOVES)?, time)))
    };
    let (game, time) = body.work_on(&app.workers, read).await?;
    let search = move |searcher: &mut Searcher, mut budget| searcher.review(game, &mut budget);
    let search::Review { moves, turning_point } = app.games.searchers.analyse(time, search).await?;
    Ok(json(&Review { moves: moves.into_iter().map(ReviewedMove::from).collect(), turning_point }))
}
