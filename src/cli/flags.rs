//! The flags, each also read from `INAROW_<FLAG>`.

use std::{env, time::Duration};

use clap::{ArgAction, Parser, Subcommand, ValueEnum, builder::BoolishValueParser};
use tracing::Level;

use super::{analyze::AnalyzeFlags, convert::ConvertFlags, memory::MemoryFlags};
use crate::{http, sign_in::SignInFlags, store, webhooks::WebhookFlags};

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
    postgres_listen: bool,

    /// Whether to prepare statements, which spares PostgreSQL much work. Turn it on unless behind a transaction pooler
    #[arg(long, env = "INAROW_POSTGRES_PREPARE", value_name = "on|off", default_value = "off")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    postgres_prepare: bool,

    /// A game unchanged for this long is deleted
    #[arg(long, env = "INAROW_RETENTION", value_name = "TIME", default_value = "30d", value_parser = retention)]
    pub retention: Duration,

    /// SQLite's disk keeps this much for games in play: with less, new ones are refused [default: 128, or half of a smaller disk]
    #[arg(long, env = "INAROW_DISK_RESERVE", value_name = "MIB")]
    disk_reserve: Option<u32>,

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
    pub memory: MemoryFlags,

    #[command(flatten)]
    pub sign_in: SignInFlags,

    #[command(flatten)]
    pub webhooks: WebhookFlags,
}

#[derive(Subcommand)]
pub enum Task {
    /// Analyse a position on each line of a file, and write a JSON answer for each
    Analyze(AnalyzeFlags),
    /// Write every game of some records in another format
    Convert(ConvertFlags),
    /// Play as a Gomocup engine, on standard input and output. So does a copy whose name begins pbrain-
    Gomocup,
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
    pub fn store_options(&self) -> store::Options {
        let disk_reserve = self.disk_reserve.map(|mebibytes| u64::from(mebibytes) << 20);
        let cache_bytes = self.memory.plan().page_cache_bytes;
        let (listens, prepares) = (self.postgres_listen, self.postgres_prepare);
        store::Options { listens, prepares, disk_reserve, cache_bytes }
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
