//! Which games can be created, and how they begin.

use crate::{
    engine::{Game, Player, Preset, Rules, Turns},
    search::{self, Level, SearchError},
    session::{
        identity::{Applicant, Holder, Secret, UserId},
        journal::{Bot, GameCreated, Occupant, Seat, Seats, Terms, TimeControl},
        time::Millis,
    },
};

const CHALLENGE_WAIT: Millis = 24 * 60 * 60 * 1000;
const MAX_TIME: Millis = 365 * 24 * 60 * 60 * 1000;

/// What a game's creator asks for, apart from who is to sit where.
pub struct GameSettings {
    /// The rules, and the stones to start from.
    pub position: Game,
    pub clock: Option<TimeControl>,
    pub bot: Option<BotOptions>,
    pub terms: Terms,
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

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("`{field}` is for a game with seats; add `\"access\": \"seats\"`")]
    NeedsSeats { field: &'static str },
    #[error("this game has no {player}; name one of its players, counting from 1")]
    NoSuchPlayer { field: &'static str, player: Player },
    #[error("`{}` runs from {least} to a year's milliseconds", field.rsplit('/').next().unwrap_or(field))]
    TimeOutOfRange { field: &'static str, least: Millis },
    #[error("the bot has that seat; leave `play_as` out")]
    BotsSeat,
    #[error("a clock is for two players who take turns; drop it or change the rules")]
    ClockNeedsTwo,
    #[error(
        "a limit on turns, which every quick match and tournament has, needs players who take turns; change `rules.turns`"
    )]
    LimitNeedsTurns { field: &'static str },
    #[error("this opening needs {0}; change that, or drop `opening`")]
    OpeningNeeds(&'static str),
    #[error("a game against a bot has no seat for a code to lead to; drop one of them")]
    BotWithCode,
    #[error("`users` needs a different user for each seat, and this game has {0}")]
    OneUserForEachSeat(usize),
    #[error(
        "`wait_ms` is for games that are not fast; give a clock of over an hour or a `move_ms` of over ten minutes, or leave it out"
    )]
    LongWaitInFastGame,
    #[error("`wait_ms` runs from 1 to a week's milliseconds")]
    WaitOutOfRange,
    #[error(
        "a challenge is for another user, in a game of two people; change that, or drop `challenge`"
    )]
    UnfitChallenge,
    #[error(
        "an official game is between two people, and has a `clock` or `move_ms`; change that, or drop `official`"
    )]
    UnfitOfficialGame,
    #[error(
        "a rated game is between two people, from an empty board, under a preset's rules with or without `passes`; change that, or drop `rated`"
    )]
    UnfitRatedGame,
    #[error(transparent)]
    Bot(#[from] SearchError),
}

impl GameSettings {
    /// A game in which whoever knows the id may act.
    pub fn open(self, at: Millis) -> Result<GameCreated, SettingsError> {
        let opening = self.terms.opening.and(Some("opening"));
        let official = self.terms.is_official.then_some("official");
        match official
            .into_iter()
            .chain(self.limits().map(|(field, _)| field))
            .chain(opening)
            .next()
        {
            Some(field) => Err(SettingsError::NeedsSeats { field }),
            None => self.checked(at, None),
        }
    }

    /// A game in which the host has a seat, and the invite to the others if any is free.
    pub fn hosted(
        self,
        at: Millis,
        host: Applicant,
        play_as: Option<Player>,
    ) -> Result<(GameCreated, Option<Secret>), SettingsError> {
        let mut created = self.checked(at, play_as)?;
        let player =
            play_as.or(created.bot.map(|bot| bot.player.opponent())).unwrap_or(Player::FIRST);
        check_player("play_as", player, self.position.rules())?;
        let invite = created.bot.is_none().then(Secret::random);
        let taken = vec![Occupant::new(Seat::starting_as(player), host)];
        created.seats = Some(Seats::new(invite.as_ref().map(Secret::hash), taken));
        Ok((created, invite))
    }

