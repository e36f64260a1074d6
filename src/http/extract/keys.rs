//! Which of the server's keys a request has.

use std::convert::Infallible;

use axum::{extract::FromRequestParts, http::request::Parts};

use crate::http::{
    app::App,
    error::{Code, Problem},
    settings::Key,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clearance {
    None,
    ApiKey,
    Admin,
}

impl Clearance {
    pub fn require_admin(self) -> Result<(), Problem> {
        let remedy = "this needs the server's --admin-key in the X-Admin-Key header";
        (self == Self::Admin).then_some(()).ok_or_else(|| Problem::new(Code::Unauthorized, remedy))
    }
}

impl FromRequestParts<App> for Clearance {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let has = |key: &Option<Key>, header| {
            key.as_ref()
                .zip(parts.headers.get(header))
                .is_some_and(|(key, sent)| key.matches(sent.as_bytes()))
        };
        Ok(if has(&app.settings.admin_key, "x-admin-key") {
            Self::Admin
        } else if has(&app.settings.api_key, "x-api-key") {
            Self::ApiKey
        } else {
            Self::None
        })
    }
}
