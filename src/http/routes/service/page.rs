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
        ("/client.js", get(async || answer("text/javascript", client_module()))),
        ("/page/{*file}", get(async |Path(name): Path<String>| file(&name))),
    ]
}

fn file(name: &str) -> Result<Response, Problem> {
    let file = Files::get(name)
        .ok_or_else(|| Problem::new(Code::NotFound, "the page has no such file"))?;
    Ok(answer(file.metadata.mimetype(), file.data.clone()))
}

/// People save the module as one file, so its parts are joined in the order of their names.
/// Only the list in the last part stays exported.
fn client_module() -> String {
    let mut names = Vec::from_iter(Files::iter().filter(|name| name.starts_with("client/")));
    names.sort_unstable();
    let parts = Vec::from_iter(
        names.iter().filter_map(|name| String::from_utf8(Files::get(name)?.data.into()).ok()),
    );
    parts
        .iter()
        .flat_map(|part| part.split_inclusive('\n'))
        .filter(|line| !line.starts_with("import ") && !line.starts_with("/** @import "))
        .map(|line| {
            line.strip_prefix("export ").filter(|rest| !rest.starts_with('{')).unwrap_or(line)
        })
        .collect()
}

fn answer(media_type: &str, body: impl IntoResponse) -> Response {
    let media_type = format!("{media_type}; charset=utf-8");
    let headers = [
        (header::CONTENT_TYPE, media_type.as_str()),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, body).into_response()
}
