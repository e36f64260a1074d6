//! `POST /winner`

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    engine::Verdict,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{GivenPosition, LargeBody, move_list},
        limits::Work,
        middleware::Permission,
        responses::{VerdictBody, json},
        routes::route::{BOARD, BODY, MOVE, Route},
    },
    notation::{LettersWord, Marks, MoveList, WrittenBoard, WrittenRules, whole},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(winner), Permission::ApiKeyOrJwt)
            .refusing(BODY)
            .refusing(BOARD)
            .refusing(MOVE)
            .refusing(&[Code::UnreachableBoard, Code::MoveLimit]),
    ]
}

/// Give either `moves`, up to 1,000,000 of them, or `board`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"moves": [[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]]})))]
struct WinnerRequest {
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
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({
    "result": "A", "status": "won", "game_over": true, "winner": 1, "end": "line",
    "lines": [{"from": [0, 0], "to": [2, 2]}], "next": null, "draw_inevitable": false
})))]
pub struct Judgement {
    /// `A` for player 1, `B` for player 2 and so on, or `Draw` or `Pending`.
    result: String,
    #[serde(flatten)]
    verdict: VerdictBody,
}

impl From<Verdict> for Judgement {
    fn from(verdict: Verdict) -> Self {
        let verdict = VerdictBody::from(&verdict);
        Self { result: verdict.result(), verdict }
    }
}

/// Who won this list of moves, or this board?
#[utoipa::path(
    post, path = "/winner", tag = "judging", request_body = WinnerRequest,
    responses((status = OK, description = "The verdict.", body = Judgement)),
)]
async fn winner(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    let read = |body: LargeBody| {
        let request: WinnerRequest = body.parse()?;
        let moves = request
            .moves
            .map(|moves| move_list(moves, request.letters, request.total))
            .transpose()?;
        match GivenPosition::read(request.rules, moves, request.board, request.marks)? {
            GivenPosition::Played(game) => Ok(Work::Done(game.verdict())),
            GivenPosition::Pictured(rules, board) => {
                Work::reaching(rules, board, |reached| Ok(reached?.verdict))
            }
        }
    };
    Ok(json(&Judgement::from(body.work_on(&app.workers, read).await?)))
}
