//! The flags, each also read from `INAROW_<FLAG>`.

use std::{env, num::NonZeroUsize, time::Duration};

use clap::{ArgAction, Parser, Subcommand, ValueEnum, builder::BoolishValueParser};
use tracing::Level;

use crate::{games::Limits, http, sign_in::SignInFlags, webhooks::WebhookFlags};

/// The referee for k-in-a-row games. With no arguments it serves, with its manual at /docs.
#[derive(Parser)]
#[command(name = "inarow", version)]
pub struct Flags {
    #[command(subcommand)]
    pub command: Option<Task>,

    /// Where to serve [default: 127.0.0.1:8080, or 0.0.0.0:$PORT when PORT is set]
    #[arg(long, env = "INAROW_LISTEN", value_name = "HOST:PORT", global = true)]
    listen: Option<String>,

    /// Where games are kept: sqlite:PATH, memory, or a postgres:// URL
    // Parsed later, since clap would print a faulty URL with its password.
    #[arg(
        long,
        env = "INAROW_STORE",
        default_value = "sqlite:inarow.db",
        hide_env_values = true,
        global = true
    )]
    pub store: String,

    /// Whether to hear of other replicas' moves through LISTEN. Turn it off behind a transaction pooler
    #[arg(long, env = "INAROW_POSTGRES_LISTEN", value_name = "on|off", default_value = "on")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub postgres_listen: bool,

    /// A game unchanged for this long is deleted
    #[arg(long, env = "INAROW_RETENTION", value_name = "TIME", default_value = "30d", value_parser = retention)]
    retention: Duration,

    /// The most games in memory. Past it, a durable store evicts idle ones, and `memory` refuses new ones
    #[arg(
        long,
        env = "INAROW_MAX_GAMES",
        value_name = "N",
        default_value = "1000000",
        help_heading = "Limits"
    )]
    max_games: NonZeroUsize,

    /// The memory for games, which works as --max-games does [default: 1 KiB a game, and at least 128]
    #[arg(long, env = "INAROW_GAME_MEMORY", value_name = "MIB", help_heading = "Limits")]
    game_memory: Option<NonZeroUsize>,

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

    #[command(flatten)]
    pub http: http::Settings,

    #[command(flatten)]
    pub sign_in: SignInFlags,

    #[command(flatten)]
    pub webhooks: WebhookFlags,
}

#[derive(Clone, Copy, Subcommand)]
pub enum Task {
    /// Exit with 0 if the server at --listen is healthy, for a container's HEALTHCHECK
    Health,
    /// Bring the schema of --store up to date and exit, for a role that may create tables
    Migrate,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Flags {
    pub fn limits(&self) -> Limits {
        let games = self.max_games.get();
        let mebibytes = self.game_memory.map_or((games >> 10).max(128), NonZeroUsize::get);
        Limits { games, bytes: mebibytes.saturating_mul(1 << 20), retention: self.retention }
    }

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

fn retention(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
    time.ok_or("give a time above zero, with its unit, such as 30d, 12h or 90s")
}
