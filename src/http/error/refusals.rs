//! The problem that each error of the layers below becomes.

use super::problem::{Code, Problem};
use crate::{
    engine::{MoveError, ReachError},
    games::GameError,
    notation::{
        BoardError, BoardOrRulesError, MoveListError, RecordError, ReplayError, WrittenRulesError,
    },
    search::SearchError,
    search_pool::QueueFull,
    session::{
        CorruptJournal, InvalidMetadata, InvalidName, InvalidUserId, Refusal, SettingsError,
    },
    sign_in::JwtError,
};

fn move_code(error: MoveError) -> Code {
    match error {
        MoveError::SearchLimit => Code::SearchLimit,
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
            ReplayError::BoardNeeded => Self::new(Code::Unsupported, error),
        };
        // A file is not JSON.
        problem.without_pointer()
    }
}

impl From<RecordError> for Problem {
    fn from(error: RecordError) -> Self {
        match error {
            RecordError::Damaged(_) => Self::new(Code::InvalidRecord, error),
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

impl From<QueueFull> for Problem {
    fn from(full: QueueFull) -> Self {
        Self::new(Code::Overloaded, full)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::Illegal(error) => return error.into(),
            Refusal::Unauthorized => Code::Unauthorized,
            Refusal::NotYourSeat => Code::NotYourSeat,
            Refusal::InvalidInvite => Code::InvalidInvite,
            Refusal::GameFull => Code::GameFull,
            Refusal::WaitingForPlayers => Code::WaitingForPlayers,
            Refusal::GameInPlay | Refusal::TooLateToAbort | Refusal::TooEarlyForRematch => {
                Code::GameInPlay
            }
            Refusal::ChoiceIsDue | Refusal::ChoiceIsNotDue => Code::WrongStep,
            Refusal::PreconditionFailed => Code::PreconditionFailed,
            Refusal::ResignationNeedsTwo | Refusal::NeedsSeats => Code::Unsupported,
            Refusal::KeyReused => Code::IdempotencyKeyReused,
            Refusal::StaleVersion => Code::StaleVersion,
            Refusal::NothingToUndo => Code::NothingToUndo,
            Refusal::MoveLimit | Refusal::TooManyOffers => Code::MoveLimit,
        };
        Self::new(code, refusal)
    }
}

impl From<GameError> for Problem {
    fn from(error: GameError) -> Self {
        match error {
            GameError::NotFound => Self::new(Code::NotFound, error),
            GameError::CacheFull
            | GameError::DiskFull
            | GameError::Contended
            | GameError::QueueFull(_) => Self::new(Code::Overloaded, error),
            GameError::TooManyWaits => Self::new(Code::RateLimited, error),
            GameError::TooManyAborts(wait) => Self::new(Code::RateLimited, error).retry_after(wait),
            GameError::Store(_) => Self::new(Code::StoreUnavailable, error),
            GameError::CorruptJournal(error) => error.into(),
            GameError::Refused { why, version } => Self::from(why).in_game(version),
        }
    }
}

impl From<CorruptJournal> for Problem {
    fn from(error: CorruptJournal) -> Self {
        tracing::error!("{error}");
        Self::internal()
    }
}

impl From<SettingsError> for Problem {
    fn from(error: SettingsError) -> Self {
        let (code, field) = match error {
            SettingsError::Bot(why) => return why.into(),
            SettingsError::NeedsSeats { field }
            | SettingsError::NoSuchPlayer { field, .. }
            | SettingsError::TimeOutOfRange { field, .. } => (Code::InvalidRequest, field),
            SettingsError::LimitNeedsTurns { field } => (Code::Unsupported, field),
            SettingsError::Swap2Needs(_) => (Code::Unsupported, "opening"),
            SettingsError::BotWithCode => (Code::InvalidRequest, "code"),
            SettingsError::OneUserForEachSeat(_) => (Code::InvalidRequest, "users"),
            SettingsError::BotsSeat => (Code::InvalidRequest, "play_as"),
            SettingsError::ClockNeedsTwo => (Code::Unsupported, "clock"),
        };
        Self::new(code, error).at(format_args!("/{field}"))
    }
}

impl From<InvalidName> for Problem {
    fn from(error: InvalidName) -> Self {
        Self::new(Code::InvalidRequest, error).at("/name")
    }
}

impl From<InvalidMetadata> for Problem {
    fn from(error: InvalidMetadata) -> Self {
        Self::new(Code::InvalidRequest, error).at("/metadata")
    }
}

impl From<JwtError> for Problem {
    fn from(error: JwtError) -> Self {
        match error {
            JwtError::Refused(_) => Self::new(Code::Unauthorized, error),
            JwtError::KeysUnavailable => Self::new(Code::KeysUnavailable, error),
        }
    }
}

impl From<InvalidUserId> for Problem {
    fn from(error: InvalidUserId) -> Self {
        Self::new(Code::InvalidRequest, error)
    }
}
