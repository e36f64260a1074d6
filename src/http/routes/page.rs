//! The page at `/`, embedded in the binary.

use axum::{Router, http::header, routing::get};

use crate::http::App;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! files {
    ($($name:literal),+ $(,)?) => { [$((concat!("/page/", $name), include_str!(concat!("../page/", $name)))),+] };
}

pub fn page() -> Router<App> {
    let assets = files![
        "api.js",
        "board.css",
        "board.js",
        "players.js",
        "dom.js",
        "icon.svg",
        "main.js",
        "page.css",
        "seats.js",
        "setup.js",
        "table.js",
        "viewer.js",
        "words.js",
    ];
    let files = [("/", include_str!("../page/index.html"))].into_iter().chain(assets);
    files.fold(Router::new(), |router, (path, text)| {
        let media_type = match path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        let headers = [
            (header::CONTENT_TYPE, media_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router.route(path, get(async move || (headers, text)))
    })
}
