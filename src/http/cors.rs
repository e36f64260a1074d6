//! Lets a page on another origin call the service and read every answer.
//!
//! The policy is fixed at start-up, so this costs less than a layer that is cloned for each request.

use std::str::FromStr;

use axum::{
    extract::Request,
    http::{HeaderValue, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

const REQUEST_HEADERS: &str = "accept,authorization,content-type,idempotency-key,if-none-match,last-event-id,x-api-key,x-forwarded-for";
const RESPONSE_HEADERS: &str =
    "allow,etag,idempotent-replayed,location,retry-after,www-authenticate,x-request-id";

/// An origin as a browser spells it, or `*` for any.
#[derive(Clone, Debug)]
pub struct Origin(HeaderValue);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let text = if text == "any" { "*" } else { &text };
        let is_origin = |uri: Uri| {
            uri.scheme().is_some() && uri.path_and_query().is_none_or(|rest| rest == "/")
        };
        let is_valid = text == "*" || text.parse().is_ok_and(is_origin);
        let value = text.parse().ok().filter(|_| is_valid);
        value.map(Self).ok_or("an origin is a scheme and a host, such as https://example.com")
    }
}

/// What a request's answer must say about origins.
pub struct Permission {
    allowed: Option<HeaderValue>,
    may_be_cached: bool,
}

impl Permission {
    pub fn of(request: &Request, origins: &[Origin]) -> Self {
        let allow = |origin| match origins
            .iter()
            .find(|Origin(listed)| listed == "*" || listed == origin)
        {
            Some(Origin(listed)) => Some(listed.clone()),
            None => origins.is_empty().then_some(const { HeaderValue::from_static("*") }),
        };
        Self {
            allowed: request.headers().get(header::ORIGIN).and_then(allow),
            may_be_cached: request.method() != Method::POST,
        }
    }

    pub fn grant(self, response: &mut Response) {
        let headers = response.headers_mut();
        if self.may_be_cached {
            headers.append(header::VARY, const { HeaderValue::from_static("origin") });
        }
        if let Some(origin) = self.allowed {
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            headers.insert(
                header::ACCESS_CONTROL_EXPOSE_HEADERS,
                const { HeaderValue::from_static(RESPONSE_HEADERS) },
            );
        }
    }
}

pub fn preflight(request: &Request) -> Option<Response> {
    let asks = request.method() == Method::OPTIONS
        && request.headers().contains_key(header::ACCESS_CONTROL_REQUEST_METHOD);
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET,POST,DELETE"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, REQUEST_HEADERS),
        (header::ACCESS_CONTROL_MAX_AGE, "86400"),
    ];
    asks.then(|| (StatusCode::NO_CONTENT, headers).into_response())
}
