//! Appends the waiting changes of many games in one statement.

use std::time::Instant;

use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot};
use tokio_postgres::{Client, Error, error::Severity, types::Type};

use super::connect::Database;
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
    let lease = database.lease().await?;
    let is_refusal = |error: &Error| {
        error.as_db_error().is_some_and(|error| error.parsed_severity() == Some(Severity::Error))
    };
    let outcomes = match lease.alone(append(&lease, entries)).await {
        Ok(outcomes) => outcomes.into_iter().map(Ok).collect(),
        Err(error) if entries.len() > 1 && is_refusal(&error) => {
            let mut outcomes = Vec::new();
            for entry in entries {
                outcomes.push(
                    lease
                        .alone(append(&lease, &[entry]))
                        .await
                        .map(|won| won[0])
                        .map_err(StoreError::of),
                );
            }
            return Ok(outcomes);
        }
        Err(error) => return Err(error.into()),
    };
    lease.release();
    Ok(outcomes)
}

/// Appends each entry whose game is still at the tip that it names, and says which those were.
pub async fn append(client: &Client, entries: &[&JournalEntry]) -> Result<Vec<bool>, Error> {
    fn column<'a, T>(
        entries: &[&'a JournalEntry],
        value: impl Fn(&'a JournalEntry) -> T,
    ) -> Vec<T> {
        entries.iter().copied().map(value).collect()
    }
    let ids = column(entries, |entry| entry.id.0.as_slice());
    let seqs = column(entries, |entry| entry.after.map(|tip| tip.changes as i32));
    let previous_times = column(entries, |entry| entry.after.map(|tip| tip.changed_at));
    let times = column(entries, |entry| entry.at);
    let bodies = column(entries, |entry| entry.text.as_str());
    let deadlines = column(entries, |entry| entry.deadline.flatten());
    let ends_deadline = column(entries, |entry| entry.deadline == Some(None));
    let params = [
        (&ids as _, Type::BYTEA_ARRAY),
        (&seqs as _, Type::INT4_ARRAY),
        (&previous_times as _, Type::INT8_ARRAY),
        (&times as _, Type::INT8_ARRAY),
        (&bodies as _, Type::TEXT_ARRAY),
        (&deadlines as _, Type::INT8_ARRAY),
        (&ends_deadline as _, Type::BOOL_ARRAY),
    ];
    let mut outcomes = vec![false; entries.len()];
    for row in client.query_typed(APPEND, &params).await? {
        outcomes[row.get::<_, i64>(0) as usize - 1] = true;
    }
    Ok(outcomes)
}
