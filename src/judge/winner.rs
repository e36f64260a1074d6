//! `POST /winner`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Problem, VerdictBody, Work, move_list, position::GivenPosition};
use crate::{
    engine::Verdict,
    notation::{LettersWord, Marks, MoveList, WrittenBoard, WrittenRules, whole},
};

/// Give either `moves`, up to 1,000,000 of them, or `board`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"moves": [[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]]})))]
pub struct WinnerRequest {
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

/// A verdict, with its result in a word.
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
pub fn winner(request: WinnerRequest) -> Result<Judgement, Problem> {
    request.work()?.finish()
}

impl WinnerRequest {
    pub(crate) fn work(self) -> Result<Work<Judgement>, Problem> {
        let moves =
            self.moves.map(|moves| move_list(moves, self.letters, self.total)).transpose()?;
        match GivenPosition::read(self.rules, moves, self.board, self.marks)? {
            GivenPosition::Played(game) => Ok(Work::Done(game.verdict().into())),
            GivenPosition::Pictured(rules, board) => {
                Work::reaching(rules, board, |reached| Ok(reached?.verdict.into()))
            }
        }
    }
}
