//! Appends the waiting changes of many games in one statement.

use std::time::Instant;

use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot};
use tokio_postgres::types::Type;

use super::connect::Database;
use crate::store::{BATCH, Entry, StoreError, TIMEOUT, Tip};

/// Rows are locked in the order of their ids, so that two replicas' batches cannot deadlock.
const APPEND: &str = "
    WITH locked AS MATERIALIZED (
        SELECT id FROM inarow_games WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE
    ), won AS (
        UPDATE inarow_games AS game SET changes = wanted.seq + 1, changed_at = wanted.at,
            alarm = least(game.alarm, wanted.alarm)
        FROM unnest($1, $2, $3, $4, $5, $6) WITH ORDINALITY AS wanted (id, seq, at, body, alarm, previous_at, place)
        WHERE game.id = ANY(ARRAY(SELECT id FROM locked)) AND game.id = wanted.id
            AND game.changes = wanted.seq AND game.changed_at = wanted.previous_at
        RETURNING wanted.*
    ), stored AS (
        INSERT INTO inarow_changes SELECT id, seq, body FROM won
    )
    SELECT place FROM won";

struct Job {
    entry: Entry,
    tip: Tip,
    reply: oneshot::Sender<Result<bool, StoreError>>,
}

pub struct Appender(mpsc::UnboundedSender<Job>);

impl Appender {
    pub fn start(database: Database, commit_time: Histogram) -> Self {
        let (sender, mut queue) = mpsc::unbounded_channel::<Job>();
        tokio::spawn(async move {
            let mut jobs = Vec::new();
            while queue.recv_many(&mut jobs, BATCH).await > 0 {
                // What nobody waits for was never acknowledged, and need not happen.
                jobs.retain(|job| !job.reply.is_closed());
                let started = Instant::now();
                let outcomes = tokio::time::timeout(TIMEOUT, commit(&database, &jobs)).await;
                let outcomes = outcomes.unwrap_or_else(|_| Err(StoreError::timed_out()));
                commit_time.observe(started.elapsed().as_secs_f64());
                for (index, job) in jobs.drain(..).enumerate() {
                    _ = job.reply.send(
                        outcomes.as_ref().map(|outcomes| outcomes[index]).map_err(Clone::clone),
                    );
                }
            }
        });
        Self(sender)
    }

    pub async fn append(&self, entry: Entry, tip: Tip) -> Result<bool, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.0.send(Job { entry, tip, reply }).map_err(StoreError::of)?;
        answer.await.map_err(StoreError::of)?
    }
}

async fn commit(database: &Database, jobs: &[Job]) -> Result<Vec<bool>, StoreError> {
    let ids = Vec::from_iter(jobs.iter().map(|job| job.entry.id.0.as_slice()));
    let seqs = Vec::from_iter(jobs.iter().map(|job| job.tip.changes as i32));
    let previous_times = Vec::from_iter(jobs.iter().map(|job| job.tip.changed_at));
    let times = Vec::from_iter(jobs.iter().map(|job| job.entry.at));
    let bodies = Vec::from_iter(jobs.iter().map(|job| job.entry.text.as_str()));
    let alarms = Vec::from_iter(jobs.iter().map(|job| job.entry.alarm));
    let params = [
        (&ids as _, Type::BYTEA_ARRAY),
        (&seqs as _, Type::INT4_ARRAY),
        (&times as _, Type::INT8_ARRAY),
        (&bodies as _, Type::TEXT_ARRAY),
        (&alarms as _, Type::INT8_ARRAY),
        (&previous_times as _, Type::INT8_ARRAY),
    ];
    let mut outcomes = vec![false; jobs.len()];
    for row in database.query(APPEND, &params).await? {
        outcomes[row.get::<_, i64>(0) as usize - 1] = true;
    }
    Ok(outcomes)
}
