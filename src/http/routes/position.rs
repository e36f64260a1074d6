//! A position as a request gives it: by its moves or by its board.

use crate::{
    engine::{Board, Game, Rules},
    http::problem::{Code, Problem},
    notation::{MoveList, WrittenBoard, WrittenRules},
};

pub enum Position {
    Played(Game),
    Pictured(Rules, Board),
}

impl Position {
    pub fn read(
        rules: Option<WrittenRules>,
        moves: Option<MoveList>,
        board: Option<WrittenBoard>,
    ) -> Result<Self, Problem> {
        match (moves, board) {
            (Some(moves), None) => {
                Ok(Self::Played(moves.play(rules.unwrap_or_default().resolve()?, MoveList::MAX)?))
            }
            (None, Some(board)) => {
                read_board(rules, board).map(|(rules, board)| Self::Pictured(rules, board))
            }
            _ => Err(Problem::new(Code::InvalidRequest, "give exactly one of `moves` and `board`")),
        }
    }
}

pub fn read_board(
    rules: Option<WrittenRules>,
    board: WrittenBoard,
) -> Result<(Rules, Board), Problem> {
    let rules = rules.unwrap_or_default().resolve_for(&board)?;
    Ok((rules, board.into_board(&rules)?))
}
