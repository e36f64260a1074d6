//! Looks after the database's files. SQLite goes on writing to one that has been deleted or replaced,
//! and all that it then acknowledges is lost.

use std::{
    fs::{self, File, Metadata},
    io::{self, Read, Seek},
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use rusqlite::Connection;

use super::open::{BUSY_TIMEOUT, WAL_LIMIT};
use crate::store::StoreError;

/// In pages.
const EARLY_CHECKPOINT: u32 = 500;

pub struct Files {
    /// The database and its write-ahead log.
    paths: [PathBuf; 2],
    identities: [Identity; 2],
    /// The `-shm` file. It stays open, since closing it would drop SQLite's locks on it.
    wal_index: File,
    /// When the database was last written, and the state of the log just before that was read.
    modified: SystemTime,
    wal: WalState,
    wal_length: u64,
    /// Once the files have been found replaced, no later checkpoint makes them sound again.
    is_replaced: bool,
    trimmed_at: Instant,
}

/// From the header of the WAL index, as https://sqlite.org/walformat.html lays it out. No pragma
/// shows another program's checkpoint while it is under way.
#[derive(Clone, Copy)]
struct WalState {
    frames: u32,
    /// It changes each time that the log starts again.
    salt: [u32; 2],
    /// The frames that have been copied to the database, and those that a checkpoint has set out to copy.
    backfilled: u32,
    backfill_attempted: u32,
}

impl WalState {
    fn read(mut wal_index: &File) -> io::Result<Self> {
        let mut header = [[0; 4]; 33];
        wal_index.rewind()?;
        wal_index.read_exact(header.as_flattened_mut())?;
        let word = |offset: usize| u32::from_ne_bytes(header[offset / 4]);
        Ok(Self {
            frames: word(16),
            salt: [word(32), word(36)],
            backfilled: word(96),
            backfill_attempted: word(128),
        })
    }

    /// Whether a checkpoint, by any program, ran at some time between this state and a later one.
    fn has_checkpoint_until(self, later: Self) -> bool {
        self.backfill_attempted > self.backfilled
            || (self.salt, self.backfill_attempted) != (later.salt, later.backfill_attempted)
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
    pub fn at(path: &Path) -> io::Result<Self> {
        let [database, wal, wal_index] = ["", "-wal", "-shm"].map(|suffix| {
            let mut name = path.canonicalize()?.into_os_string();
            name.push(suffix);
            io::Result::Ok(PathBuf::from(name))
        });
        let (paths, wal_index) = ([database?, wal?], File::open(wal_index?)?);
        let state = WalState::read(&wal_index)?;
        let (database, wal) = (fs::metadata(&paths[0])?, fs::metadata(&paths[1])?);
        Ok(Self {
            paths,
            identities: [&database, &wal].map(identity),
            wal_index,
            modified: database.modified()?,
            wal: state,
            wal_length: wal.len(),
            is_replaced: false,
            trimmed_at: Instant::now(),
        })
    }

    /// Fails if the files are no longer the ones that were opened.
    pub fn check(&mut self) -> Result<(), StoreError> {
        self.is_replaced = self.is_replaced
            || match self.are_unchanged() {
                Ok(are_unchanged) => !are_unchanged,
                Err(error) if error.kind() == io::ErrorKind::NotFound => true,
                // On Windows the index cannot be read while another program holds a lock on it.
                Err(_) => false,
            };
        if self.is_replaced {
            return Err(StoreError(format!(
                "{} or its -wal file has been deleted or replaced; restart the server",
                self.paths[0].display()
            )));
        }
        Ok(())
    }

    /// SQLite writes to the database only in a checkpoint, so any other write means that it was overwritten.
    fn are_unchanged(&mut self) -> io::Result<bool> {
        let state = WalState::read(&self.wal_index)?;
        let (database, wal) = (fs::metadata(&self.paths[0])?, fs::metadata(&self.paths[1])?);
        let modified = database.modified()?;
        let is_explained = modified == self.modified
            || self.wal.has_checkpoint_until(WalState::read(&self.wal_index)?);
        (self.modified, self.wal, self.wal_length) = (modified, state, wal.len());
        Ok(is_explained && [&database, &wal].map(identity) == self.identities)
    }

    /// How many pages the log holds.
    pub fn frames(&self) -> i64 {
        self.wal.frames.into()
    }

    /// Moves wait during a checkpoint. Putting it off pays only while the same pages are written again
    /// and again, so after bulk work, such as storing or deleting a long game, it comes in smaller steps.
    pub fn checkpoint_after_bulk(&self, connection: &Connection) {
        if self.wal.frames.saturating_sub(self.wal.backfilled) > EARLY_CHECKPOINT {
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
