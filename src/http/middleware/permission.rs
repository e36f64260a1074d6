//! Who may call a route.

use axum::{
    extract::{Request, State},
    middleware::{Next, from_fn_with_state},
    response::Response,
    routing::MethodRouter,
};

use crate::http::{
    app::App,
    error::{Code, Problem},
    extract::{Clearance, ClientAddress, Credential},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    /// Anyone, with no rate limit, so that a busy server is not taken for a dead one.
    Probe,
    Anyone,
    /// Anyone in an open game, and a seat in a seated one. The game itself checks that.
    Seat,
    /// A guest or a signed-in user. The handler's `User` checks that.
    User,
    /// Whoever has the API key, if the server has one, or the admin key.
    ApiKey,
    /// The same, or a signed-in user, so that an app with sign-in need carry no key.
    ApiKeyOrJwt,
    Admin,
}

impl Permission {
    /// The problems with which a caller can be turned away.
    pub fn refusals(self) -> &'static [Code] {
        match self {
            Self::Probe => &[],
            Self::Anyone => &[Code::RateLimited],
            Self::ApiKey | Self::Admin => &[Code::RateLimited, Code::Unauthorized],
            Self::Seat | Self::User | Self::ApiKeyOrJwt => {
                &[Code::RateLimited, Code::Unauthorized, Code::KeysUnavailable]
            }
        }
    }
}

/// Puts a handler behind the checks that its permission calls for on this server, if there are any.
pub fn guard(handler: MethodRouter<App>, permission: Permission, app: App) -> MethodRouter<App> {
    let has_key = app.settings.api_key.is_some();
    let mut guarded = match permission {
        Permission::ApiKey if has_key => {
            handler.route_layer(from_fn_with_state(app, check_api_key))
        }
        Permission::ApiKeyOrJwt if has_key => {
            handler.route_layer(from_fn_with_state(app, check_api_key_or_jwt))
        }
        Permission::Admin => handler.route_layer(from_fn_with_state(app, check_admin_key)),
        _ => handler,
    };
    if permission != Permission::Probe && app.rate_limiter.is_some() {
        guarded = guarded.layer(from_fn_with_state(app, limit_rate));
    }
    guarded
}

async fn check_api_key(
    clearance: Clearance,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if clearance < Clearance::ApiKey {
        let remedy = "this route needs the server's key in the X-API-Key header";
        return Err(Problem::new(Code::Unauthorized, remedy));
    }
    Ok(next.run(request).await)
}

async fn check_api_key_or_jwt(
    clearance: Clearance,
    credential: Credential,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if clearance < Clearance::ApiKey && credential.signed_in_user()?.is_some() {
        return Ok(next.run(request).await);
    }
    let remedy = "this route needs the server's key in the X-API-Key header, or a JWT if the server has sign-in";
    check_api_key(clearance, request, next)
        .await
        .map_err(|_| Problem::new(Code::Unauthorized, remedy))
}

async fn check_admin_key(
    clearance: Clearance,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    clearance.require_admin()?;
    Ok(next.run(request).await)
}

async fn limit_rate(
    State(app): State<App>,
    address: ClientAddress,
    clearance: Clearance,
    credential: Credential,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let limiter = app.rate_limiter.as_ref().filter(|_| clearance < Clearance::Admin);
    if limiter.is_some_and(|limiter| !limiter.admits(&credential.requester(address))) {
        return Err(Problem::new(
            Code::RateLimited,
            "too many requests from this address or signed-in user; slow down",
        ));
    }
    Ok(next.run(request).await)
}
