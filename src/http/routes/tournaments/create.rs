//! `POST /tournaments`

use axum::{
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    engine::Game,
    games::Organiser,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Clearance, SmallBody},
        middleware::Permission,
        responses::{FormatWord, OpeningWord, Time, TournamentBody, uncached},
        routes::{
            games::NewClock,
            route::{BODY, Route},
        },
    },
    judge::Object,
    notation::{Word, WrittenRules, whole},
    session::{
        GameCreated, GameSettings, Millis, Name, SettingsError, StoredOpening, Terms, check_time,
    },
    tournament::{Format, Settings},
};

pub fn routes() -> Vec<Route> {
    let refusals = [Code::InvalidRules, Code::Unsupported, Code::StoreUnavailable, Code::Banned];
    vec![
        Route::new(routes!(create_tournament), Permission::ApiKeyOrJwt)
            .refusing(BODY)
            .refusing(&refusals),
    ]
}

const MAX_NAME: usize = 80;
const MAX_ROUNDS: usize = 20;
const FIRST_MOVE_MS: Millis = 60_000;
const PAUSE_MS: Millis = 10_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "name": "Weekend cup", "format": "swiss", "rounds": 5, "game": {"rules": "gomoku", "clock": {"initial_ms": 300000}}
})))]
struct NewTournament {
    #[schema(min_length = 1, max_length = 80)]
    name: String,
    /// A Swiss takes up to 512 players, and a round robin up to 32.
    format: FormatWord,
    /// For a Swiss. The default is the fewest in which only one of those at the start can win them all.
    #[schema(minimum = 1, maximum = 20)]
    #[serde(default, deserialize_with = "whole::optional")]
    rounds: Option<usize>,
    /// 2 gives each pairing a second game, with the other player first. The default is 1.
    #[schema(minimum = 1, maximum = 2)]
    #[serde(default, deserialize_with = "whole::optional")]
    legs: Option<usize>,
    #[schema(value_type = NewTournamentGame)]
    game: Object<NewTournamentGame>,
    /// Without it, the organiser starts the tournament.
    starts_at: Option<Time>,
    /// Between rounds. The default is 10,000.
    #[schema(minimum = 0, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    pause_ms: Option<i64>,
    /// With the admin key, true puts it in `GET /tournaments`.
    listed: Option<bool>,
}

/// Every game is official, so it is for two players, and needs `clock` or `move_ms`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewTournamentGame {
    rules: Option<WrittenRules>,
    #[schema(value_type = Option<NewClock>)]
    clock: Option<Object<NewClock>>,
    /// The limit on every turn.
    #[schema(minimum = 1, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    move_ms: Option<i64>,
    /// The limit on each player's first turn. The default is 60,000.
    #[schema(minimum = 1, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    first_move_ms: Option<i64>,
    opening: Option<OpeningWord>,
    /// With the admin key, true counts the games for ratings. It needs a preset's rules.
    rated: Option<bool>,
}

/// Make a tournament, as a user or with the admin key.
///
/// Its organiser does not play unless they join it too.
#[utoipa::path(
    post, path = "/tournaments", tag = "tournaments", request_body = NewTournament,
    responses((
        status = CREATED, description = "The new tournament.", body = TournamentBody,
        headers(("Location" = String, description = "The tournament's path.")),
    )),
)]
async fn create_tournament(
    State(app): State<App>,
    organiser: Organiser,
    clearance: Clearance,
    SmallBody(body): SmallBody<NewTournament>,
) -> Result<Response, Problem> {
    for (field, wish) in [("/listed", body.listed), ("/game/rated", body.game.0.rated)] {
        if wish == Some(true) {
            clearance.require_admin().map_err(|problem| problem.at(field))?;
        }
    }
    let tournament = app.games.create_tournament(body.read()?, organiser).await?;
    let location = [(header::LOCATION, format!("/tournaments/{}", tournament.id))];
    Ok((StatusCode::CREATED, location, uncached(&TournamentBody::new(&tournament))).into_response())
}

fn invalid(pointer: &str, remedy: &str) -> Problem {
    Problem::new(Code::InvalidRequest, remedy).at(pointer)
}

impl NewTournament {
    fn read(self) -> Result<Settings, Problem> {
        let Word(format) = self.format;
        let name = Name::of_up_to(MAX_NAME, Some(&self.name))?;
        let name =
            name.ok_or_else(|| invalid("/name", "`name` is blank; give the tournament one"))?;
        match self.rounds {
            Some(_) if format == Format::RoundRobin => {
                return Err(invalid(
                    "/rounds",
                    "a round robin has the rounds that its players need; leave `rounds` out",
                ));
            }
            None | Some(1..=MAX_ROUNDS) => {}
            Some(_) => return Err(invalid("/rounds", "`rounds` runs from 1 to 20")),
        }
        let legs @ (1 | 2) = self.legs.unwrap_or(1) else {
            return Err(invalid(
                "/legs",
                "`legs` is 1, or 2 for a second game with the other player first",
            ));
        };
        let pause_ms = self.pause_ms.unwrap_or(PAUSE_MS);
        check_time("pause_ms", pause_ms, 0)?;
        Ok(Settings {
            name,
            format,
            rounds: self.rounds,
            legs,
            game: self.game.0.read().map_err(|problem| problem.within("/game"))?,
            starts_at: self.starts_at.map(|Time(at)| at),
            pause_ms,
            is_listed: self.listed == Some(true),
        })
    }
}

impl NewTournamentGame {
    fn read(self) -> Result<GameCreated, Problem> {
        let settings = GameSettings {
            position: Game::new(self.rules.unwrap_or_default().resolve()?),
            clock: self.clock.map(|Object(clock)| clock.into()),
            bot: None,
            terms: Terms {
                move_ms: self.move_ms,
                first_move_ms: self.first_move_ms.or(Some(FIRST_MOVE_MS)),
                opening: self.opening.map(|word| StoredOpening(word.0)),
                is_official: true,
                is_rated: self.rated == Some(true),
                ..Terms::default()
            },
        };
        settings.checked(0, None).map_err(|error| match error {
            SettingsError::UnfitOfficialGame => {
                invalid("", "a tournament's game is for two players, and has a `clock` or `move_ms`; change that")
            }
            error => error.into(),
        })
    }
}
