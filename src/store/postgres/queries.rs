//! The SQL that reads and expires games.

use tokio_postgres::{Row, types::Type};

use super::connect::Database;
use crate::{
    session::{GameId, Hash, Millis, UserId},
    store::{
        BATCH, EXPIRY_BATCH, Head, Listed, PAGE, Page, Place, QueueState, Span, StoreError, Uptime,
        WebhookId,
    },
};

type Result<T> = std::result::Result<T, StoreError>;

fn game_id(row: &Row, column: usize) -> Option<GameId> {
    row.get::<_, Option<&[u8]>>(column)?.try_into().ok().map(GameId)
}

pub async fn read(database: &Database, id: GameId, known: Option<u32>) -> Result<Option<Page>> {
    let sql = "SELECT CASE WHEN $2 IS NULL THEN origin END, ARRAY(
                   SELECT body FROM inarow_changes
                   WHERE game = $1 AND seq >= coalesce($2, 0) AND seq < coalesce($2, 0) + $3 ORDER BY seq)
               FROM inarow_games WHERE id = $1";
    let (id, known, page) = (id.0.as_slice(), known.map(|known| known as i32), PAGE as i32);
    let rows = database
        .query(sql, &[(&id, Type::BYTEA), (&known, Type::INT4), (&page, Type::INT4)])
        .await?;
    Ok(rows.first().map(|row| Page { created: row.get(0), changes: row.get(1) }))
}

pub async fn due(database: &Database, now: Millis) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM inarow_games WHERE alarm <= $1 ORDER BY alarm DESC LIMIT $2";
    let rows = database.query(sql, &[(&now, Type::INT8), (&(BATCH as i32), Type::INT4)]).await?;
    Ok(rows.iter().filter_map(|row| game_id(row, 0)).collect())
}

pub async fn heads(database: &Database, ids: &[GameId]) -> Result<Vec<Head>> {
    let sql = "SELECT changes FROM unnest($1) WITH ORDINALITY AS wanted (id, place)
               LEFT JOIN inarow_games USING (id) ORDER BY place";
    let keys = Vec::from_iter(ids.iter().map(|id| id.0.as_slice()));
    let rows = database.query(sql, &[(&keys, Type::BYTEA_ARRAY)]).await?;
    let counts = rows.iter().map(|row| row.get::<_, Option<i32>>(0).map(i32::cast_unsigned));
    Ok(ids.iter().zip(counts).map(|(id, changes)| Head { topic: id.topic(), changes }).collect())
}

pub async fn games_of(
    database: &Database,
    user: &UserId,
    is_over: bool,
    before: Place,
    limit: usize,
) -> Result<Vec<Listed>> {
    let sql = "SELECT game, created_at, number FROM inarow_seats
               WHERE user_id = $1 AND is_over = $2 AND (created_at, number) < ($3, $4)
               ORDER BY created_at DESC, number DESC LIMIT $5";
    let params = [
        (&user.as_str() as _, Type::TEXT),
        (&is_over as _, Type::BOOL),
        (&before.created_at as _, Type::INT8),
        (&before.number as _, Type::INT8),
        (&(limit as i32) as _, Type::INT4),
    ];
    let listed = |row: &Row| {
        Some(Listed {
            id: game_id(row, 0)?,
            place: Place { created_at: row.get(1), number: row.get(2) },
        })
    };
    Ok(database.query(sql, &params).await?.iter().filter_map(listed).collect())
}

pub async fn queue(
    database: &Database,
    queue: Hash,
    user: &UserId,
    address: Option<Hash>,
) -> Result<QueueState> {
    let sql = "SELECT (SELECT game FROM inarow_seats WHERE user_id = $2 AND claim = $1),
                   (SELECT game FROM inarow_waiting WHERE queue = $1),
                   (SELECT count(*) FROM inarow_seats AS seat WHERE user_id = $2 AND claim IS NOT NULL
                    AND game = (SELECT game FROM inarow_waiting WHERE queue = seat.claim)),
                   greatest(
                       (SELECT aborted_at FROM inarow_seats WHERE user_id = $2 AND aborted_at IS NOT NULL ORDER BY aborted_at DESC LIMIT 1 OFFSET $4 - 1),
                       (SELECT aborted_at FROM inarow_seats WHERE address = $3 AND aborted_at IS NOT NULL ORDER BY aborted_at DESC LIMIT 1 OFFSET $5 - 1))";
    let rows = database
        .query(
            sql,
            &[
                (&queue.as_bytes(), Type::BYTEA),
                (&user.as_str(), Type::TEXT),
                (&address.as_ref().map(Hash::as_bytes), Type::BYTEA),
                (&i64::from(QueueState::USERS_ABORTS), Type::INT8),
                (&i64::from(QueueState::ADDRESS_ABORTS), Type::INT8),
            ],
        )
        .await?;
    let row = &rows[0];
    Ok(QueueState {
        claimed: game_id(row, 0),
        waiting: game_id(row, 1),
        users_waits: row.get::<_, i64>(2) as u32,
        nth_abort_at: row.get(3),
    })
}

pub async fn uptime(database: &Database, from: i64) -> Result<Uptime> {
    let sql = "SELECT number, first_beat, last_beat, EXISTS (SELECT FROM inarow_games WHERE alarm IS NOT NULL)
               FROM inarow_uptime WHERE number >= $1 ORDER BY number";
    let rows = database.query(sql, &[(&from, Type::INT8)]).await?;
    let span =
        |row: &Row| Span { number: row.get(0), first_beat: row.get(1), last_beat: row.get(2) };
    Ok(Uptime {
        spans: rows.iter().map(span).collect(),
        is_time_running: rows.first().is_none_or(|row| row.get(3)),
    })
}

pub async fn game_with_code(
    database: &Database,
    code: Hash,
    now: Millis,
) -> Result<Option<GameId>> {
    let sql = "SELECT game FROM inarow_codes WHERE hash = $1 AND expires_at > $2";
    let rows = database.query(sql, &[(&code.as_bytes(), Type::BYTEA), (&now, Type::INT8)]).await?;
    Ok(rows.first().and_then(|row| game_id(row, 0)))
}

pub async fn expire(database: &Database, cutoff: Millis, webhooks_from: WebhookId) -> Result<bool> {
    let sql = "DELETE FROM inarow_games WHERE id = ANY(ARRAY(
                   SELECT id FROM inarow_games WHERE changed_at < $1 AND alarm IS NULL
                       AND NOT EXISTS (SELECT FROM inarow_webhooks WHERE game = inarow_games.id AND id >= $3)
                   LIMIT $2 FOR UPDATE SKIP LOCKED))
               RETURNING true";
    let rows = database
        .query(
            sql,
            &[
                (&cutoff, Type::INT8),
                (&(EXPIRY_BATCH as i32), Type::INT4),
                (&webhooks_from.0.as_slice(), Type::BYTEA),
            ],
        )
        .await?;
    Ok(rows.len() == EXPIRY_BATCH)
}
