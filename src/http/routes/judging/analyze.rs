//! `POST /analyze`

use std::time::Duration;

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::searching::{ScoreNumber, ValueWord, search_time};
use crate::{
    engine::MoveError,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{GivenPosition, LargeBody, level, move_list},
        limits::Work,
        middleware::Permission,
        responses::{PointBody, json},
        routes::route::{BOARD, BODY, MOVE, Route},
    },
    notation::{LettersWord, Marks, MoveList, Word, WrittenBoard, WrittenRules, whole},
    search::{self, Budget, Finding, Question, Searcher},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(analyze), Permission::ApiKeyOrJwt)
            .refusing(BODY)
            .refusing(BOARD)
            .refusing(MOVE)
            .refusing(&[Code::UnreachableBoard, Code::MoveLimit, Code::Unsupported]),
    ]
}

const DEFAULT_MS: u64 = 1000;

/// Give either `moves` or `board`, for two players who take turns.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"rules": "connect-four", "moves": "32164625"})))]
struct AnalyzeRequest {
    moves: Option<MoveList>,
    board: Option<WrittenBoard>,
    rules: Option<WrittenRules>,
    marks: Option<Marks>,
    letters: Option<LettersWord>,
    /// As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
    #[serde(default, deserialize_with = "whole::optional")]
    total: Option<usize>,
    /// Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
    #[serde(rename = "version")]
    _version: Option<u64>,
    /// How long to search. The default is 1,000, and the most is the server's `--max-analysis-ms`.
    #[schema(minimum = 1)]
    #[serde(default, deserialize_with = "whole::optional")]
    time_ms: Option<u64>,
    /// Also judge each legal move.
    all_moves: Option<bool>,
    /// Makes `best` the move that a bot of this level would play.
    #[schema(minimum = 1, maximum = 5)]
    #[serde(default, deserialize_with = "whole::optional")]
    level: Option<u64>,
    /// With `max_nodes`, the same request gets the same answer, unless `time_ms` ends it first.
    #[serde(default, deserialize_with = "whole::optional")]
    seed: Option<u64>,
    /// Stop after about so many positions.
    #[schema(minimum = 1)]
    #[serde(default, deserialize_with = "whole::optional")]
    max_nodes: Option<u64>,
}

#[derive(Clone, Copy)]
struct Options {
    time: Duration,
    question: Question,
    seed: Option<u64>,
    max_nodes: Option<u64>,
}

impl AnalyzeRequest {
    fn options(&self, app: App) -> Result<Options, Problem> {
        if self.max_nodes == Some(0) {
            return Err(Problem::new(Code::InvalidRequest, "`max_nodes` must be 1 or more")
                .at("/max_nodes"));
        }
        Ok(Options {
            time: search_time(self.time_ms, DEFAULT_MS, app)?,
            question: Question {
                all_moves: self.all_moves == Some(true),
                level: level(self.level, "/level")?,
            },
            seed: self.seed,
            max_nodes: self.max_nodes,
        })
    }
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"value": "win", "plies": 3, "score": 1.0, "best": [5, 4], "continuation": [[5, 4], [5, 5], [5, 1]], "nodes": 1024})))]
struct Analysis {
    /// For the player to move. All but `unknown` are proven.
    value: ValueWord,
    /// The moves to a win or a loss, when the winner hurries and the loser delays, if that is proven too.
    #[schema(required)]
    plies: Option<u32>,
    score: ScoreNumber,
    best: PointBody,
    /// The expected play, starting with `best`. In a proven win it ends the game where time allows.
    continuation: Vec<PointBody>,
    /// How many positions were searched.
    nodes: u64,
    /// With `all_moves`: each legal move, best first, from the same player's side and counting that move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    moves: Option<Vec<JudgedMove>>,
}

#[derive(Serialize, ToSchema)]
struct JudgedMove {
    row: i64,
    col: i64,
    value: ValueWord,
    #[schema(required)]
    plies: Option<u32>,
    score: ScoreNumber,
}

/// What is the best move, and who wins with best play?
#[utoipa::path(
    post, path = "/analyze", tag = "judging", request_body = AnalyzeRequest,
    responses((status = OK, description = "What the search found in its time.", body = Analysis)),
)]
async fn analyze(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    let read = move |body: LargeBody| {
        let request: AnalyzeRequest = body.parse()?;
        let options = request.options(app)?;
        let moves = request
            .moves
            .map(|moves| move_list(moves, request.letters, request.total))
            .transpose()?;
        match GivenPosition::read(request.rules, moves, request.board, request.marks)? {
            GivenPosition::Played(game) => {
                Ok(search::supports(game.rules()).map(|()| Work::Done((game, options)))?)
            }
            GivenPosition::Pictured(rules, board) => {
                search::supports(&rules)?;
                Work::reaching(rules, board, move |reached| {
                    Ok((reached?.into_game(rules)?, options))
                })
            }
        }
    };
    let (game, Options { time, question, seed, max_nodes }) =
        body.work_on(&app.workers, read).await?;
    if game.outcome().is_some() {
        return Err(Problem::new(
            Code::GameOver,
            "the game is already over, so there is no move to find; ask /winner",
        ));
    }
    let search = move |searcher: &mut Searcher, budget: Budget| {
        let mut budget = match max_nodes {
            Some(count) => budget.with_nodes(count, time, seed.is_some()),
            None => budget,
        };
        let mut analyse = |searcher: &mut Searcher| searcher.analyse(&game, question, &mut budget);
        match seed {
            Some(seed) => searcher.seeded(seed, analyse),
            None => analyse(searcher),
        }
    };
    let analysis = app.games.searchers.analyse(time, search).await?;
    Ok(json(&Analysis::from(analysis.ok_or(MoveError::SearchLimit)?)))
}

impl From<search::Analysis> for Analysis {
    fn from(search::Analysis { best, continuation, moves, nodes }: search::Analysis) -> Self {
        let judged = |Finding { point, value, plies, score }| JudgedMove {
            row: point.row,
            col: point.col,
            value: Word(value),
            plies,
            score: score.into(),
        };
        Self {
            value: Word(best.value),
            plies: best.plies,
            score: best.score.into(),
            best: best.point.into(),
            continuation: continuation.into_iter().map(PointBody::from).collect(),
            nodes,
            moves: moves.map(|moves| moves.into_iter().map(judged).collect()),
        }
    }
}
