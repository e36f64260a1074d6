//! One game's life, with no I/O. A command is judged and becomes a change. The change and its
//! effects are stored, and only then is it applied.
//!
//! Each module uses only those listed after it: `setup` and `commands`, `state`, `journal`, `identity`, `time`.

mod commands;
mod identity;
mod journal;
mod setup;
mod state;
mod time;

pub use commands::{
    Action, Admission, Command, Decision, Expected, IdempotencyKey, Refusal, Ruling,
};
pub use identity::{
    Applicant, Caller, GUEST_TOKEN_START, GameId, Hash, Holder, InvalidName, InvalidUserId,
    JoinCode, Name, Requester, Secret, TournamentId, UserId,
};
pub use journal::{
    Change, CorruptJournal, Event, GameCreated, InvalidMetadata, Metadata, Seat, Stored,
    StoredOpening, Terms, TimeControl, TournamentRound,
};
pub use setup::{Access, BotOptions, GameSettings, Queue, SettingsError, check_time};
pub use state::{
    Attendee, BotTurn, Outage, Participant, Score, SeatedUser, Session, Source, Summary, View,
};
pub use time::{Millis, now, system_time};
