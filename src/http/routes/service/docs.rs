//! The spec, and a browser for it that needs no network.

use std::sync::Arc;

use axum::{
    body::Bytes,
    http::header::CONTENT_TYPE,
    response::{Html, IntoResponse, Response},
    routing::{MethodRouter, get},
};
use utoipa::openapi::OpenApi;
use utoipa_swagger_ui::Config;

use crate::http::{
    app::App,
    error::{Code, Problem},
    extract::Path,
    openapi,
};

pub fn files(spec: &OpenApi) -> Vec<(&'static str, MethodRouter<App>)> {
    let yaml = Bytes::from(openapi::to_yaml(spec).expect("the spec is plain data"));
    vec![
        ("/openapi.yaml", get(async || ([(CONTENT_TYPE, "application/yaml")], yaml))),
        ("/docs", get(index)),
        ("/docs/", get(index)),
        ("/docs/{file}", get(asset)),
    ]
}

async fn index() -> Result<Html<String>, Problem> {
    let page = String::from_utf8_lossy(&file("index.html")?.1).into_owned();
    // The page names its assets relative to a folder.
    let head = r#"<base href="/docs/"><meta name="viewport" content="width=device-width, initial-scale=1"><title>inarow API"#;
    Ok(Html(page.replace("<title>Swagger UI", head)))
}

async fn asset(Path(name): Path<String>) -> Result<Response, Problem> {
    let (media_type, bytes) = file(&name)?;
    Ok(([(CONTENT_TYPE, media_type)], bytes).into_response())
}

fn file(name: &str) -> Result<(String, Vec<u8>), Problem> {
    let config = Config::from("/openapi.yaml").use_base_layout().validator_url("none");
    match utoipa_swagger_ui::serve(name, Arc::new(config)) {
        Ok(Some(file)) => Ok((file.content_type, file.bytes.into_owned())),
        _ => Err(Problem::new(Code::NotFound, "the docs have no such file; open /docs")),
    }
}
