//! The time that games go by.

use std::{
    sync::LazyLock,
    time::{Instant, SystemTime, UNIX_EPOCH},
};

/// Milliseconds, as a length of time or since the Unix epoch.
pub type Millis = i64;

/// The system's time at the start, and a monotonic clock from then on. So setting the system's
/// clock neither times a player out, expires a game nor freezes a game's clock.
pub fn now() -> Millis {
    static START: LazyLock<(SystemTime, Instant)> =
        LazyLock::new(|| (SystemTime::now(), Instant::now()));
    since_epoch(START.0 + START.1.elapsed())
}

/// For what other machines compare with their own clocks.
pub fn system_time() -> Millis {
    since_epoch(SystemTime::now())
}

fn since_epoch(time: SystemTime) -> Millis {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Millis)
}
