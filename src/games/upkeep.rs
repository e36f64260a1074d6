//! Background work: the heartbeat, expiry, deadlines, jobs, tournaments and news from replicas.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::Games;
use crate::session;

impl Games {
    /// Runs for as long as the server does.
    pub async fn keep_up(&'static self, stopping: &CancellationToken) {
        tokio::join!(
            self.beat(stopping),
            self.expire_old_games(),
            self.meet_stored_deadlines(),
            self.follow_replicas(),
            self.store.relay_signals(),
            self.keep_presence(),
            self.reunite_waiters(),
            self.do_jobs(),
            self.keep_ratings(),
            self.direct_tournaments(),
            watch_the_clock()
        );
    }
}

/// Warns when the system clock jumps, since games keep to a monotonic one.
async fn watch_the_clock() {
    let mut reported = 0;
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        let seconds = (session::system_time() - session::now()) / 1000;
        if seconds.abs_diff(reported) >= 5 {
            tracing::warn!(
                "the system clock has jumped by {seconds} s; games keep the old time until a restart"
            );
            reported = seconds;
        }
    }
}
