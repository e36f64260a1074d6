//! Looks after the database's files. SQLite goes on writing to one that has been deleted or replaced,
//! and all that it then acknowledges is lost.

use std::{
    fs::{self, Metadata},
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use rusqlite::Connection;

use super::open::{BUSY_TIMEOUT, WAL_LIMIT};
use crate::store::StoreError;

/// In pages.
const EARLY_CHECKPOINT: i64 = 500;

pub struct Files {
    /// The database and its write-ahead log.
    paths: [PathBuf; 2],
    identities: [Identity; 2],
    last_seen: Sighting,
    wal_length: u64,
    trimmed_at: Instant,
}

/// When the database was last written, and what SQLite itself had done by then.
#[derive(Clone, Copy)]
struct Sighting {
    modified: SystemTime,
    frames: i64,
    checkpointed_frames: i64,
    /// It changes when another connection commits.
    data_version: i64,
}

impl Sighting {
    fn of(database: &Metadata, connection: &Connection) -> Result<Self, StoreError> {
        let modified = database.modified().map_err(StoreError::of)?;
        let progress = || {
            let (_, frames, checkpointed): (i64, _, _) = connection
                .prepare_cached("PRAGMA wal_checkpoint(NOOP)")?
                .query_one([], |row| row.try_into())?;
            Ok((
                frames,
                checkpointed,
                connection
                    .prepare_cached("PRAGMA data_version")?
                    .query_one([], |row| row.get(0))?,
            ))
        };
        let (frames, checkpointed_frames, data_version) =
            progress().map_err(|error: rusqlite::Error| StoreError::of(error))?;
        Ok(Self { modified, frames, checkpointed_frames, data_version })
    }

    /// SQLite writes to the database only in a checkpoint, so a write without one is a copy over it.
    fn follows(self, before: Self) -> bool {
        self.modified == before.modified
            || self.checkpointed_frames != before.checkpointed_frames
            || self.frames < before.frames
            || self.data_version != before.data_version
    }
}

type Identity = Option<(u64, u64)>;

#[cfg(unix)]
fn identity(file: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    Some((file.dev(), file.ino()))
}

/// Windows lets nobody delete or replace an open file.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> Identity {
    None
}

impl Files {
    pub fn at(path: &Path, connection: &Connection) -> Result<Self, StoreError> {
        let database = path.canonicalize().map_err(StoreError::of)?;
        let mut wal = database.clone().into_os_string();
        wal.push("-wal");
        let paths = [database, wal.into()];
        let [database, wal] =
            paths.each_ref().map(|path| fs::metadata(path).map_err(StoreError::of));
        let (database, wal) = (database?, wal?);
        let (identities, last_seen) =
            ([&database, &wal].map(identity), Sighting::of(&database, connection)?);
        Ok(Self { paths, identities, last_seen, wal_length: wal.len(), trimmed_at: Instant::now() })
    }

    /// Fails if the files are no longer the ones that were opened.
    pub fn check(&mut self, connection: &Connection) -> Result<(), StoreError> {
        if let [Ok(database), Ok(wal)] = self.paths.each_ref().map(fs::metadata)
            && [&database, &wal].map(identity) == self.identities
            && let seen = Sighting::of(&database, connection)?
            && seen.follows(self.last_seen)
        {
            (self.last_seen, self.wal_length) = (seen, wal.len());
            return Ok(());
        }
        Err(StoreError(format!(
            "{} or its -wal file has been deleted or replaced; restart the server",
            self.paths[0].display()
        )))
    }

    /// How many pages the log holds.
    pub fn frames(&self) -> i64 {
        self.last_seen.frames
    }

    /// Moves wait during a checkpoint. Putting it off pays only while the same pages are written again
    /// and again, so after bulk work, such as storing or deleting a long game, it comes in smaller steps.
    pub fn checkpoint_after_bulk(&self, connection: &Connection) {
        if self.last_seen.frames - self.last_seen.checkpointed_frames > EARLY_CHECKPOINT {
            _ = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
        }
    }

    /// Empties a log that a long reader has made grow, if that reader has left.
    pub fn trim_wal(&mut self, connection: &Connection) {
        if self.wal_length > WAL_LIMIT && self.trimmed_at.elapsed() >= Duration::from_secs(1) {
            _ = connection.busy_timeout(Duration::ZERO);
            _ = connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
            _ = connection.busy_timeout(BUSY_TIMEOUT);
            self.trimmed_at = Instant::now();
        }
    }
}
