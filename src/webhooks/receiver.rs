//! One attempt to deliver a webhook, signed as Standard Webhooks 1.0 asks.

use std::time::Duration;

use base64::{
    Engine,
    prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD},
};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::{Client, Url};
use sha2::Sha256;

use crate::{outbound, session, store::Webhook};

pub const TIMEOUT: Duration = Duration::from_secs(10);
const MIN_SECRET: usize = 24;
/// A short answer is read, so that its connection can be used again.
const MAX_ANSWER: usize = 16 << 10;

pub struct Receiver {
    client: Client,
    url: Url,
    key: Hmac<Sha256>,
}

impl Receiver {
    pub fn new(url: &str, secret: &str) -> Result<Self, String> {
        let url =
            outbound::web_url(url).ok_or("--webhook-url must begin with https:// or http://")?;
        let encoded =
            secret.trim().strip_prefix("whsec_").unwrap_or_default().trim_end_matches('=');
        let secret =
            BASE64_STANDARD_NO_PAD.decode(encoded).ok().filter(|secret| secret.len() >= MIN_SECRET);
        let key = secret.and_then(|secret| Hmac::new_from_slice(&secret).ok()).ok_or(
            "--webhook-secret must be `whsec_` and at least 24 bytes in base 64; make one with `echo whsec_$(openssl rand -base64 32)`",
        )?;
        Ok(Self { client: outbound::client(TIMEOUT)?, url, key })
    }

    pub async fn send(&self, Webhook { id, body, .. }: Webhook) -> Result<(), String> {
        let timestamp = session::system_time() / 1000;
        let signature = self
            .key
            .clone()
            .chain_update(format!("{id}.{timestamp}."))
            .chain_update(&body)
            .finalize();
        let request = self
            .client
            .post(self.url.clone())
            .header("content-type", "application/json")
            .header("webhook-id", id.to_string())
            .header("webhook-timestamp", timestamp)
            .header(
                "webhook-signature",
                format!("v1,{}", BASE64_STANDARD.encode(signature.into_bytes())),
            );
        let response = request.body(body).send().await.map_err(outbound::describe)?;
        let status = response.status();
        _ = outbound::read_body(response, MAX_ANSWER).await;
        status.is_success().then_some(()).ok_or_else(|| format!("it answered {status}"))
    }
}
