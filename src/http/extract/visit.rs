//! A request on a game shows that its sender is still there.

use axum::{extract::FromRequestParts, http::request::Parts};

use super::Credential;
use crate::{
    http::{app::App, error::Problem},
    session::GameId,
};

/// The game in the path. If the caller has a seat in it, the request counts towards their presence.
pub struct Visit(pub GameId);

impl FromRequestParts<App> for Visit {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let id = GameId::from_request_parts(parts, app).await?;
        let Ok(credential) = Credential::from_request_parts(parts, app).await;
        Box::pin(app.games.note_request_of(id, &credential.caller)).await;
        Ok(Self(id))
    }
}
