//! A commit that needs a transaction of its own: a new game, several games, or one with statements.

use futures_util::future::try_join_all;
use tokio_postgres::{Client, Error, IsolationLevel::ReadCommitted};

use super::{appender, connect::Database, statements::execute};
use crate::store::{Commit, JournalEntry, StoreError, sql};

pub async fn commit(database: &Database, commit: &Commit) -> Result<bool, StoreError> {
    let mut lease = database.lease().await?;
    let transaction = lease.build_transaction().isolation_level(ReadCommitted).start().await?;
    let is_written = write(transaction.client(), commit).await?;
    if is_written { transaction.commit().await } else { transaction.rollback().await }?;
    lease.release();
    Ok(is_written)
}

async fn write(client: &Client, commit: &Commit) -> Result<bool, Error> {
    for entry @ JournalEntry { id, after, text, at, deadline } in &commit.entries {
        if after.is_none() {
            // Two replicas may both be making a tournament's game.
            let game = sql!(
                "INSERT INTO inarow_games (id, origin, changed_at, alive_at, alarm) VALUES ($1, $2, $3, $3, $4) ON CONFLICT DO NOTHING",
                *id,
                text.as_str(),
                *at,
                deadline.flatten()
            );
            if !execute(client, &game.required()).await? {
                return Ok(false);
            }
        } else if appender::append(client, &[entry]).await? != [true] {
            return Ok(false);
        }
    }
    // They are sent in order, and share one round trip.
    let outcomes =
        try_join_all(commit.statements.iter().map(|statement| execute(client, statement)));
    Ok(!outcomes.await?.contains(&false))
}
