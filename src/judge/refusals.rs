//! The problem that each error of the engine, the notation and the search becomes.

use super::{Code, Problem};
use crate::{
    engine::{MoveError, ReachError},
    notation::{
        BoardError, BoardOrRulesError, MoveListError, RecordError, ReplayError, WrittenRulesError,
    },
    search::SearchError,
};

fn move_code(error: MoveError) -> Code {
    match error {
        MoveError::SearchLimit => Code::SearchLimit,
        MoveError::NoPassing => Code::Unsupported,
        MoveError::GameOver => Code::GameOver,
        MoveError::NotYourTurn(_) => Code::NotYourTurn,
        MoveError::OutOfBounds(_) => Code::OutOfBounds,
        MoveError::CellOccupied(_) => Code::CellOccupied,
        MoveError::ColumnFull(_) => Code::ColumnFull,
        MoveError::FloatingStone(_) => Code::FloatingStone,
        MoveError::NoSuchPlayer(_) | MoveError::PlayerNeeded | MoveError::RowNeeded => {
            Code::InvalidRequest
        }
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Self {
        let problem = Self::new(move_code(error), error);
        match error {
            MoveError::NoSuchPlayer(_) | MoveError::PlayerNeeded => problem.at("/player"),
            MoveError::RowNeeded | MoveError::FloatingStone(_) => problem.at("/row"),
            _ => problem,
        }
    }
}

impl From<MoveListError> for Problem {
    fn from(error: MoveListError) -> Self {
        match error {
            MoveListError::TooLong(_) => Self::new(Code::MoveLimit, error).at("/moves"),
            MoveListError::Unreadable(index, _) | MoveListError::CellNumber(index) => {
                Self::new(Code::InvalidRequest, error).at("/moves").at_move(index)
            }
            MoveListError::OffBoard(index, _) | MoveListError::OnePastLastColumn(index, _) => {
                Self::new(Code::OutOfBounds, error).at("/moves").at_move(index)
            }
            MoveListError::Illegal(index, why) => {
                Self::new(move_code(why), error).at("/moves").at_move(index)
            }
        }
    }
}

impl From<WrittenRulesError> for Problem {
    fn from(error: WrittenRulesError) -> Self {
        Self::new(Code::InvalidRules, error).at("/rules")
    }
}

impl From<BoardError> for Problem {
    fn from(error: BoardError) -> Self {
        let path = String::from_iter(error.path.iter().map(|index| format!("/{index}")));
        Self::new(Code::InvalidBoard, error).at(format_args!("/board{path}"))
    }
}

impl From<BoardOrRulesError> for Problem {
    fn from(error: BoardOrRulesError) -> Self {
        match error {
            BoardOrRulesError::Board(error) => error.into(),
            BoardOrRulesError::Rules(error) => error.into(),
        }
    }
}

impl From<ReplayError> for Problem {
    fn from(error: ReplayError) -> Self {
        let problem = match error {
            ReplayError::Rules(error) => error.into(),
            ReplayError::Moves(error) => error.into(),
            ReplayError::SetUp(ref why) => Self::new(reach_code(why), &error),
            ReplayError::SetUpOffBoard(..) => Self::new(Code::OutOfBounds, error),
            ReplayError::WrongMover(_) => Self::new(Code::UnreachableBoard, error),
            ReplayError::BoardNeeded | ReplayError::OtherGame(_) => {
                Self::new(Code::Unsupported, error)
            }
            ReplayError::MaybeSeveral(ref why) => Self::from(why.clone()).reworded(&error),
            ReplayError::Record(error) => error.into(),
        };
        // A file is not JSON.
        problem.without_pointer()
    }
}

impl From<RecordError> for Problem {
    fn from(error: RecordError) -> Self {
        match error {
            RecordError::Damaged(_) | RecordError::UnknownFormat => {
                Self::new(Code::InvalidRecord, error)
            }
            RecordError::Unsupported(_) => Self::new(Code::Unsupported, error),
            RecordError::NoSuchGame(_) => Self::new(Code::InvalidRequest, error),
        }
    }
}

fn reach_code(error: &ReachError) -> Code {
    match error {
        ReachError::Unreachable(_) => Code::UnreachableBoard,
        ReachError::Misfit => Code::InvalidBoard,
        ReachError::SearchLimit => Code::SearchLimit,
    }
}

impl From<ReachError> for Problem {
    fn from(error: ReachError) -> Self {
        Self::new(reach_code(&error), error).at("/board")
    }
}

impl From<SearchError> for Problem {
    fn from(why: SearchError) -> Self {
        Self::new(Code::Unsupported, why).at("/rules")
    }
}
