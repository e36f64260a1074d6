//! A commit that needs a transaction of its own: a new game, several games, or a change with effects.

use tokio_postgres::{Error, IsolationLevel::ReadCommitted, Transaction, types::Type};

use super::{appender, connect::Database};
use crate::{
    session::{Effect, Hash},
    store::{JournalEntry, StoreError, WebhookId},
};

pub async fn commit(database: &Database, entries: &[JournalEntry]) -> Result<bool, StoreError> {
    let mut lease = database.lease().await?;
    let work = async {
        let transaction = lease.build_transaction().isolation_level(ReadCommitted).start().await?;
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
        if !apply(transaction, entry, effect).await? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Says whether the effect had what it needs.
async fn apply(
    transaction: &Transaction<'_>,
    entry: &JournalEntry,
    effect: &Effect,
) -> Result<bool, Error> {
    let id = entry.id.0.as_slice();
    let game = || (&id as _, Type::BYTEA);
    let inserted = match effect {
        // An append has set it already.
        Effect::Deadline(_) if entry.after.is_some() => return Ok(true),
        Effect::Deadline(at) => {
            return transaction
                .query_typed(
                    "UPDATE inarow_games SET alarm = $2 WHERE id = $1",
                    &[game(), (at, Type::INT8)],
                )
                .await
                .and(Ok(true));
        }
        Effect::ClaimEnded(user) => {
            let sql = "UPDATE inarow_seats SET claim = NULL WHERE game = $1 AND user_id = $2";
            return transaction
                .query_typed(sql, &[game(), (&user.as_str(), Type::TEXT)])
                .await
                .and(Ok(true));
        }
        Effect::Aborted(user) => {
            let sql = "UPDATE inarow_seats SET aborted_at = $3 WHERE game = $1 AND user_id = $2";
            return transaction
                .query_typed(sql, &[game(), (&user.as_str(), Type::TEXT), (&entry.at, Type::INT8)])
                .await
                .and(Ok(true));
        }
        Effect::Ended => {
            return transaction
                .query_typed("UPDATE inarow_seats SET is_over = true, address = CASE WHEN aborted_at IS NOT NULL THEN address END WHERE game = $1", &[game()])
                .await
                .and(Ok(true));
        }
        Effect::StoppedWaiting => {
            return transaction
                .query_typed("DELETE FROM inarow_waiting WHERE game = $1", &[game()])
                .await
                .and(Ok(true));
        }
        Effect::Seated { user, created_at, claim, address } => {
            let sql = "INSERT INTO inarow_seats (game, user_id, created_at, claim, address) VALUES ($1, $2, $3, $4, $5)
                       ON CONFLICT DO NOTHING RETURNING true";
            let claim = claim.as_ref().map(Hash::as_bytes);
            transaction
                .query_typed(
                    sql,
                    &[
                        game(),
                        (&user.as_str(), Type::TEXT),
                        (created_at, Type::INT8),
                        (&claim, Type::BYTEA),
                        (&address.as_ref().map(Hash::as_bytes), Type::BYTEA),
                    ],
                )
                .await
        }
        Effect::Waiting(queue) => {
            let sql =
                "INSERT INTO inarow_waiting VALUES ($2, $1) ON CONFLICT DO NOTHING RETURNING true";
            transaction.query_typed(sql, &[game(), (&queue.as_bytes(), Type::BYTEA)]).await
        }
        Effect::Webhook(body) => {
            let sql = "INSERT INTO inarow_webhooks (game, id, due_at, body) VALUES ($1, $2, $3, $4) RETURNING true";
            let webhook = WebhookId::new(entry.at);
            transaction
                .query_typed(
                    sql,
                    &[
                        game(),
                        (&webhook.0.as_slice(), Type::BYTEA),
                        (&entry.at, Type::INT8),
                        (body, Type::TEXT),
                    ],
                )
                .await
        }
        Effect::Code { hash, expires_at } => {
            let sql = "INSERT INTO inarow_codes AS code VALUES ($2, $1, $3) ON CONFLICT (hash)
                       DO UPDATE SET game = $1, expires_at = $3 WHERE code.expires_at <= $4 RETURNING true";
            transaction
                .query_typed(
                    sql,
                    &[
                        game(),
                        (&hash.as_bytes(), Type::BYTEA),
                        (expires_at, Type::INT8),
                        (&entry.at, Type::INT8),
                    ],
                )
                .await
        }
    };
    Ok(!inserted?.is_empty())
}
