//! The parts of a request that say what kind of game is wanted.

use rand::seq::IteratorRandom;
use serde::{Deserialize, de::IgnoredAny};
use utoipa::ToSchema;

use crate::{
    engine::Player,
    judge::{Problem, level},
    notation::{PlayerNumber, Word, whole},
    session::{Applicant, BotOptions, GameSettings, Holder, Name, TimeControl, UserId},
};

/// For two players who take turns. It starts with the first move, or in an official game once both are seated.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewClock {
    #[schema(minimum = 1, maximum = 31_536_000_000_i64)]
    #[serde(deserialize_with = "whole::required")]
    initial_ms: i64,
    /// What a finished turn earns. The default is 0.
    #[schema(minimum = 0, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    increment_ms: Option<i64>,
    /// So much of each turn is free, which covers a phone's lag. The default is 0.
    #[schema(minimum = 0, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    delay_ms: Option<i64>,
    /// These two are ignored, so that a game's `clock` can be sent as it is.
    #[serde(rename = "remaining_ms")]
    #[schema(ignore)]
    _remaining_ms: Option<IgnoredAny>,
    #[serde(rename = "running")]
    #[schema(ignore)]
    _running: Option<IgnoredAny>,
}

/// The computer, for two players who take turns. It answers each move within the same request.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewBot {
    /// The default is the player that `play_as` leaves, or else 2.
    player: Option<PlayerNumber>,
    /// The default is 3.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 5)]
    #[serde(default, deserialize_with = "whole::optional")]
    level: Option<u64>,
}

impl From<NewClock> for TimeControl {
    fn from(clock: NewClock) -> Self {
        Self {
            initial_ms: clock.initial_ms,
            increment_ms: clock.increment_ms.unwrap_or(0),
            delay_ms: clock.delay_ms.unwrap_or(0),
        }
    }
}

impl TryFrom<NewBot> for BotOptions {
    type Error = Problem;

    fn try_from(bot: NewBot) -> Result<Self, Problem> {
        let level = level(bot.level, "/bot/level")?.unwrap_or_default();
        Ok(Self { player: bot.player.map(|number| number.0), level })
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PairedUser {
    /// A JWT's `sub`, or a guest's id.
    user: String,
    #[schema(max_length = 40)]
    name: Option<String>,
}

impl PairedUser {
    /// `index` is its place in `users`.
    pub fn read(self, index: usize) -> Result<Applicant, Problem> {
        let at = |field| format!("/users/{index}/{field}");
        let user = UserId::new(&self.user).map_err(|error| Problem::from(error).at(at("user")))?;
        let name =
            Name::new(self.name.as_deref()).map_err(|error| Problem::from(error).at(at("name")))?;
        Ok(Applicant::new(Holder::User(user), name))
    }
}

/// A player's number, or `"random"`.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(untagged, expecting = "it must be a player from 1 to 16, or \"random\"")]
pub enum PlayAs {
    Player(PlayerNumber),
    Random(RandomWord),
}

type RandomWord = Word<RandomSeat>;

#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum RandomSeat {
    Random,
}

impl PlayAs {
    pub fn pick(self, settings: &GameSettings) -> Option<Player> {
        let is_free = |&player: &Player| settings.bot.and_then(|bot| bot.player) != Some(player);
        match self {
            Self::Player(PlayerNumber(player)) => Some(player),
            Self::Random(_) => {
                settings.position.rules().all_players().filter(is_free).choose(&mut rand::rng())
            }
        }
    }
}
