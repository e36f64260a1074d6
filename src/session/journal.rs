//! What is stored of a game, as JSON with named fields.
//!
//! This is a storage format: kinds of event and optional fields may be added, but nothing may be
//! renamed or given a new meaning. Unknown fields are refused, so an old replica never misreads.

use std::fmt::Display;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Millis, Proposal, Seat, Seats, TimeControl, receipt::Receipt};
use crate::{
    engine::{Game, Rules},
    notation::{PlayerNumber, ResolvedRules, Stone, WrittenRules, WrittenRulesError},
    search::Level,
};

/// How a game began.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub at: Millis,
    pub rules: StoredRules,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<Stone>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<Seats>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<Bot>,
}

/// The computer, as one of the players.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Bot {
    pub player: PlayerNumber,
    #[schema(value_type = u32, minimum = 1, maximum = 5)]
    pub level: Level,
}

/// Rules are stored as they are answered, with every field filled in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "ResolvedRules", try_from = "WrittenRules")]
pub struct StoredRules(pub Rules);

impl From<StoredRules> for ResolvedRules {
    fn from(rules: StoredRules) -> Self {
        Self::from(&rules.0)
    }
}

impl TryFrom<WrittenRules> for StoredRules {
    type Error = WrittenRulesError;

    fn try_from(rules: WrittenRules) -> Result<Self, Self::Error> {
        rules.resolve().map(Self)
    }
}

/// What one request did. It is stored whole or not at all.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub at: Millis,
    pub events: Vec<Event>,
    /// The seat that asked for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<PlayerNumber>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub receipt: Option<Receipt>,
}

/// One step, which raises the game's version by one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Event {
    Move(Stone),
    Undo {},
    Join(Seat),
    Offer { of: Proposal, player: PlayerNumber },
    Decline { of: Proposal },
    Resignation { player: PlayerNumber },
    Timeout { player: PlayerNumber },
    Agreement {},
}

/// A journal that cannot be read, or that is no legal history.
#[derive(Debug, thiserror::Error)]
#[error("a game's journal cannot be read: {0}")]
pub struct Damaged(String);

impl Damaged {
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// A part of the journal, to and from its stored text.
pub trait Stored: Serialize + DeserializeOwned {
    fn to_text(&self) -> Result<String, Damaged> {
        serde_json::to_string(self).map_err(Damaged::new)
    }

    fn from_text(text: &str) -> Result<Self, Damaged> {
        serde_json::from_str(text).map_err(Damaged::new)
    }
}

impl Stored for Origin {}
impl Stored for Change {}

impl Origin {
    /// A game that starts from the moves of `opening`.
    pub fn new(opening: &Game, at: Millis) -> Self {
        Self {
            at,
            rules: StoredRules(*opening.rules()),
            opening: opening.moves().iter().map(Stone::from).collect(),
            seats: None,
            clock: None,
            bot: None,
        }
    }
}

impl Change {
    pub fn moves(&self) -> impl Iterator<Item = Stone> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Move(stone) = event { Some(*stone) } else { None })
    }
}
