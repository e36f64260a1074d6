//! The flags of the HTTP layer.

use std::{net::IpAddr, num::NonZeroU32, str::FromStr, time::Duration};

use clap::{ArgAction, builder::BoolishValueParser};
use ipnet::IpNet;
use sha2::{Digest, Sha256, digest::Output};
use subtle::ConstantTimeEq;

use super::origin::AllowedOrigin;

#[derive(Clone, clap::Args)]
pub struct Settings {
    /// An origin whose pages may call the service, such as https://*.example.com. Repeat it, or use commas [default: any]
    #[arg(
        long,
        env = "INAROW_CORS_ORIGIN",
        value_name = "ORIGIN",
        value_delimiter = ',',
        help_heading = "Access"
    )]
    pub cors_origin: Vec<AllowedOrigin>,

    /// A key that /metrics, judging, and making games, tournaments or guests then need in X-API-Key
    #[arg(
        long,
        env = "INAROW_API_KEY",
        value_name = "KEY",
        hide_env_values = true,
        help_heading = "Access"
    )]
    pub api_key: Option<Key>,

    /// A key of at least 16 characters that opens /admin in X-Admin-Key, and stands in for the API key
    #[arg(
        long,
        env = "INAROW_ADMIN_KEY",
        value_name = "KEY",
        hide_env_values = true,
        allow_hyphen_values = true,
        help_heading = "Access"
    )]
    pub admin_key: Option<Key>,

    /// Whether guest tokens are given out and accepted
    #[arg(
        long,
        env = "INAROW_GUESTS",
        value_name = "on|off",
        default_value = "on",
        help_heading = "Access"
    )]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub guests: bool,

    /// Whether guests may play rated games
    #[arg(
        long,
        env = "INAROW_RATED_GUESTS",
        value_name = "on|off",
        default_value = "on",
        help_heading = "Access"
    )]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub rated_guests: bool,

    /// The most requests a second from one client [default: off]
    #[arg(long, env = "INAROW_RATE_LIMIT", value_name = "N", value_parser = rate, help_heading = "Access")]
    pub rate_limit: Option<Rate>,

    /// An address or network whose X-Forwarded-For counts. Repeat it, or use commas
    #[arg(
        long,
        env = "INAROW_TRUSTED_PROXY",
        value_name = "CIDR",
        value_delimiter = ',',
        help_heading = "Access"
    )]
    #[arg(value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,

    /// The largest `time_ms` of an analysis
    #[arg(
        long,
        env = "INAROW_MAX_ANALYSIS_MS",
        value_name = "MS",
        default_value = "10000",
        help_heading = "Limits"
    )]
    pub max_analysis_ms: NonZeroU32,

    /// How long a new connection has to send a request's head, and a request its body
    #[arg(
        long,
        env = "INAROW_REQUEST_TIMEOUT",
        value_name = "TIME",
        default_value = "30s",
        help_heading = "Limits"
    )]
    #[arg(value_parser = timeout)]
    pub request_timeout: Duration,

    /// How long a connection may stall or sit idle between requests
    #[arg(
        long,
        env = "INAROW_IDLE_TIMEOUT",
        value_name = "TIME",
        default_value = "75s",
        help_heading = "Limits"
    )]
    #[arg(value_parser = timeout)]
    pub idle_timeout: Duration,
}

impl Settings {
    /// Done after parsing, since clap would print a faulty key.
    pub fn check(&self) -> Result<(), &'static str> {
        for origin in self.cors_origin.iter().filter_map(AllowedOrigin::impossible) {
            tracing::warn!(
                "--cors-origin {origin} can never match; give a scheme, a host and a port, with `*.` only at the start of the host"
            );
        }
        if self.api_key.as_ref().is_some_and(|key| key.is_short) {
            tracing::warn!(
                "--api-key is short enough to be guessed; use at least 16 random characters"
            );
        }
        match &self.admin_key {
            Some(key) if key.is_short => Err(
                "--admin-key needs at least 16 characters; make one with `openssl rand -hex 32`",
            ),
            Some(key) if self.api_key.as_ref().is_some_and(|other| other.hash == key.hash) => Err(
                "--admin-key is the same as --api-key, which apps may carry; give it a key of its own",
            ),
            _ => Ok(()),
        }
    }
}

/// A key, kept as its hash, so that a comparison takes the same time whatever is sent.
#[derive(Clone)]
pub struct Key {
    hash: Output<Sha256>,
    is_short: bool,
}

impl Key {
    pub fn matches(&self, sent: &[u8]) -> bool {
        Sha256::digest(sent).ct_eq(&self.hash).into()
    }
}

impl FromStr for Key {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A key from a file often ends in a line end, which no header could carry.
        match text.trim_ascii() {
            "" => Err("a key cannot be empty"),
            key => Ok(Self { hash: Sha256::digest(key), is_short: key.len() < 16 }),
        }
    }
}

/// Requests a second, unless the limit is off.
#[derive(Clone, Copy)]
pub struct Rate(pub Option<NonZeroU32>);

fn rate(text: &str) -> Result<Rate, &'static str> {
    if text.eq_ignore_ascii_case("off") {
        return Ok(Rate(None));
    }
    text.parse().map(|rate| Rate(Some(rate))).map_err(|_| "give a whole number from 1, or `off`")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "give an address such as 10.0.0.7, or a network such as 10.0.0.0/8")
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    let range = Duration::from_millis(100)..=Duration::from_hours(24);
    humantime::parse_duration(text)
        .ok()
        .filter(|time| range.contains(time))
        .ok_or("give a time from 100ms to 24h, such as 30s")
}
