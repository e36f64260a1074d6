//! The page at `/`, embedded in the binary.

use axum::{
    http::header,
    response::{IntoResponse, Response},
    routing::{MethodRouter, get},
};
use rust_embed::Embed;

use crate::http::{
    app::App,
    error::{Code, Problem},
    extract::Path,
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "web"]
struct Files;

pub fn files() -> Vec<(&'static str, MethodRouter<App>)> {
    vec![
        ("/", get(async || file("index.html"))),
        ("/client.js", get(async || file("client.js"))),
        ("/page/{*file}", get(async |Path(name): Path<String>| file(&name))),
    ]
}

fn file(name: &str) -> Result<Response, Problem> {
    let file = Files::get(name)
        .ok_or_else(|| Problem::new(Code::NotFound, "the page has no such file"))?;
    let media_type = format!("{}; charset=utf-8", file.metadata.mimetype());
    let headers = [
        (header::CONTENT_TYPE, media_type.as_str()),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    Ok((headers, file.data).into_response())
}
