//! Looks after the database's files. SQLite goes on writing to one that has been deleted or replaced,
//! and all that it then acknowledges is lost.

use std::{
    fs::{self, Metadata},
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rusqlite::Connection;

use super::open::{BUSY_TIMEOUT, WAL_LIMIT};
use crate::store::StoreError;

pub struct Files {
    /// The database and its write-ahead log.
    paths: [PathBuf; 2],
    identities: [Identity; 2],
    /// The database's length. Only this process may shorten it.
    length: u64,
    wal_length: u64,
    trimmed_at: Instant,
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
        let database = path.canonicalize()?;
        let mut wal = database.clone().into_os_string();
        wal.push("-wal");
        let paths = [database, wal.into()];
        let identities = [identity(&fs::metadata(&paths[0])?), identity(&fs::metadata(&paths[1])?)];
        Ok(Self { paths, identities, length: 0, wal_length: 0, trimmed_at: Instant::now() })
    }

    /// Fails if the files are no longer the open ones, or if another program has cut the database short.
    pub fn check_before_work(&mut self) -> Result<(), StoreError> {
        self.check(self.length)
    }

    pub fn check_after_work(&mut self) -> Result<(), StoreError> {
        self.check(0)
    }

    fn check(&mut self, least_length: u64) -> Result<(), StoreError> {
        match self.paths.each_ref().map(fs::metadata) {
            [Ok(database), Ok(wal)]
                if [&database, &wal].map(identity) == self.identities
                    && database.len() >= least_length =>
            {
                (self.length, self.wal_length) = (database.len(), wal.len());
                Ok(())
            }
            _ => Err(StoreError(format!(
                "{} or its -wal file has been deleted or replaced; restart the server",
                self.paths[0].display()
            ))),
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