    /// A game in which only the `challenged` user can join the host.
    pub fn challenge(
        self,
        at: Millis,
        host: Applicant,
        play_as: Option<Player>,
        challenged: UserId,
    ) -> Result<GameCreated, SettingsError> {
        let is_own = matches!(&host.holder, Holder::User(user) if *user == challenged);
        if is_own || self.bot.is_some() || self.position.rules().players() != 2 {
            return Err(SettingsError::UnfitChallenge);
        }
        let (mut created, _) = self.hosted(at, host, play_as)?;
        created.terms.is_challenge = true;
        check_time("wait_ms", *created.terms.wait_ms.get_or_insert(CHALLENGE_WAIT), 1)?;
        if let Some(seats) = &mut created.seats {
            (seats.invite, seats.challenged) = (None, Some(challenged));
        }
        Ok(created)
    }

    /// A game in which these people have all the seats, in order.
    pub fn paired(self, at: Millis, people: Vec<Applicant>) -> Result<GameCreated, SettingsError> {
        let (mut created, rules) = (self.checked(at, None)?, self.position.rules());
        let is_bots = |player: &Player| created.bot.is_some_and(|bot| bot.player == *player);
        let seats = Vec::from_iter(
            rules.all_players().filter(|player| !is_bots(player)).map(Seat::starting_as),
        );
        let unfit = SettingsError::OneUserForEachSeat(seats.len());
        if people.len() != seats.len() {
            return Err(unfit);
        }
        created.terms.is_paired_with_bot = created.bot.is_some();
        let all = created.seats.insert(Seats::new(None, Vec::new()));
        for (seat, person) in seats.into_iter().zip(people) {
            if all.held_by(&person.holder.clone().into()).is_some() {
                return Err(unfit);
            }
            all.taken.push(Occupant::new(seat, person));
        }
        Ok(created)
    }

    /// The game without its seats.
    pub fn checked(
        &self,
        at: Millis,
        play_as: Option<Player>,
    ) -> Result<GameCreated, SettingsError> {
        let rules = self.position.rules();
        self.clock.map(|clock| check_clock(clock, rules)).transpose()?;
        for (field, limit) in self.limits() {
            if rules.turns() == Turns::Free {
                return Err(SettingsError::LimitNeedsTurns { field });
            }
            check_time(field, limit, 1)?;
        }
        if let Some(need) = self.terms.opening.and_then(|rule| rule.0.unmet_need(&self.position)) {
            return Err(SettingsError::OpeningNeeds(need));
        }
        let is_timed = self.clock.is_some() || self.terms.move_ms.is_some();
        if self.terms.is_official && !(is_timed && rules.players() == 2 && self.bot.is_none()) {
            return Err(SettingsError::UnfitOfficialGame);
        }
        let is_standard = Preset::of(*rules).is_some() && self.position.ply() == 0;
        if self.terms.is_rated && !(is_standard && self.bot.is_none()) {
            return Err(SettingsError::UnfitRatedGame);
        }
        let bot = self.bot.map(|options| options.seat(rules, play_as)).transpose()?;
        let setup = self.position.plies().map(Into::into).collect();
        let mut created = GameCreated::new(at, rules.into(), setup, bot);
        (created.clock, created.terms) = (self.clock, self.terms.clone());
        Ok(created)
    }

    fn limits(&self) -> impl Iterator<Item = (&'static str, Millis)> + use<> {
        let limits = [("move_ms", self.terms.move_ms), ("first_move_ms", self.terms.first_move_ms)];
        limits.into_iter().filter_map(|(field, limit)| Some((field, limit?)))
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
    check_time("clock/increment_ms", clock.increment_ms, 0)?;
    check_time("clock/delay_ms", clock.delay_ms, 0)
}

pub fn check_time(field: &'static str, time: Millis, least: Millis) -> Result<(), SettingsError> {
    (least..=MAX_TIME)
        .contains(&time)
        .then_some(())
        .ok_or(SettingsError::TimeOutOfRange { field, least })
}
