//! The command line: flags, logging and signals.

mod flags;
mod probe;

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use clap::Parser;
use tokio::net::TcpListener;
use tracing::Level;
use tracing_subscriber::{filter::Targets, prelude::*};

use self::flags::{Command, Flags, LogFormat};
use crate::http;

/// Runs the program. A failure is one plain line.
pub fn run() -> ExitCode {
    let flags = Flags::parse();
    let outcome = match flags.command {
        Some(Command::Health) => probe::check(&flags),
        None => serve(&flags),
    };
    outcome.map_or_else(
        |why| {
            eprintln!("inarow: {why}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[tokio::main]
async fn serve(flags: &Flags) -> Result<(), String> {
    start_logging(flags);
    let address = flags.address()?;
    let cannot_listen = |error| {
        format!("cannot listen on {address}: {error}; choose another address with --listen")
    };
    let listener = TcpListener::bind(&address).await.map_err(cannot_listen)?;
    tracing::info!("listening on http://{}", listener.local_addr().map_err(cannot_listen)?);
    axum::serve(listener, http::router(&flags.cors_origin)).await.map_err(|error| error.to_string())
}

fn start_logging(flags: &Flags) {
    let lines = tracing_subscriber::fmt::layer().with_target(false);
    let lines = match flags.log_format {
        LogFormat::Text => lines.with_ansi(io::stdout().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    // At finer levels, libraries log what passes through them, secrets included.
    let levels = Targets::new().with_default(Level::WARN).with_target("inarow", flags.log_level);
    tracing_subscriber::registry().with(lines).with(levels).init();
}
