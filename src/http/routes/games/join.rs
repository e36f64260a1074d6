//! Taking a seat, with an invite or a code.

use axum::{extract::State, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{command::IfMatch, game::GamePath};
use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::{ClientAddress, Credential, SmallBody, Visit},
        middleware::Permission,
        responses::{Format, GameBody},
        routes::route::{BODY, Route},
    },
    session::{
        Admission, Applicant, Command, Expected, GameId, Hash, Holder, JoinCode, Name, Secret,
        Session, UserId, now,
    },
};

pub fn routes() -> Vec<Route> {
    let joining = |endpoint| {
        Route::of_game(endpoint, Permission::Anyone).refusing(BODY).refusing(&[
            Code::Unauthorized,
            Code::KeysUnavailable,
            Code::GameFull,
            Code::GameOver,
            Code::Banned,
        ])
    };
    vec![
        joining(routes!(join)).refusing(&[Code::InvalidInvite, Code::PreconditionFailed]),
        joining(routes!(join_by_code)),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"invite": "from-the-creator", "token": "a-random-token-of-your-own"})))]
struct JoinRequest {
    /// It is left out to accept a challenge.
    invite: Option<String>,
    /// Your own random token, unless you join as a user. A repeated `join` with it gets the same seat, so a lost answer costs nothing.
    #[schema(pattern = "^[A-Za-z0-9._~-]{22,128}$")]
    token: Option<String>,
    /// What the others see you as.
    #[schema(max_length = 40)]
    name: Option<String>,
}

/// Take the next free seat, or accept a challenge.
///
/// The game must have been created with `"access": "seats"`, whose answer has the `invite`.
#[utoipa::path(
    post, path = "/games/{id}/join", tag = "hosting", params(GamePath, IfMatch), request_body = JoinRequest,
    responses((status = OK, description = "The game, with `seat`.", body = GameBody)),
)]
async fn join(
    State(app): State<App>,
    Visit(id): Visit,
    format: Format,
    credential: Credential,
    expected: Expected,
    SmallBody(body): SmallBody<JoinRequest>,
) -> Result<Response, Problem> {
    let invite = body.invite.map(|invite| Hash::of(invite.trim()));
    // A client may send its seat's token with every request to a game, a repeated `join` included.
    let is_seated = |session: &Session| session.player_for(&credential.caller).is_some();
    let is_seat_token = credential.has_failed() && app.games.read(id, is_seated).await?;
    let user = if is_seat_token { None } else { credential.user()? };
    let (applicant, token) = applicant(user, body.token, body.name)?;
    if token.as_ref().is_some_and(|token| Some(token.hash()) == invite) {
        return Err(unfit_token());
    }
    let command =
        Command::join(invite.map_or(Admission::Challenge, Admission::Invite), applicant, expected);
    Ok(take_seat(app, id, &command, token).await?.answer(format))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"code": "7GK-4XZ", "name": "Bo"})))]
struct CodeRequest {
    /// The game's `join_code`. Case, spaces and hyphens do not matter.
    code: String,
    /// As for `join`.
    #[schema(pattern = "^[A-Za-z0-9._~-]{22,128}$")]
    token: Option<String>,
    /// What the others see you as.
    #[schema(max_length = 40)]
    name: Option<String>,
    /// True answers with the game and takes no seat, so that its terms can be read first.
    preview: Option<bool>,
}

/// Take a seat in the game of a join code.
///
/// After ten wrong codes in a minute, an address or a signed-in user is refused whatever it sends.
#[utoipa::path(
    post, path = "/join", tag = "hosting", request_body = CodeRequest,
    responses((status = OK, description = "The game, with `seat`.", body = GameBody)),
)]
async fn join_by_code(
    State(app): State<App>,
    address: ClientAddress,
    format: Format,
    credential: Credential,
    SmallBody(body): SmallBody<CodeRequest>,
) -> Result<Response, Problem> {
    let client = &credential.requester(address);
    app.guesses.admit(client, false)?;
    let is_seat_token = credential.has_failed()
        && body
            .token
            .as_ref()
            .is_some_and(|token| credential.caller.token == Some(Hash::of(token)));
    let user = if is_seat_token { None } else { credential.user()? };
    let (applicant, token) = applicant(user, body.token, body.name)?;
    let id = match JoinCode::read(&body.code) {
        Some(code) => app.games.with_code(&code).await?,
        None => None,
    };
    // Guesses sent together have all passed the first check.
    app.guesses.admit(client, id.is_none())?;
    let remedy = "no game has this code; it has six letters and digits, and is good for an hour";
    let id = id.ok_or_else(|| Problem::new(Code::NotFound, remedy).at("/code"))?;
    if body.preview == Some(true) {
        return Ok(GameBody::new(id, app.games.read(id, |session| session.view(now())).await?)
            .answer(format));
    }
    let command = Command::join(Admission::Code, applicant, Expected::default());
    Ok(take_seat(app, id, &command, token).await?.answer(format))
}

/// Who is to sit, and their token unless they are a user.
fn applicant(
    user: Option<UserId>,
    token: Option<String>,
    name: Option<String>,
) -> Result<(Applicant, Option<Secret>), Problem> {
    let token =
        token.map_or_else(|| Some(Secret::random()), Secret::chosen).ok_or_else(unfit_token)?;
    let (holder, token) = Holder::user_or(user, token);
    Ok((Applicant::new(holder, Name::new(name.as_deref())?), token))
}

fn unfit_token() -> Problem {
    let remedy =
        "a token is a new random string of 22 to 128 letters, digits, `-`, `_`, `.` or `~`";
    Problem::new(Code::InvalidRequest, remedy).at("/token")
}

async fn take_seat(
    app: App,
    id: GameId,
    command: &Command,
    token: Option<Secret>,
) -> Result<GameBody, Problem> {
    let acted = app.games.act(id, command).await?;
    Ok(GameBody::new(id, acted.view).with_seat(acted.seat, token))
}
