//! One attempt to deliver a webhook, signed as Standard Webhooks 1.0 asks.

use std::time::{Duration, SystemTime};

use base64::{
    Engine,
    prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD},
};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::{Client, Response, StatusCode, Url, header::RETRY_AFTER};
use sha2::Sha256;

use crate::{
    outbound,
    session::{self, Millis},
};

pub const TIMEOUT: Duration = Duration::from_secs(15);
const MIN_SECRET: usize = 24;
/// A short answer is read, so that its connection can be used again.
const MAX_ANSWER: usize = 16 << 10;

pub struct Receiver {
    client: Client,
    url: Url,
    /// Several, while one secret replaces another.
    keys: Vec<Hmac<Sha256>>,
}

pub enum Failure {
    /// The receiver wants this webhook no more.
    Gone,
    ForNow {
        why: String,
        retry_after: Option<Millis>,
    },
}

impl Receiver {
    pub fn new(url: &str, secrets: &[String]) -> Result<Self, String> {
        let url =
            outbound::web_url(url).ok_or("--webhook-url must begin with https:// or http://")?;
        let keys = secrets.iter().map(|secret| key(secret)).collect::<Option<_>>().ok_or(
            "--webhook-secret must be `whsec_` and at least 24 bytes in base 64; make one with `echo whsec_$(openssl rand -base64 32)`",
        )?;
        Ok(Self { client: outbound::client(TIMEOUT)?, url, keys })
    }

    pub async fn send(&self, id: &str, body: String) -> Result<(), Failure> {
        let timestamp = session::system_time() / 1000;
        let signatures = self.keys.iter().map(|key| {
            let signed = key.clone().chain_update(format!("{id}.{timestamp}.")).chain_update(&body);
            format!("v1,{}", BASE64_STANDARD.encode(signed.finalize().into_bytes()))
        });
        let request = self
            .client
            .post(self.url.clone())
            .header("content-type", "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp)
            .header("webhook-signature", Vec::from_iter(signatures).join(" "));
        let unanswered =
            |error| Failure::ForNow { why: outbound::describe(error), retry_after: None };
        let response = request.body(body).send().await.map_err(unanswered)?;
        let (status, retry_after) = (response.status(), retry_after(&response));
        _ = outbound::read_body(response, MAX_ANSWER).await;
        match status {
            StatusCode::GONE => Err(Failure::Gone),
            _ if status.is_success() => Ok(()),
            _ => Err(Failure::ForNow { why: format!("it answered {status}"), retry_after }),
        }
    }
}

fn key(secret: &str) -> Option<Hmac<Sha256>> {
    let encoded = secret.trim().strip_prefix("whsec_")?.trim_end_matches('=');
    let secret = BASE64_STANDARD_NO_PAD.decode(encoded).ok()?;
    Hmac::new_from_slice(&secret).ok().filter(|_| secret.len() >= MIN_SECRET)
}

/// The header holds seconds or a date.
fn retry_after(response: &Response) -> Option<Millis> {
    let text = response.headers().get(RETRY_AFTER)?.to_str().ok()?;
    let until_date =
        || httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok();
    let wait = text.parse().ok().map(Duration::from_secs).or_else(until_date)?;
    Some(wait.as_millis().try_into().unwrap_or(Millis::MAX))
}
