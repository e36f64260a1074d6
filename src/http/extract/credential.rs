//! What a caller sends to say who they are.

use std::convert::Infallible;

use axum::{extract::FromRequestParts, http::request::Parts};
use headers::{Authorization, HeaderMapExt, authorization::Bearer};

use crate::{http::app::App, session::Hash};

/// The value of `Authorization: Bearer`, if there is one.
pub struct Credential(Option<Authorization<Bearer>>);

impl Credential {
    /// Its hash, to be tried as a seat's token.
    pub fn as_token(&self) -> Option<Hash> {
        self.0.as_ref().map(|bearer| Hash::of(bearer.token().trim()))
    }
}

impl FromRequestParts<App> for Credential {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        Ok(Self(parts.headers.typed_get()))
    }
}
