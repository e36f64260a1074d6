//! A commit that needs a transaction of its own: a new game, several games, or a change with effects.

use tokio_postgres::{Error, Transaction, types::Type};

use super::{appender, connect::Database};
use crate::{
    session::Effect,
    store::{GameId, JournalEntry, StoreError},
};

pub async fn commit(database: &Database, entries: &[JournalEntry]) -> Result<bool, StoreError> {
    let mut lease = database.lease().await?;
    let work = async {
        let transaction = lease.transaction().await?;
        for entry in entries {
            if !write(&transaction, entry).await? {
                return transaction.rollback().await.map(|()| false);
            }
        }
        transaction.commit().await.map(|()| true)
    };
    let is_written = work.await?;
    lease.release();
    Ok(is_written)
}

async fn write(transaction: &Transaction<'_>, entry: &JournalEntry) -> Result<bool, Error> {
    if entry.after.is_none() {
        let sql = "INSERT INTO inarow_games (id, origin, changed_at) VALUES ($1, $2, $3)";
        let params = [
            (&entry.id.0.as_slice() as _, Type::BYTEA),
            (&entry.text as _, Type::TEXT),
            (&entry.at as _, Type::INT8),
        ];
        transaction.query_typed(sql, &params).await?;
    } else if appender::append(transaction.client(), &[entry]).await? != [true] {
        return Ok(false);
    }
    for effect in &entry.effects {
        if !apply(transaction, entry.id, effect).await? {
            return Ok(false);
        }
    }
    Ok(true)
}

async fn apply(transaction: &Transaction<'_>, id: GameId, effect: &Effect) -> Result<bool, Error> {
    let game = (&id.0.as_slice() as _, Type::BYTEA);
    match effect {
        Effect::Deadline(at) => {
            let sql = "UPDATE inarow_games SET alarm = $2 WHERE id = $1";
            transaction.query_typed(sql, &[game, (at, Type::INT8)]).await?;
        }
    }
    Ok(true)
}
