//! The problem that each error of the server's own layers becomes.

use std::time::Duration;

use super::{Code, Problem};
use crate::{
    engine::OpeningError,
    games::GameError,
    search_pool::QueueFull,
    session::{
        CorruptJournal, InvalidMetadata, InvalidName, InvalidUserId, Refusal, SettingsError,
    },
    sign_in::JwtError,
    tournament::TournamentRefusal,
};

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
            Refusal::InvalidInvite | Refusal::NotYourChallenge => Code::InvalidInvite,
            Refusal::InviteNeeded => Code::InvalidRequest,
            Refusal::CannotClaim => Code::CannotClaim,
            Refusal::GameFull => Code::GameFull,
            Refusal::WaitingForPlayers => Code::WaitingForPlayers,
            Refusal::GameInPlay | Refusal::TooLateToAbort | Refusal::TooEarlyForRematch => {
                Code::GameInPlay
            }
            Refusal::Opening(error) => return error.into(),
            Refusal::OfficialGame => Code::OfficialGame,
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

impl From<OpeningError> for Problem {
    fn from(error: OpeningError) -> Self {
        use OpeningError::*;
        match error {
            NotDue(_) | Done => Self::new(Code::WrongStep, error),
            OutsideZone(_) | NotOffered => Self::new(Code::OutsideZone, error),
            Count(_) => Self::new(Code::InvalidRequest, error).at("/count"),
            OfferCount(_) | NotFree(_) | Repeated(_) | Symmetrical(..) => {
                Self::new(Code::InvalidOffer, error).at("/points")
            }
        }
    }
}

impl From<GameError> for Problem {
    fn from(error: GameError) -> Self {
        match error {
            GameError::NotFound | GameError::NoSuchTournament => Self::new(Code::NotFound, error),
            GameError::CacheFull
            | GameError::DiskFull
            | GameError::NoRoomForTournament
            | GameError::Contended
            | GameError::QueueFull(_) => Self::new(Code::Overloaded, error),
            GameError::TooManyWaits
            | GameError::TooManyChallenges
            | GameError::TooManyTournaments => Self::new(Code::RateLimited, error),
            GameError::TooTalkative => {
                Self::new(Code::RateLimited, error).retry_after(Duration::from_secs(2))
            }
            GameError::TooManyBlocks | GameError::OwnGuest => {
                Self::new(Code::InvalidRequest, error)
            }
            GameError::Banned => Self::new(Code::Banned, error),
            GameError::GuestsUnrated => Self::new(Code::GuestsUnrated, error),
            GameError::Tournament(refusal) => refusal.into(),
            GameError::LinkedGuest => Self::new(Code::Unauthorized, error),
            GameError::AlreadyLinked => Self::new(Code::AlreadyLinked, error),
            GameError::TooManyAborts(wait) => Self::new(Code::RateLimited, error).retry_after(wait),
            GameError::Store(_) => Self::new(Code::StoreUnavailable, error),
            GameError::CorruptJournal(error) => error.into(),
            GameError::Refused { why, version } => Self::from(why).in_game(version),
        }
    }
}

impl From<TournamentRefusal> for Problem {
    fn from(refusal: TournamentRefusal) -> Self {
        let code = match refusal {
            TournamentRefusal::Full(_) => Code::TournamentFull,
            TournamentRefusal::Started | TournamentRefusal::Over => Code::TournamentClosed,
            TournamentRefusal::NotOrganiser => Code::NotOrganiser,
        };
        Self::new(code, refusal)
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
            SettingsError::OpeningNeeds(_) => (Code::Unsupported, "opening"),
            SettingsError::BotWithCode => (Code::InvalidRequest, "code"),
            SettingsError::OneUserForEachSeat(_) => (Code::InvalidRequest, "users"),
            SettingsError::LongWaitInFastGame | SettingsError::WaitOutOfRange => {
                (Code::InvalidRequest, "wait_ms")
            }
            SettingsError::UnfitChallenge => (Code::InvalidRequest, "challenge"),
            SettingsError::UnfitOfficialGame => (Code::InvalidRequest, "official"),
            SettingsError::UnfitRatedGame => (Code::InvalidRequest, "rated"),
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
