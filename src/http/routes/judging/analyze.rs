//! `POST /analyze`

use std::time::Duration;

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    engine::MoveError,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{GivenPosition, LargeBody, move_list},
        limits::Work,
        middleware::Permission,
        responses::{PointBody, json},
        routes::route::{BOARD, BODY, MOVE, Route},
    },
    notation::{LettersWord, Marks, MoveList, Word, WrittenBoard, WrittenRules, whole},
    search::{self, Finding, Value},
    search_pool::Job,
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(analyze), Permission::ApiKey)
            .refusing(BODY)
            .refusing(BOARD)
            .refusing(MOVE)
            .refusing(&[Code::UnreachableBoard, Code::MoveLimit, Code::Unsupported]),
    ]
}

const DEFAULT_MS: u64 = 1000;

type ValueWord = Word<Value>;

/// Give either `moves` or `board`, for two players who alternate.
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
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"value": "win", "plies": 13, "best": [4, 2], "nodes": 1024})))]
struct Analysis {
    /// For the player to move. All but `unknown` are proven.
    value: ValueWord,
    /// The moves to a win or a loss, when the winner hurries and the loser delays, if that is proven too.
    #[schema(required)]
    plies: Option<u32>,
    best: PointBody,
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
}

/// What is the best move, and who wins with best play?
#[utoipa::path(
    post, path = "/analyze", tag = "judging", request_body = AnalyzeRequest,
    responses((status = OK, description = "What the search found in its time.", body = Analysis)),
)]
async fn analyze(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    let read = |body: LargeBody| {
        let request: AnalyzeRequest = body.parse()?;
        let options = (
            time(request.time_ms, app.settings.max_analysis_ms.get())?,
            request.all_moves == Some(true),
        );
        let moves = move_list(request.moves, request.letters, request.total)?;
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
    let (game, (time, all_moves)) = body.work_on(&app.workers, read).await?;
    if game.outcome().is_some() {
        return Err(Problem::new(
            Code::GameOver,
            "the game is already over, so there is no move to find; ask /winner",
        ));
    }
    let analysis = app
        .searchers
        .run(Job::Analysis, time, move |searcher, budget| {
            searcher.analyse(&game, budget, all_moves)
        })
        .await?;
    let search::Analysis { best, moves, nodes } = analysis.ok_or(MoveError::SearchLimit)?;
    let judged = |Finding { point, value, plies }| JudgedMove {
        row: point.row,
        col: point.col,
        value: Word(value),
        plies,
    };
    let moves = moves.map(|moves| moves.into_iter().map(judged).collect());
    Ok(json(&Analysis {
        value: Word(best.value),
        plies: best.plies,
        best: best.point.into(),
        nodes,
        moves,
    }))
}

fn time(wanted: Option<u64>, most: u32) -> Result<Duration, Problem> {
    let time = wanted.unwrap_or(DEFAULT_MS.min(most.into()));
    if !(1..=most.into()).contains(&time) {
        return Err(Problem::new(
            Code::InvalidRequest,
            format!("`time_ms` runs from 1 to {most} on this server"),
        )
        .at("/time_ms"));
    }
    Ok(Duration::from_millis(time))
}
