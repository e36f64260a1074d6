//! The commands that open the store: serving, and migrating.

use std::io::{self, IsTerminal};

use prometheus_client::registry::Registry;
use tokio::{net::TcpListener, runtime::Runtime};
use tokio_util::sync::CancellationToken;
use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{filter::Targets, prelude::*};

use super::{
    flags::{Flags, LogFormat},
    signals,
};
use crate::{
    games::{Announcer, Games, Limits},
    http::{self, Components},
    search_pool::SearchPool,
    sign_in::SignIn,
    store::Store,
    webhooks::Webhooks,
};

pub fn block_on(task: impl Future<Output = Result<(), String>>) -> Result<(), String> {
    let runtime = Runtime::new().map_err(|error| error.to_string())?;
    let outcome = runtime.block_on(task);
    // A search that outlived the deadline must not hold up the exit.
    runtime.shutdown_background();
    outcome
}

pub async fn migrate(flags: &Flags) -> Result<(), String> {
    let _flush_at_exit = start_logging(flags);
    open_store(flags, &mut Registry::default())
        .await?
        .flush()
        .await
        .map_err(|error| error.to_string())?;
    tracing::info!("the schema is up to date");
    Ok(())
}

async fn open_store(flags: &Flags, metrics: &mut Registry) -> Result<Store, String> {
    let store = Store::open(&flags.store.parse()?, flags.store_options(), metrics).await;
    store.map_err(|error| format!("cannot open the store: {error}"))
}

pub async fn serve(flags: &Flags) -> Result<(), String> {
    let _flush_at_exit = start_logging(flags);
    let address = flags.address()?;
    let cannot_listen = |error| {
        format!("cannot listen on {address}: {error}; choose another address with --listen")
    };
    let listener = TcpListener::bind(&address).await.map_err(cannot_listen)?;
    let components = open(flags).await?;
    // Each connection is a file, and the usual soft limit is 1,024.
    _ = rlimit::increase_nofile_limit(u64::MAX);

    let stopping = CancellationToken::new();
    signals::cancel_on_stop(stopping.clone()).map_err(|error| error.to_string())?;
    tracing::info!("listening on http://{}", listener.local_addr().map_err(cannot_listen)?);
    http::serve(listener, components, stopping).await;
    tracing::info!("stopped");
    Ok(())
}

/// The store is opened last, so that a faulty flag leaves no file behind.
async fn open(flags: &Flags) -> Result<Components, String> {
    let mut metrics = Registry::with_prefix("inarow");
    flags.http.check()?;
    let sign_in = SignIn::new(&flags.sign_in).await?;
    let webhooks = Webhooks::new(&flags.webhooks, &mut metrics)?;
    let store = open_store(flags, &mut metrics).await?;
    let announcer = Announcer {
        wanted: flags.webhooks.wanted(),
        body: http::webhook_body,
        erasure_body: http::erasure_body,
        tournament_body: http::tournament_webhook_body,
    };
    let plan = flags.memory.plan();
    let limits = Limits {
        games: plan.games,
        bytes: plan.game_bytes,
        retention: flags.retention,
        rates_guests: flags.http.rated_guests,
    };
    let games = Games::new(store, SearchPool::new(plan.search_threads), limits, announcer)
        .map_err(|error| error.to_string())?;
    Ok(Components {
        settings: flags.http.clone(),
        capacity: plan.http,
        games,
        sign_in,
        webhooks,
        metrics,
    })
}

fn start_logging(flags: &Flags) -> WorkerGuard {
    // If nobody reads the log, lines are dropped and the server goes on.
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(16_384).finish(io::stdout());
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(writer);
    let lines = match flags.log_format {
        LogFormat::Text => lines.with_ansi(io::stdout().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    // At finer levels, libraries log what passes through them, secrets included.
    let levels = Targets::new().with_default(Level::WARN).with_target("inarow", flags.log_level);
    tracing_subscriber::registry().with(lines).with(levels).init();
    guard
}
