//! The spec, and a browser for it that needs no network.

use std::sync::Arc;

use axum::{
    Router,
    body::Bytes,
    http::{Uri, header::CONTENT_TYPE},
    response::{Html, IntoResponse, Response},
    routing::get,
};
use utoipa::openapi::OpenApi;
use utoipa_swagger_ui::Config;

use crate::http::{
    App,
    problem::{Code, Problem},
    spec,
};

pub fn docs(spec: &OpenApi) -> Router<App> {
    let yaml = Bytes::from(spec::to_yaml(spec).expect("the spec is plain data"));
    Router::new()
        .route("/openapi.yaml", get(async || ([(CONTENT_TYPE, "application/yaml")], yaml)))
        .route("/docs", get(index))
        .route("/docs/", get(index))
        .route("/docs/{file}", get(asset))
}

async fn index() -> Result<Html<String>, Problem> {
    let page = String::from_utf8_lossy(&file("index.html")?.1).into_owned();
    // The page names its assets relative to a folder.
    Ok(Html(page.replace("<title>Swagger UI", r#"<base href="/docs/"><title>inarow API"#)))
}

async fn asset(uri: Uri) -> Result<Response, Problem> {
    let (media_type, bytes) = file(uri.path().trim_start_matches("/docs/"))?;
    Ok(([(CONTENT_TYPE, media_type)], bytes).into_response())
}

fn file(name: &str) -> Result<(String, Vec<u8>), Problem> {
    let config = Config::from("/openapi.yaml").use_base_layout().validator_url("none");
    match utoipa_swagger_ui::serve(name, Arc::new(config)) {
        Ok(Some(file)) => Ok((file.content_type, file.bytes.into_owned())),
        _ => Err(Problem::new(Code::NotFound, "the docs have no such file; open /docs")),
    }
}
