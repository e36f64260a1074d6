//! Stopping on SIGTERM or Ctrl-C.

use std::{io, process, time::Duration};

use tokio_util::sync::CancellationToken;

const EXIT_DEADLINE: Duration = Duration::from_secs(15);

pub fn cancel_on_stop(stopping: CancellationToken) -> io::Result<()> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    tokio::spawn(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
        tracing::info!("finishing the requests in flight");
        stopping.cancel();
        // Every change is already committed, so whatever still hangs by then can be abandoned.
        tokio::time::sleep(EXIT_DEADLINE).await;
        process::exit(1);
    });
    Ok(())
}
