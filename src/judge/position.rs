//! A position as a request gives it: by its moves or by its board.

use super::{Code, Problem};
use crate::{
    engine::{Board, Game, Rules},
    notation::{LettersWord, Marks, MoveList, WrittenBoard, WrittenRules},
};

pub enum GivenPosition {
    Played(Game),
    Pictured(Rules, Board),
}

impl GivenPosition {
    pub fn read(
        rules: Option<WrittenRules>,
        moves: Option<MoveList>,
        board: Option<WrittenBoard>,
        marks: Option<Marks>,
    ) -> Result<Self, Problem> {
        let rules = rules.unwrap_or_default();
        match (moves, board) {
            (Some(moves), None) => Ok(Self::Played(moves.play(rules.resolve()?, MoveList::MAX)?)),
            (None, Some(board)) => {
                let (rules, board) = board.resolve(rules, marks.as_ref())?;
                Ok(Self::Pictured(rules, board))
            }
            _ => Err(Problem::new(Code::InvalidRequest, "give exactly one of `moves` and `board`")),
        }
    }
}

/// A request's `moves`, as the fields beside it say to read them. `total` is there when the body is
/// an answer of `GET /games/{id}/moves`, of which one page must not pass for the whole game.
pub fn move_list(
    moves: MoveList,
    letters: Option<LettersWord>,
    total: Option<usize>,
) -> Result<MoveList, Problem> {
    if let (MoveList::Entries(page), Some(total)) = (&moves, total)
        && page.len() != total
    {
        let remedy = format!(
            "`moves` has {} of the game's {total} moves; fetch them all with `limit` and `from`, or leave `total` out to judge only these",
            page.len()
        );
        return Err(Problem::new(Code::InvalidRequest, remedy).at("/total"));
    }
    Ok(moves.with_letters(letters.map(|word| word.0).unwrap_or_default()))
}
