//! Connections that the server itself makes.

use std::{error::Error, sync::Arc, time::Duration};

use reqwest::{Client, Response, Url, redirect};
use rustls::{ClientConfig, ConfigBuilder, RootCertStore, WantsVerifier};

/// The start of every TLS configuration.
pub fn tls() -> Result<ConfigBuilder<ClientConfig, WantsVerifier>, rustls::Error> {
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but builds far faster than aws-lc"
    )]
    let provider = rustls::crypto::ring::default_provider();
    ClientConfig::builder_with_provider(Arc::new(provider)).with_safe_default_protocol_versions()
}

fn system_roots() -> RootCertStore {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    roots
}

/// A client that goes only where the operator says, and so follows no redirect.
pub fn client(timeout: Duration) -> Result<Client, String> {
    let tls = tls().map_err(|error| error.to_string())?.with_root_certificates(system_roots());
    Client::builder()
        .tls_backend_preconfigured(tls.with_no_client_auth())
        .redirect(redirect::Policy::none())
        .user_agent(concat!("inarow/", env!("CARGO_PKG_VERSION")))
        .timeout(timeout)
        .build()
        .map_err(describe)
}

/// The URL, if it is an http:// or https:// one.
pub fn web_url(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

/// An answer's body, unless it is longer than `limit`.
pub async fn read_body(mut response: Response, limit: usize) -> Result<Vec<u8>, String> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(describe)? {
        if body.len() + chunk.len() > limit {
            return Err(format!("its answer is longer than {limit} bytes"));
        }
        body.extend(chunk);
    }
    Ok(body)
}

/// A failure's deepest cause. The URL is left out, since it may hold a secret.
pub fn describe(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    causes.last().unwrap_or(&error).to_string()
}
