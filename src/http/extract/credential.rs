//! What a caller sends to say who they are.

use std::{convert::Infallible, time::Duration};

use axum::{
    extract::FromRequestParts,
    http::{HeaderValue, header::AUTHORIZATION, request::Parts},
};

use super::{Clearance, ClientAddress};
use crate::{
    games::{GameError, Organiser},
    http::{
        app::App,
        error::{Code, Problem},
    },
    session::{Caller, GUEST_TOKEN_START, Hash, Refusal, Requester, UserId},
};

/// The value of `Authorization: Bearer`, read both as a seat's token and as a user's credential.
#[derive(Default)]
pub struct Credential {
    pub caller: Caller,
    /// Why it names no user, if it looks as if it was meant to.
    failure: Option<Problem>,
    looks_like_a_jwt: bool,
    /// How long a JWT has left.
    pub time_left: Option<Duration>,
}

impl Credential {
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// A bad credential is refused, so that its sender is not silently seated as anonymous.
    pub fn user(self) -> Result<Option<UserId>, Problem> {
        self.failure.map_or(Ok(self.caller.user), Err)
    }

    /// The user of a good JWT. One that fails is refused, and anything else names nobody.
    pub fn signed_in_user(self) -> Result<Option<UserId>, Problem> {
        if self.looks_like_a_jwt { self.user() } else { Ok(None) }
    }

    /// Turns a game's error into a problem. If it is `Unauthorized`, says what was wrong with this credential.
    pub fn explain(self, error: GameError) -> Problem {
        if !matches!(error, GameError::Refused { why: Refusal::Unauthorized, .. }) {
            return error.into();
        }
        if self.jwt_user().is_some() {
            return Problem::from(error).though_signed_in();
        }
        self.failure.unwrap_or_else(|| error.into())
    }

    /// The caller of a route that is only for users.
    pub async fn required_user(self, app: App) -> Result<UserId, Problem> {
        let remedy = "this route is for a user; send a JWT, or a token from POST /guests, as `Authorization: Bearer TOKEN`";
        let user = self.user()?.ok_or_else(|| Problem::new(Code::Unauthorized, remedy))?;
        if app.games.current_id(&user).await? == user {
            Ok(user)
        } else {
            Err(GameError::LinkedGuest.into())
        }
    }

    pub fn requester(&self, ClientAddress(address): ClientAddress) -> Requester {
        self.jwt_user().cloned().map_or(Requester::Address(address), Requester::SignedIn)
    }

    fn jwt_user(&self) -> Option<&UserId> {
        self.caller.user.as_ref().filter(|user| !user.is_guest())
    }
}

impl FromRequestParts<App> for Credential {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let line = parts.headers.get(AUTHORIZATION);
        let Some(token) = line.and_then(bearer) else {
            let is_meant = line.is_some_and(|line| is_meant_as_credential(line.as_bytes(), app));
            let remedy = "write the header as `Authorization: Bearer TOKEN`, with the whole token";
            return Ok(Self {
                failure: is_meant.then(|| Problem::new(Code::Unauthorized, remedy)),
                ..Self::default()
            });
        };
        let hash = Hash::of(token);
        let user = match &app.sign_in {
            _ if token.starts_with(GUEST_TOKEN_START) => {
                guest(token, app).map(|user| (Some(user), None))
            }
            Some(sign_in) => Box::pin(sign_in.user(token, hash))
                .await
                .map(|(user, left)| (Some(user), Some(left)))
                .map_err(Problem::from),
            None => Ok((None, None)),
        };
        let ((user, time_left), failure) = match user {
            Ok(user) => (user, None),
            Err(problem) => ((None, None), Some(problem)),
        };
        Ok(Self {
            caller: Caller { token: Some(hash), user },
            failure,
            time_left,
            looks_like_a_jwt: token.starts_with("eyJ"),
        })
    }
}

fn bearer(line: &HeaderValue) -> Option<&str> {
    let (scheme, token) = line.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// Judges a header that holds no bearer. `Basic` is left to whatever proxy asked for it.
fn is_meant_as_credential(line: &[u8], app: App) -> bool {
    let line = String::from_utf8_lossy(line).to_ascii_lowercase();
    line.contains(GUEST_TOKEN_START) || (app.sign_in.is_some() && !line.starts_with("basic "))
}

fn guest(token: &str, app: App) -> Result<UserId, Problem> {
    app.admit_guests()?;
    let damaged =
        "this guest token is cut short or damaged; send it whole, as POST /guests gave it";
    UserId::of_guest(token).ok_or_else(|| Problem::new(Code::Unauthorized, damaged))
}

/// The caller of a route that is only for users.
pub struct User(pub UserId);

impl FromRequestParts<App> for User {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let Ok(credential) = Credential::from_request_parts(parts, app).await;
        credential.required_user(app).await.map(Self)
    }
}

impl FromRequestParts<App> for Organiser {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        match Clearance::from_request_parts(parts, app).await {
            Ok(Clearance::Admin) => Ok(Self::Operator),
            _ => User::from_request_parts(parts, app).await.map(|User(user)| Self::User(user)),
        }
    }
}
