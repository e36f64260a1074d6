//! `POST /winning-move`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Code, ForbiddenWord, Problem, verdict::LineBody};
use crate::{
    engine::{MoveError, Player, Point, RulesError, Win, forbidden, lines_through},
    notation::{Marks, WinWord, Word, WrittenBoard, whole},
};

/// A board, and the point of its last move.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "board": [[0, 1, 0, 0], [0, 1, 2, 0], [0, 1, 0, 2], [0, 1, 0, 0]], "row": 2, "col": 1, "k": 4
})))]
pub struct WinningMoveRequest {
    board: WrittenBoard,
    marks: Option<Marks>,
    #[serde(deserialize_with = "whole::required")]
    row: i64,
    #[serde(deserialize_with = "whole::required")]
    col: i64,
    #[schema(minimum = 1)]
    #[serde(deserialize_with = "whole::required")]
    k: u64,
    win: Option<WinWord>,
}

/// The lines through a point.
#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"winning": true, "player": 1, "lines": [{"from": [0, 1], "to": [3, 1]}], "forbidden": null})))]
pub struct WinningMove {
    winning: bool,
    /// Whose mark is at the point.
    player: u64,
    lines: Vec<LineBody>,
    /// Under `renju`, why player 1's move loses.
    #[schema(required)]
    forbidden: Option<ForbiddenWord>,
}

/// Did the mark at this point complete a line?
pub fn winning_move(request: WinningMoveRequest) -> Result<WinningMove, Problem> {
    if request.k == 0 {
        return Err(Problem::new(Code::InvalidRequest, RulesError::K).at("/k"));
    }
    let grid = request.board.into_grid(request.marks.as_ref())?;
    let point = Point::new(request.row, request.col);
    if !grid.size.contains(point) {
        return Err(MoveError::OutOfBounds(Some(grid.size)).into());
    }
    let player = grid.at(point).ok_or_else(|| {
        Problem::new(
            Code::EmptyCell,
            format!("{point} is empty; send the board with the move already on it"),
        )
    })?;
    let win = request.win.map_or(Win::AtLeast, |word| word.0);
    if win == Win::Renju && request.k != 5 {
        return Err(Problem::new(Code::InvalidRules, "`renju` is played with k = 5").at("/k"));
    }
    // The rules tell only the first player from the rest.
    let (cells, side) =
        (grid.seen_by(player), if player.get() == 1 { Player::FIRST } else { Player::SECOND });
    let lines = lines_through(&cells, point, side, request.k, win);
    let forbidden = if win.restricts(side) {
        forbidden(&cells, point).map_err(MoveError::from)?.map(Word)
    } else {
        None
    };
    Ok(WinningMove {
        winning: !lines.is_empty(),
        player: player.get(),
        lines: LineBody::list(&lines),
        forbidden,
    })
}
