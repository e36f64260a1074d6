//! Reserves the last free disk space for the games in play.

use std::{
    fs,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use rusqlite::Connection;

/// Room for the log, and for a million moves.
const DEFAULT_RESERVE: u64 = 128 << 20;
const PAUSE: Duration = Duration::from_millis(50);

pub struct Disk {
    database: PathBuf,
    reserve: Option<u64>,
    measure_at: Instant,
    pub is_nearly_full: Arc<AtomicBool>,
}

impl Disk {
    pub fn new(database: PathBuf, reserve: Option<u64>) -> Self {
        Self { database, reserve, measure_at: Instant::now(), is_nearly_full: Arc::default() }
    }

    /// Brings `is_nearly_full` up to date, unless that has just been done.
    pub fn measure(&mut self, connection: &Connection) {
        if Instant::now() < self.measure_at {
            return;
        }
        self.measure_at = Instant::now() + PAUSE;
        let is_low = self.is_low(connection).unwrap_or(false);
        if !self.is_nearly_full.swap(is_low, Relaxed) && is_low {
            tracing::warn!(
                "the disk is nearly full, so new games are refused; make room, or shorten --retention"
            );
        }
    }

    /// The file never shrinks, so the pages of deleted games count as room. Those still in the log do not.
    fn is_low(&self, connection: &Connection) -> Option<bool> {
        let pragma = |sql| {
            connection
                .prepare_cached(sql)
                .ok()?
                .query_one([], |row| row.get::<_, u32>(0))
                .ok()
                .map(u64::from)
        };
        let pages = pragma("PRAGMA page_count")?.saturating_sub(pragma("PRAGMA freelist_count")?);
        let (disk, file) = (fs4::statvfs(&self.database).ok()?, fs::metadata(&self.database).ok()?);
        let reserve = self.reserve.unwrap_or(DEFAULT_RESERVE.min(disk.total_space() / 2));
        Some(
            disk.available_space() + file.len()
                < reserve.saturating_add(pages * pragma("PRAGMA page_size")?),
        )
    }
}
