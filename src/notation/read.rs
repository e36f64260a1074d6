//! The public readers. Each function gives a game that is ready to be judged or played on.

use std::error::Error;

use super::{Letters, MoveList, Record, WrittenBoard};
use crate::engine::{Game, Rules, reach};

/// Why a text or a file is not a position. Its message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(Box<dyn Error + Send + Sync>);

fn failed(error: impl Error + Send + Sync + 'static) -> ReadError {
    ReadError(Box::new(error))
}

/// Plays a string of moves: column digits from 1 under gravity (`4453`), otherwise points (`h8 i9`).
pub fn read_moves(rules: Rules, moves: &str) -> Result<Game, ReadError> {
    MoveList::Text(moves.into(), Letters::All).play(rules, MoveList::MAX).map_err(failed)
}

/// Finds a game that reaches a board of `X`, `O` and `.`, given flat or in rows that end at a line end or `/`.
pub fn read_board(rules: Rules, board: &str) -> Result<Game, ReadError> {
    let board = WrittenBoard::text(board).into_board(&rules).map_err(failed)?;
    reach(&rules, &board).map_err(failed)?.into_game(rules).map_err(failed)
}

/// Plays the first game of a psq, SGF or PlayOK file, under the rules that it names or else Gomoku's.
pub fn read_record(file: &[u8]) -> Result<Game, ReadError> {
    Ok(Record::read(file, None, None).map_err(failed)?.replay(None).map_err(failed)?.game)
}
