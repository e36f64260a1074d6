//! Stopping on SIGTERM or Ctrl-C.

use std::io;

use tokio_util::sync::CancellationToken;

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
    });
    Ok(())
}
