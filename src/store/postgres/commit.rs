//! A commit that needs a transaction of its own: a new game, several games, or one with statements.

use futures_util::future::try_join_all;
use tokio_postgres::{Client, Error, IsolationLevel::ReadCommitted};

use super::{appender, connect::Database, query::Query};
use crate::store::{Commit, JournalEntry, StoreError, sql};

/// A query, and whether the commit fails unless it changes a row.
type Step<'a> = (Query<'a>, bool);

pub async fn commit(database: &Database, commit: Commit) -> Result<bool, StoreError> {
    let mut entries = Vec::from_iter(commit.entries.iter().map(|entry| (writing(entry), true)));
    let mut statements = Vec::from_iter(commit.statements.into_iter().map(|statement| {
        let is_required = statement.is_required;
        (statement.into(), is_required)
    }));
    let mut lease = database.lease().await?;
    for (query, _) in entries.iter_mut().chain(&mut statements) {
        lease.prepare(query).await?;
    }
    let transaction = lease.build_transaction().isolation_level(ReadCommitted).start().await?;
    let client = transaction.client();
    let is_written = run(client, &entries).await? && run(client, &statements).await?;
    if is_written { transaction.commit().await } else { transaction.rollback().await }?;
    lease.release();
    Ok(is_written)
}

fn writing(entry: &JournalEntry) -> Query<'_> {
    let JournalEntry { id, after: None, text, at, deadline } = entry else {
        return appender::appending(&[entry]);
    };
    // Two replicas may both be making a tournament's game.
    let game = sql!(
        "INSERT INTO inarow_games (id, origin, changed_at, alive_at, alarm) VALUES ($1, $2, $3, $3, $4) ON CONFLICT DO NOTHING",
        *id,
        text.as_str(),
        *at,
        deadline.flatten()
    );
    game.into()
}

/// They are sent in order, and share one round trip. False if a required one changed no row.
async fn run(client: &Client, steps: &[Step<'_>]) -> Result<bool, Error> {
    let counts = try_join_all(steps.iter().map(|(query, _)| query.count(client))).await?;
    Ok(steps.iter().zip(counts).all(|(&(_, is_required), count)| count > 0 || !is_required))
}
