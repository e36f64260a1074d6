//! The body of `POST /games`, and the game that it describes.

use serde::{Deserialize, de::IgnoredAny};
use utoipa::ToSchema;

use super::position::move_list;
use crate::{
    engine::{MoveError, Player, Rules, Turns},
    http::{
        answers::{Access, AccessWord},
        json::Object,
        problem::{Code, Problem},
    },
    notation::{LettersWord, MoveList, PlayerNumber, WrittenRules, whole},
    search::{self, Level},
    session::{Bot, Millis, Origin, Seat, Seats, Secret, TimeControl, now},
};

const MAX_OPENING_MOVES: usize = 10_000;
const MAX_CLOCK_MS: Millis = 365 * 24 * 60 * 60 * 1000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"rules": "gomoku"})))]
pub struct NewGame {
    rules: Option<WrittenRules>,
    /// Up to 10,000 opening moves.
    moves: Option<MoveList>,
    letters: Option<LettersWord>,
    /// As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
    #[serde(default, deserialize_with = "whole::optional")]
    total: Option<usize>,
    /// Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
    #[serde(rename = "version")]
    _version: Option<u64>,
    /// In an `open` game, the default, whoever knows the id may act. With `seats`, the id only lets you watch.
    access: Option<AccessWord>,
    /// The creator's seat. The default is the first free one.
    play_as: Option<PlayerNumber>,
    #[schema(value_type = Option<NewClock>)]
    clock: Option<Object<NewClock>>,
    #[schema(value_type = Option<NewBot>)]
    bot: Option<Object<NewBot>>,
}

/// For two players who take turns. It starts with the first `move` request.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewClock {
    #[schema(minimum = 1, maximum = 31_536_000_000_i64)]
    #[serde(deserialize_with = "whole::required")]
    initial_ms: i64,
    /// What a finished turn earns. The default is 0.
    #[schema(minimum = 0, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    increment_ms: Option<i64>,
    /// These two are ignored, so that a game's `clock` can be sent as it is.
    #[serde(rename = "remaining_ms")]
    #[schema(ignore)]
    _remaining_ms: Option<IgnoredAny>,
    #[serde(rename = "running")]
    #[schema(ignore)]
    _running: Option<IgnoredAny>,
}

/// The computer, for two players who alternate, with no clock. It answers each move within the same request.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewBot {
    /// The default is the player that `play_as` leaves, or else 2.
    player: Option<PlayerNumber>,
    /// The default is 3.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 5)]
    level: Option<Level>,
}

pub struct Opened {
    pub origin: Origin,
    pub seat: Option<(Player, Secret)>,
    pub invite: Option<Secret>,
}

impl NewGame {
    pub fn open(self) -> Result<Opened, Problem> {
        let rules = self.rules.unwrap_or_default().resolve()?;
        let moves = move_list(self.moves, self.letters, self.total)?.unwrap_or_default();
        let mut origin = Origin::new(&moves.play(rules, MAX_OPENING_MOVES)?, now());
        origin.clock = self.clock.map(|Object(clock)| clock.for_rules(&rules)).transpose()?;
        let play_as = self.play_as.map(|number| number.0);
        origin.bot = self.bot.map(|Object(bot)| bot.for_rules(&rules, play_as)).transpose()?;
        if origin.bot.is_some() && origin.clock.is_some() {
            return Err(Problem::new(
                Code::Unsupported,
                "a game with a bot has no clock; drop one of them",
            )
            .at("/clock"));
        }

        if self.access.is_none_or(|access| access.0 == Access::Open) {
            let no_seats = || {
                Problem::new(
                    Code::InvalidRequest,
                    "an open game has no seats; add `\"access\": \"seats\"`",
                )
            };
            return self.play_as.map_or(Ok(Opened { origin, seat: None, invite: None }), |_| {
                Err(no_seats().at("/play_as"))
            });
        }
        let player =
            play_as.or(origin.bot.map(|bot| bot.player.0.opponent())).unwrap_or(Player::FIRST);
        if !rules.has_player(player) {
            return Err(Problem::from(MoveError::NoSuchPlayer(player)).at("/play_as"));
        }
        let (token, invite) = (Secret::random(), origin.bot.is_none().then(Secret::random));
        origin.seats = Some(Seats::new(
            Seat { player: PlayerNumber(player), token: token.hash() },
            invite.as_ref().map(Secret::hash),
        ));
        Ok(Opened { origin, seat: Some((player, token)), invite })
    }
}

impl NewBot {
    fn for_rules(self, rules: &Rules, play_as: Option<Player>) -> Result<Bot, Problem> {
        search::supports(rules)?;
        let player =
            self.player.map_or(play_as.map_or(Player::SECOND, Player::opponent), |number| number.0);
        if !rules.has_player(player) {
            return Err(Problem::from(MoveError::NoSuchPlayer(player)).at("/bot/player"));
        }
        if play_as == Some(player) {
            return Err(Problem::new(
                Code::InvalidRequest,
                "the bot has that seat; leave `play_as` out",
            )
            .at("/play_as"));
        }
        Ok(Bot { player: PlayerNumber(player), level: self.level.unwrap_or_default() })
    }
}

impl NewClock {
    fn for_rules(self, rules: &Rules) -> Result<TimeControl, Problem> {
        if rules.players() > 2 || rules.turns() == Turns::Free {
            let remedy = "a clock is for two players who take turns; drop it or change the rules";
            return Err(Problem::new(Code::Unsupported, remedy).at("/clock"));
        }
        let checked = |name, time: Millis, least| match (least..=MAX_CLOCK_MS).contains(&time) {
            true => Ok(time),
            false => Err(Problem::new(
                Code::InvalidRequest,
                format!("`{name}` runs from {least} to a year's milliseconds"),
            )
            .at(format_args!("/clock/{name}"))),
        };
        Ok(TimeControl {
            initial_ms: checked("initial_ms", self.initial_ms, 1)?,
            increment_ms: checked("increment_ms", self.increment_ms.unwrap_or(0), 0)?,
        })
    }
}
