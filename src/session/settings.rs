//! Which games can be created, and how they begin.

use super::{Bot, GameCreated, Millis, Occupant, Seat, Seats, Secret, TimeControl};
use crate::{
    engine::{Game, Player, Rules, Turns},
    search::{self, Level, SearchError},
};

const MAX_TIME: Millis = 365 * 24 * 60 * 60 * 1000;

/// What a game's creator asks for.
pub struct GameSettings {
    /// The rules, and the stones to start from.
    pub position: Game,
    pub access: Access,
    pub play_as: Option<Player>,
    pub clock: Option<TimeControl>,
    pub bot: Option<BotOptions>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Access {
    #[default]
    Open,
    Seats,
}

#[derive(Clone, Copy)]
pub struct BotOptions {
    pub player: Option<Player>,
    pub level: Level,
}

/// A game that is ready to be stored, and the secrets that only its creator is told.
pub struct NewGame {
    pub created: GameCreated,
    pub seat: Option<(Player, Secret)>,
    pub invite: Option<Secret>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("an open game has no seats; add `\"access\": \"seats\"`")]
    NeedsSeats { field: &'static str },
    #[error("this game has no {player}; name one of its players, counting from 1")]
    NoSuchPlayer { field: &'static str, player: Player },
    #[error("`{}` runs from {least} to a year's milliseconds", field.rsplit('/').next().unwrap_or(field))]
    TimeOutOfRange { field: &'static str, least: Millis },
    #[error("the bot has that seat; leave `play_as` out")]
    BotsSeat,
    #[error("a clock is for two players who take turns; drop it or change the rules")]
    ClockNeedsTwo,
    #[error("a game with a bot has no clock; drop one of them")]
    BotWithClock,
    #[error(transparent)]
    Bot(#[from] SearchError),
}

impl GameSettings {
    pub fn create(self, at: Millis) -> Result<NewGame, SettingsError> {
        let rules = self.position.rules();
        self.clock.map(|clock| check_clock(clock, rules)).transpose()?;
        let bot = self.bot.map(|wish| wish.seat(rules, self.play_as)).transpose()?;
        if bot.is_some() && self.clock.is_some() {
            return Err(SettingsError::BotWithClock);
        }
        let mut created = GameCreated {
            at,
            rules: rules.into(),
            initial_moves: self.position.moves().iter().map(|&stone| stone.into()).collect(),
            seats: None,
            clock: self.clock,
            bot,
        };
        if self.access == Access::Open {
            return match self.play_as {
                Some(_) => Err(SettingsError::NeedsSeats { field: "play_as" }),
                None => Ok(NewGame { created, seat: None, invite: None }),
            };
        }

        let player = self.play_as.or(bot.map(|bot| bot.player.opponent())).unwrap_or(Player::FIRST);
        check_player("play_as", player, rules)?;
        let (token, invite) = (Secret::random(), bot.is_none().then(Secret::random));
        let creator = Occupant { seat: Seat::starting_as(player), token: token.hash() };
        created.seats = Some(Seats::new(creator, invite.as_ref().map(Secret::hash)));
        Ok(NewGame { created, seat: Some((player, token)), invite })
    }
}

impl BotOptions {
    fn seat(self, rules: &Rules, play_as: Option<Player>) -> Result<Bot, SettingsError> {
        search::supports(rules)?;
        let player = self.player.unwrap_or(play_as.map_or(Player::SECOND, Player::opponent));
        check_player("bot/player", player, rules)?;
        if play_as == Some(player) {
            return Err(SettingsError::BotsSeat);
        }
        Ok(Bot { player, level: self.level })
    }
}

fn check_player(field: &'static str, player: Player, rules: &Rules) -> Result<(), SettingsError> {
    rules.has_player(player).then_some(()).ok_or(SettingsError::NoSuchPlayer { field, player })
}

fn check_clock(clock: TimeControl, rules: &Rules) -> Result<(), SettingsError> {
    if rules.players() > 2 || rules.turns() == Turns::Free {
        return Err(SettingsError::ClockNeedsTwo);
    }
    check_time("clock/initial_ms", clock.initial_ms, 1)?;
    check_time("clock/increment_ms", clock.increment_ms, 0)
}

fn check_time(field: &'static str, time: Millis, least: Millis) -> Result<(), SettingsError> {
    (least..=MAX_TIME)
        .contains(&time)
        .then_some(())
        .ok_or(SettingsError::TimeOutOfRange { field, least })
}
