//! `POST /match`

use axum::{extract::State, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::settings::NewClock;
use crate::{
    engine::Game,
    http::{
        app::App,
        error::{Code, Problem},
        extract::{ClientAddress, SmallBody, User},
        middleware::Permission,
        responses::{Format, GameBody, OpeningWord},
        routes::route::{BODY, Route},
    },
    judge::Object,
    notation::{WrittenRules, whole},
    session::{GameSettings, Name, Queue, StoredOpening, Terms},
};

pub fn routes() -> Vec<Route> {
    let refusals = [
        Code::InvalidRules,
        Code::Unsupported,
        Code::StoreUnavailable,
        Code::Banned,
        Code::GuestsUnrated,
    ];
    vec![
        Route::new(routes!(quick_match), Permission::ApiKeyOrJwt)
            .refusing(BODY)
            .refusing(&refusals),
    ]
}

/// Players meet when all of these but `name` and `wait_ms` are the same.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"rules": "connect-four", "name": "Ada"})))]
struct MatchRequest {
    rules: Option<WrittenRules>,
    #[schema(value_type = Option<NewClock>)]
    clock: Option<Object<NewClock>>,
    /// The limit on every turn. Without a clock, the default is 120,000.
    #[schema(minimum = 1, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    move_ms: Option<i64>,
    /// The limit on each player's first turn. The default is 30,000.
    #[schema(minimum = 1, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    first_move_ms: Option<i64>,
    opening: Option<OpeningWord>,
    /// True counts the game for ratings, and finds an opponent of your strength. It needs a preset's rules.
    rated: Option<bool>,
    /// How long to wait for an opponent, in a game that is not fast. The default is 60,000.
    #[schema(minimum = 1, maximum = 604_800_000)]
    #[serde(default, deserialize_with = "whole::optional")]
    wait_ms: Option<i64>,
    /// What the others see you as.
    #[schema(max_length = 40)]
    name: Option<String>,
}

/// Find an opponent, as a user.
///
/// While `open_seats` is above 0, follow the game: it starts when others come, or is aborted after 60 seconds.
/// Until you have moved in it or it has ended, asking again answers with the same game.
#[utoipa::path(
    post, path = "/match", tag = "users", request_body = Option<MatchRequest>,
    responses((status = OK, description = "The game, with `seat`.", body = GameBody)),
)]
async fn quick_match(
    State(app): State<App>,
    format: Format,
    User(user): User,
    ClientAddress(address): ClientAddress,
    SmallBody(body): SmallBody<MatchRequest>,
) -> Result<Response, Problem> {
    let queue = Queue::new(GameSettings {
        position: Game::new(body.rules.unwrap_or_default().resolve()?),
        clock: body.clock.map(|Object(clock)| clock.into()),
        bot: None,
        terms: Terms {
            move_ms: body.move_ms,
            first_move_ms: body.first_move_ms,
            opening: body.opening.map(|word| StoredOpening(word.0)),
            is_rated: body.rated == Some(true),
            wait_ms: body.wait_ms,
            ..Terms::default()
        },
    })?;
    let name = Name::new(body.name.as_deref())?;
    let (id, acted) = app.games.quick_match(&queue, user, name, address).await?;
    Ok(GameBody::new(id, acted.view).with_seat(acted.seat, None).answer(format))
}
