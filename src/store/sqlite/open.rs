//! Opening, locking and migrating the database file.

use std::{
    fs::{File, TryLockError},
    path::{self, Path},
    time::Duration,
};

use rusqlite::{Connection, TransactionBehavior};

use crate::store::{StoreError, schema};

pub const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// In pages. A checkpoint copies each changed page once, so fewer checkpoints copy less.
const CHECKPOINT: u32 = 8000;
/// In bytes, with room for the commits that follow a checkpoint's start.
pub const WAL_LIMIT: u64 = 40 << 20;
/// Marks the file as ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"inar");

/// The connection, and a lock that keeps other servers out for as long as it is held.
pub fn open(path: &Path, cache_bytes: usize) -> Result<(Connection, File), StoreError> {
    // SQLite would take a relative name such as `:memory:` for something other than a file.
    let mut connection =
        Connection::open(path::absolute(path).map_err(StoreError::of)?).map_err(StoreError::of)?;
    let lock = lock(path)?;
    let pragma = |name| {
        connection
            .pragma_query_value(None, name, |row| row.get::<_, i32>(0))
            .map_err(StoreError::of)
    };
    // Litestream may have put its own tables into a new file.
    let has_tables = connection
        .prepare("SELECT 1 FROM sqlite_schema WHERE name NOT GLOB '_litestream*'")
        .and_then(|mut query| query.exists([]));
    if pragma("application_id")? != APPLICATION_ID && has_tables.map_err(StoreError::of)? {
        return Err(StoreError("it is another program's database; name a new file".into()));
    }
    let version = pragma("user_version")? as usize;
    let migrations = schema::migrations("sqlite");
    if version > migrations.len() {
        return Err(StoreError::newer_schema(version, migrations.len()));
    }
    prepare(&mut connection, &migrations, version).map_err(StoreError::of)?;
    // A negative size is in KiB.
    let cache_size = -((cache_bytes >> 10) as i64);
    connection.pragma_update(None, "cache_size", cache_size).map_err(StoreError::of)?;
    Ok((connection, lock))
}

pub fn open_in_memory() -> rusqlite::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    prepare(&mut connection, &schema::migrations("sqlite"), 0).and(Ok(connection))
}

/// SQLite's own exclusive mode would also shut out backups, so the lock is a file of its own.
fn lock(path: &Path) -> Result<File, StoreError> {
    let path = path.canonicalize().map_err(StoreError::of)?.with_added_extension("lock");
    let file = File::create(path).map_err(StoreError::of)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(StoreError("another inarow is using it; stop that one, name another file, or share a PostgreSQL store".into()))
        }
        Err(error) => Err(StoreError::of(error)),
    }
}

fn prepare(
    connection: &mut Connection,
    migrations: &[String],
    version: usize,
) -> rusqlite::Result<()> {
    connection.set_prepared_statement_cache_capacity(128);
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // In WAL mode, only FULL survives a power cut. macOS also needs `fullfsync`.
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;",
    )?;
    connection.pragma_update(None, "wal_autocheckpoint", CHECKPOINT)?;
    if version < migrations.len() {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        migrations[version..]
            .iter()
            .try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", migrations.len() as i32)?;
        transaction.commit()?;
    }
    connection.pragma_update(None, "journal_mode", "WAL")?;
    // The first read makes the log's file.
    connection.query_one("SELECT count FROM probe", [], |_| Ok(()))?;
    // After a crash, the log looks as if a checkpoint were under way until one has run.
    connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")
}
