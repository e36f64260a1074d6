//! What is stored of a game, as JSON with named fields.
//!
//! This is a storage format: kinds of event and optional fields may be added, but nothing may be
//! renamed or given a new meaning. Unknown fields are refused, so an old replica never misreads.
//! The types are the journal's own, so that a change to the API cannot change what is stored.

mod metadata;
mod seats;
mod terms;
mod values;

pub use metadata::{InvalidMetadata, Metadata};
pub use seats::{Occupant, Seat, Seats};
pub use terms::{Terms, TimeControl, TournamentRound};
pub use values::{Bot, StoredChoice, StoredOpening, StoredPly, StoredRules, StoredStone, number};

use std::fmt::Display;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    engine::{Choice, Move, Player, Ply, Point, Preset},
    session::{
        identity::{Applicant, GameId, Hash, UserId},
        time::Millis,
    },
};

/// How a game began.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameCreated {
    pub at: Millis,
    pub rules: StoredRules,
    /// The set-up, and then the bot's stones if it is the first to move.
    #[serde(rename = "opening", default, skip_serializing_if = "Vec::is_empty")]
    pub initial_moves: Vec<StoredPly>,
    /// The count of fifth moves that a bot declared after those stones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub declared: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<Seats>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<Bot>,
    /// Whether the last of `initial_moves` is part of the set-up, though it has the bot's colour.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    setup_ends_with_bot: bool,
    /// How many of `initial_moves` are the set-up, where that does not follow from the last one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    setup_length: Option<usize>,
    #[serde(default, skip_serializing_if = "Terms::is_empty")]
    pub terms: Terms,
}

impl GameCreated {
    /// An open game with no clock.
    pub fn new(at: Millis, rules: StoredRules, setup: Vec<StoredPly>, bot: Option<Bot>) -> Self {
        let (seats, clock, terms) = Default::default();
        let created = Self {
            at,
            rules,
            initial_moves: setup,
            declared: None,
            seats,
            clock,
            bot,
            setup_ends_with_bot: false,
            setup_length: None,
            terms,
        };
        Self { setup_ends_with_bot: created.ends_with_bot(), ..created }
    }

    /// The moves that the game's creator gave.
    pub fn setup(&self) -> &[StoredPly] {
        let by_bot = usize::from(self.ends_with_bot() && !self.setup_ends_with_bot);
        let length = self.setup_length.unwrap_or(self.initial_moves.len() - by_bot);
        self.initial_moves.get(..length).unwrap_or_default()
    }

    /// The same game at another time, with these two in its seats.
    pub fn between(&self, people: [Applicant; 2], at: Millis) -> Self {
        let seats = [Player::FIRST, Player::SECOND].map(Seat::starting_as);
        let taken = seats.into_iter().zip(people).map(|(seat, person)| Occupant::new(seat, person));
        Self { at, seats: Some(Seats::new(None, taken.collect())), ..self.clone() }
    }

    /// The preset in which it is rated, if it is.
    pub fn rated_in(&self) -> Option<Preset> {
        Preset::of(self.rules.try_into().ok()?).filter(|_| self.terms.is_rated)
    }

    /// Takes out all that says who had a seat.
    pub fn erase(&mut self, seat: Seat) {
        self.seats.iter_mut().for_each(|seats| seats.hand_over(seat, None, None));
    }

    pub fn add_bots_move(&mut self, ply: Ply) {
        let length = self.setup().len();
        self.initial_moves.push(ply.into());
        if self.setup().len() != length {
            self.setup_length = Some(length);
        }
    }

    fn ends_with_bot(&self) -> bool {
        let last = self.initial_moves.last().zip(self.bot);
        last.is_some_and(|(&ply, bot)| Ply::from(ply).player() == bot.player)
    }
}

/// What one request or deadline did. It is stored whole or not at all.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub at: Millis,
    pub events: Vec<Event>,
    /// The seat that asked for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Seat>,
    /// In a game with a clock, how much of the time up to `at` was the bot's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot_ms: Option<Millis>,
    #[serde(rename = "receipt", default, skip_serializing_if = "Option::is_none")]
    pub idempotency: Option<IdempotencyRecord>,
}

