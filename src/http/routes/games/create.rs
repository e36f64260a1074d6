//! `POST /games`

use axum::{
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::{Deserialize, de::IgnoredAny};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::{LargeBody, json::Object, move_list},
        limits::Work,
        middleware::Permission,
        responses::{AccessWord, Format, GameBody},
        routes::route::{BODY, MOVE, Route},
    },
    notation::{LettersWord, MoveList, PlayerNumber, WrittenRules, whole},
    search::Level,
    session::{BotOptions, GameSettings, Session, TimeControl, now},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(create_game), Permission::ApiKey)
            .refusing(BODY)
            .refusing(MOVE)
            .refusing(&[
                Code::InvalidRules,
                Code::MoveLimit,
                Code::Unsupported,
                Code::StoreUnavailable,
            ]),
    ]
}

const MAX_INITIAL_MOVES: usize = 10_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"rules": "gomoku"})))]
#[schema(as = NewGame)]
pub struct CreateRequest {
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
    #[serde(default, deserialize_with = "whole::optional")]
    level: Option<u64>,
}

/// Start a game.
#[utoipa::path(
    post, path = "/games", tag = "games", request_body = Option<CreateRequest>,
    responses((
        status = CREATED, description = "The new game. A seated one comes with `seat` and `invite`.",
        body = GameBody,
        headers(("Location" = String, description = "The game's path.")),
    )),
)]
async fn create_game(
    State(app): State<App>,
    format: Format,
    body: LargeBody,
) -> Result<Response, Problem> {
    let read = |body: LargeBody| {
        let new = body.parse::<CreateRequest>()?.settings()?.create(now())?;
        Ok(Work::Done((Session::start(&new.created)?, new)))
    };
    let (session, new) = body.work_on(&app.workers, read).await?;
    let (id, view) = app.games.create(new.created, session, &app.searchers).await?;
    let game = GameBody::new(id, view).with_secrets(new.seat, new.invite);
    Ok((StatusCode::CREATED, [(header::LOCATION, format!("/games/{id}"))], game.answer(format))
        .into_response())
}

impl CreateRequest {
    fn settings(self) -> Result<GameSettings, Problem> {
        let rules = self.rules.unwrap_or_default().resolve()?;
        let moves = move_list(self.moves, self.letters, self.total)?.unwrap_or_default();
        Ok(GameSettings {
            position: moves.play(rules, MAX_INITIAL_MOVES)?,
            access: self.access.map(|word| word.0).unwrap_or_default(),
            play_as: self.play_as.map(|number| number.0),
            clock: self.clock.map(|Object(clock)| clock.into()),
            bot: self.bot.map(|Object(bot)| bot.try_into()).transpose()?,
        })
    }
}

impl From<NewClock> for TimeControl {
    fn from(clock: NewClock) -> Self {
        Self { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms.unwrap_or(0) }
    }
}

impl TryFrom<NewBot> for BotOptions {
    type Error = Problem;

    fn try_from(bot: NewBot) -> Result<Self, Problem> {
        let level = bot.level.map_or(Some(Level::default()), Level::new);
        let level = level.ok_or_else(|| {
            Problem::new(Code::InvalidRequest, "a level is from 1 to 5").at("/bot/level")
        })?;
        Ok(Self { player: bot.player.map(|number| number.0), level })
    }
}
