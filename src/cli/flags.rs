//! The flags, each also read from `INAROW_<FLAG>`.

use std::env;

use clap::{Parser, Subcommand, ValueEnum};
use tracing::Level;

use crate::http::Origin;

/// The referee for k-in-a-row games. With no arguments it serves, with its manual at /docs.
#[derive(Parser)]
#[command(name = "inarow", version)]
pub struct Flags {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Where to serve [default: 127.0.0.1:8080, or 0.0.0.0:$PORT when PORT is set]
    #[arg(long, env = "INAROW_LISTEN", value_name = "HOST:PORT", global = true)]
    listen: Option<String>,

    /// Where games are kept
    #[arg(long, env = "INAROW_STORE", default_value = "memory", value_parser = ["memory"])]
    store: String,

    /// An origin whose pages may call the service. Repeat it, or use commas [default: any]
    #[arg(long, env = "INAROW_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    pub cors_origin: Vec<Origin>,

    /// How log lines are written to standard output
    #[arg(
        long,
        env = "INAROW_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    pub log_format: LogFormat,

    /// The finest level logged: error, warn, info or debug
    #[arg(long, env = "INAROW_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub log_level: Level,
}

#[derive(Clone, Copy, Subcommand)]
pub enum Command {
    /// Exit with 0 if the server at --listen is healthy, for a container's HEALTHCHECK
    Health,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Flags {
    pub fn address(&self) -> Result<String, String> {
        match (&self.listen, env::var("PORT")) {
            (Some(address), _) => Ok(address.clone()),
            (None, Ok(port)) => match port.trim().parse::<u16>() {
                Ok(port) => Ok(format!("0.0.0.0:{port}")),
                Err(_) => Err(format!("PORT is {port:?}, but must be a number up to 65535")),
            },
            (None, Err(_)) => Ok("127.0.0.1:8080".into()),
        }
    }
}