/// One step, which raises the game's version by one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Event {
    Move(StoredStone),
    /// An undo that takes back the whole increment.
    Undo {},
    /// An undo that leaves the player one increment, or all that they have if that is less.
    GentleUndo {},
    Choice(#[serde(with = "StoredChoice")] Choice),
    /// How many fifth moves will be offered.
    Declaration {
        count: u8,
    },
    /// The fifth moves that Black offers, as row and column.
    Fifths {
        points: Vec<[i64; 2]>,
    },
    Pass {
        #[serde(with = "number")]
        player: Player,
    },
    Join(Occupant),
    Offer {
        of: Proposal,
        #[serde(rename = "player")]
        seat: Seat,
    },
    Decline {
        of: Proposal,
    },
    Resignation {
        #[serde(rename = "player")]
        seat: Seat,
    },
    Timeout {
        #[serde(rename = "player")]
        seat: Seat,
    },
    /// Time ran out when nobody could win any more.
    TimeoutDraw {
        seat: Seat,
    },
    Agreement {},
    /// It has no seat when nobody is the cause, as when no opponent came.
    Abort {
        seat: Option<Seat>,
    },
    /// The operator has ended the game. It has no winner in a draw.
    Adjudication {
        winner: Option<Seat>,
    },
    /// The next game is created in the same commit.
    Rematch {
        game: GameId,
    },
    /// No server was up for this long before the change, so that time is given back.
    Outage {
        ms: Millis,
    },
    /// Others act for the seat from now on: a linked guest's user, or after an erasure nobody.
    Handover {
        seat: Seat,
        user: Option<UserId>,
        token: Option<Hash>,
    },
    /// A waiting quick match is aborted, and its users are seated in this game in the same commit.
    Moved {
        game: GameId,
    },
}

impl Event {
    pub fn fifths(points: &[Point]) -> Self {
        Self::Fifths { points: points.iter().map(|point| [point.row, point.col]).collect() }
    }

    /// The stone or pass that it adds to the game.
    pub fn ply(&self) -> Option<Ply> {
        match *self {
            Self::Move(stone) => Some(Ply::Stone(stone.into())),
            Self::Pass { player } => Some(Ply::Pass(player)),
            _ => None,
        }
    }

    /// Whether it is what a player does when it is their turn.
    pub fn takes_a_turn(&self) -> bool {
        self.ply().is_some()
            || matches!(self, Self::Choice(_) | Self::Declaration { .. } | Self::Fifths { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    Draw,
    Undo,
    Rematch,
}

/// An accepted idempotency key, and the request that it came with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IdempotencyRecord {
    pub key: Hash,
    pub request: Hash,
}

/// A journal that cannot be read, or that is no legal history.
#[derive(Debug, thiserror::Error)]
#[error("a game's journal cannot be read: {0}")]
pub struct CorruptJournal(String);

impl CorruptJournal {
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// A part of the journal, to and from its stored text.
pub trait Stored: Serialize + DeserializeOwned {
    fn to_text(&self) -> Result<String, CorruptJournal> {
        serde_json::to_string(self).map_err(CorruptJournal::new)
    }

    fn from_text(text: &str) -> Result<Self, CorruptJournal> {
        serde_json::from_str(text).map_err(CorruptJournal::new)
    }
}

impl Stored for GameCreated {}
impl Stored for Change {}

impl Change {
    /// A change that no seat asked for, such as a timeout.
    pub fn unasked(at: Millis, events: impl Into<Vec<Event>>) -> Self {
        Self { at, events: events.into(), by: None, bot_ms: None, idempotency: None }
    }

    /// Takes out all that says who had a seat, and says whether there was anything.
    pub fn erase(&mut self, erased: Seat) -> bool {
        let mut has_changed = false;
        for event in &mut self.events {
            match event {
                Event::Join(occupant) if occupant.seat == erased => occupant.hand_over(None, None),
                Event::Handover { seat, user, token } if *seat == erased => {
                    (*user, *token) = (None, None)
                }
                _ => continue,
            }
            has_changed = true;
        }
        has_changed
    }

    /// The id of the rematch that it starts.
    pub fn rematch(&self) -> Option<GameId> {
        if let [Event::Rematch { game }] = self.events[..] { Some(game) } else { None }
    }

    /// How much of the time up to `at` no person's clock is charged for.
    pub fn uncharged_ms(&self) -> Millis {
        if let [Event::Outage { ms }] = self.events[..] { ms } else { self.bot_ms.unwrap_or(0) }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.events.iter().filter_map(|event| event.ply()?.stone())
    }
}
