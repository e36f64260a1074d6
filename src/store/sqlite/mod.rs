//! The SQLite store. One thread owns the connection, and commits all waiting writes together.
//!
//! Reads share that thread's queue, so a read sees the outcome of every write sent before it,
//! even one whose sender has stopped waiting.

mod disk;
mod file;
mod journal;
mod open;
mod removal;
mod statements;

use std::{
    iter,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Instant,
};

use async_trait::async_trait;
use prometheus_client::metrics::histogram::Histogram;
use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::oneshot;

use self::{disk::Disk, file::Files};
pub(super) use self::{
    journal::{rewrite, write},
    open::open_in_memory,
    statements::query,
};
use super::{BATCH, Backend, Bookmark, JobId, Options, Page, Statement, StoreError, Value, Write};
use crate::session::{GameId, Millis};

/// A task that writes more pages than this is bulk work.
const USUAL_PAGES: i64 = 24;

type Reply<T> = oneshot::Sender<Result<T, StoreError>>;

enum Task {
    Write(Write, Reply<bool>),
    Other(Box<dyn FnOnce(Access<'_>) + Send>),
}

type Access<'a> = Result<&'a mut Connection, StoreError>;

pub struct Sqlite {
    tasks: mpsc::Sender<Task>,
    is_nearly_full: Arc<AtomicBool>,
}

impl Sqlite {
    pub fn open(
        path: &Path,
        Options { disk_reserve, cache_bytes, .. }: Options,
        commit_time: Histogram,
    ) -> Result<Self, StoreError> {
        let in_file = |error: StoreError| StoreError(format!("{}: {error}", path.display()));
        let (connection, lock) = open::open(path, cache_bytes).map_err(in_file)?;
        let files = Files::at(path).map_err(StoreError::of).map_err(in_file)?;
        let mut disk = Disk::new(path.into(), disk_reserve);
        disk.measure(&connection);
        let is_nearly_full = Arc::clone(&disk.is_nearly_full);
        let (sender, tasks) = mpsc::channel();
        let work = move || {
            serve(connection, files, disk, &tasks, &commit_time);
            drop(lock);
        };
        thread::Builder::new().name("sqlite".into()).spawn(work).map_err(StoreError::of)?;
        Ok(Self { tasks: sender, is_nearly_full })
    }

    async fn run<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.send(|reply| {
            Task::Other(Box::new(|access| {
                _ = reply
                    .send(access.and_then(|connection| query(connection).map_err(StoreError::of)))
            }))
        })
        .await
    }

    async fn send<T>(&self, task: impl FnOnce(Reply<T>) -> Task) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.tasks.send(task(reply)).map_err(StoreError::of)?;
        answer.await.map_err(StoreError::of)?
    }
}

#[async_trait]
impl Backend for Sqlite {
    fn is_durable(&self) -> bool {
        true
    }

    fn is_nearly_full(&self) -> bool {
        self.is_nearly_full.load(Relaxed)
    }

    async fn write(&self, write: Write) -> Result<bool, StoreError> {
        self.send(|reply| Task::Write(write, reply)).await
    }

    async fn read(
        &self,
        bookmarks: Vec<Bookmark>,
        most: usize,
    ) -> Result<Vec<Option<Page>>, StoreError> {
        self.run(move |connection| {
            bookmarks.iter().map(|&at| journal::read(connection, at, most)).collect()
        })
        .await
    }

    fn rewrite(&self, id: GameId, seq: usize, text: String) -> Statement {
        rewrite(id, seq, text)
    }

    async fn query(&self, statement: Statement) -> Result<Vec<Vec<Value>>, StoreError> {
        self.run(move |connection| query(connection, &statement)).await
    }

    async fn expire(&self, cutoff: Millis, jobs_from: JobId) -> Result<bool, StoreError> {
        self.run(move |connection| removal::expire(connection, cutoff, jobs_from)).await
    }

    /// Leaves the store as one file, with nothing in its write-ahead log.
    async fn flush(&self) -> Result<(), StoreError> {
        let checkpoint = |connection: &mut Connection| {
            connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))
        };
        let is_blocked: bool = self.run(checkpoint).await?;
        if is_blocked { Err(StoreError("another program is reading it".into())) } else { Ok(()) }
    }
}

fn serve(
    mut connection: Connection,
    mut files: Files,
    mut disk: Disk,
    tasks: &mpsc::Receiver<Task>,
    commit_time: &Histogram,
) {
    let (mut writes, mut others) = (Vec::new(), Vec::new());
    while let Ok(first) = tasks.recv() {
        for task in iter::once(first).chain(tasks.try_iter()).take(BATCH) {
            match task {
                // Skip a task whose request has gone: it was never acknowledged.
                Task::Write(_, reply) if reply.is_closed() => {}
                Task::Write(write, reply) => writes.push((write, reply)),
                Task::Other(run) => others.push(run),
            }
        }
        let is_sound = files.check();
        let usual_end = files.frames() + USUAL_PAGES * (writes.len() + others.len()) as i64;
        if !writes.is_empty() {
            let started = Instant::now();
            let outcomes = is_sound
                .clone()
                .and_then(|()| {
                    commit(&mut connection, writes.iter().map(|(write, _)| write))
                        .map_err(StoreError::of)
                })
                .and_then(|outcomes| files.check().map(|()| outcomes))
                .unwrap_or_else(|error| vec![Err(error); writes.len()]);
            if writes.iter().any(
                |(write, _)| !matches!(write, Write::Commit(commit) if commit.entries.is_empty()),
            ) {
                commit_time.observe(started.elapsed().as_secs_f64());
            }
            for ((_, reply), outcome) in writes.drain(..).zip(outcomes) {
                _ = reply.send(outcome);
            }
        }
        let has_others = !others.is_empty();
        others.drain(..).for_each(|run| run(is_sound.clone().map(|()| &mut connection)));
        if has_others && is_sound.is_ok() {
            files.trim_wal(&connection);
            _ = files.check();
        }
        if files.frames() > usual_end && is_sound.is_ok() {
            files.checkpoint_after_bulk(&connection);
        }
        disk.measure(&connection);
    }
}

/// Each write's outcome. One that fails leaves the others be, unless SQLite gives up the transaction.
fn commit<'a>(
    connection: &mut Connection,
    writes: impl Iterator<Item = &'a Write>,
) -> rusqlite::Result<Vec<Result<bool, StoreError>>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut outcomes = Vec::new();
    for write in writes {
        match journal::write(&transaction, write) {
            Err(error) if transaction.is_autocommit() => return Err(error),
            outcome => outcomes.push(outcome.map_err(StoreError::of)),
        }
    }
    transaction.commit()?;
    Ok(outcomes)
}
