//! Appends the waiting changes of many games in one statement.

use std::time::Instant;

use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot};
use tokio_postgres::{Error, error::Severity, types::Type};

use super::{
    connect::{Database, Lease},
    query::Query,
};
use crate::store::{BATCH, JournalEntry, StoreError, TIMEOUT};

/// Rows are locked in the order of their ids, so that two replicas' batches cannot deadlock.
const APPEND: &str = "
    WITH locked AS MATERIALIZED (
        SELECT id FROM inarow_games WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE
    ), won AS (
        UPDATE inarow_games AS game SET changes = wanted.seq + 1, changed_at = wanted.at,
            alarm = CASE WHEN NOT wanted.ends_deadline THEN least(game.alarm, wanted.deadline) END
        FROM unnest($1, $2, $3, $4, $5, $6, $7) WITH ORDINALITY
            AS wanted (id, seq, previous_at, at, body, deadline, ends_deadline, place)
        WHERE game.id = ANY(ARRAY(SELECT id FROM locked)) AND game.id = wanted.id
            AND game.changes = wanted.seq AND game.changed_at = wanted.previous_at
        RETURNING wanted.*
    ), stored AS (
        INSERT INTO inarow_changes SELECT id, seq, body FROM won
    )
    SELECT place FROM won";

type Pending = (JournalEntry, oneshot::Sender<Result<bool, StoreError>>);

pub struct Appender(mpsc::UnboundedSender<Pending>);

impl Appender {
    pub fn start(database: Database, commit_time: Histogram) -> Self {
        let (sender, mut queue) = mpsc::unbounded_channel::<Pending>();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, BATCH).await > 0 {
                // Skip appends whose request has gone: they were never acknowledged.
                batch.retain(|(_, reply)| !reply.is_closed());
                if batch.is_empty() {
                    continue;
                }
                let (started, entries) =
                    (Instant::now(), Vec::from_iter(batch.iter().map(|pending| &pending.0)));
                let outcomes = tokio::time::timeout(TIMEOUT, commit(&database, &entries)).await;
                let outcomes = outcomes.unwrap_or_else(|_| Err(StoreError::timed_out()));
                commit_time.observe(started.elapsed().as_secs_f64());
                let outcomes = outcomes.unwrap_or_else(|error| vec![Err(error); batch.len()]);
                for ((_, reply), outcome) in batch.drain(..).zip(outcomes) {
                    _ = reply.send(outcome);
                }
            }
        });
        Self(sender)
    }

    pub async fn append(&self, entry: JournalEntry) -> Result<bool, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.0.send((entry, reply)).map_err(StoreError::of)?;
        answer.await.map_err(StoreError::of)?
    }
}

/// Each entry's outcome. If the database refuses the batch, each is tried alone, so that only the one at fault fails.
async fn commit(
    database: &Database,
    entries: &[&JournalEntry],
) -> Result<Vec<Result<bool, StoreError>>, StoreError> {
    let mut lease = database.lease().await?;
    let is_refusal = |error: &Error| {
        error.as_db_error().is_some_and(|error| error.parsed_severity() == Some(Severity::Error))
    };
    let outcomes = match append(&mut lease, entries).await {
        Ok(outcomes) => outcomes.into_iter().map(Ok).collect(),
        Err(error) if entries.len() > 1 && is_refusal(&error) => {
            let mut outcomes = Vec::new();
            for entry in entries {
                let outcome = append(&mut lease, &[entry]).await;
                outcomes.push(outcome.map(|won| won[0]).map_err(StoreError::of));
            }
            return Ok(outcomes);
        }
        Err(error) => return Err(error.into()),
    };
    lease.release();
    Ok(outcomes)
}

/// Says which of them were appended.
async fn append(lease: &mut Lease<'_>, entries: &[&JournalEntry]) -> Result<Vec<bool>, Error> {
    let mut outcomes = vec![false; entries.len()];
    for row in lease.alone(appending(entries)).await? {
        outcomes[row.get::<_, i64>(0) as usize - 1] = true;
    }
    Ok(outcomes)
}

/// Appends each entry whose game is still at the tip that it names, and gives a row with its place.
pub fn appending<'a>(entries: &[&'a JournalEntry]) -> Query<'a> {
    fn column<'a, T>(
        entries: &[&'a JournalEntry],
        value: impl Fn(&'a JournalEntry) -> T,
    ) -> Vec<T> {
        entries.iter().copied().map(value).collect()
    }
    Query::new(APPEND)
        .with(column(entries, |entry| entry.id.0.as_slice()), Type::BYTEA_ARRAY)
        .with(column(entries, |entry| entry.after.map(|tip| tip.changes as i32)), Type::INT4_ARRAY)
        .with(column(entries, |entry| entry.after.map(|tip| tip.changed_at)), Type::INT8_ARRAY)
        .with(column(entries, |entry| entry.at), Type::INT8_ARRAY)
        .with(column(entries, |entry| entry.text.as_str()), Type::TEXT_ARRAY)
        .with(column(entries, |entry| entry.deadline.flatten()), Type::INT8_ARRAY)
        .with(column(entries, |entry| entry.deadline == Some(None)), Type::BOOL_ARRAY)
}
