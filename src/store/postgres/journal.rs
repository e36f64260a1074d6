//! The SQL that reads and expires games.

use tokio_postgres::types::Type;

use super::{connect::Database, statements};
use crate::{
    session::{GameId, Millis},
    store::{EXPIRY_BATCH, JobId, Notice, PAGE, Page, StoreError, sql},
};

type Result<T> = std::result::Result<T, StoreError>;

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

pub async fn poll(database: &Database, ids: &[GameId]) -> Result<Vec<Notice>> {
    let sql = "SELECT changes FROM unnest($1) WITH ORDINALITY AS wanted (id, place)
               LEFT JOIN inarow_games USING (id) ORDER BY place";
    let keys = Vec::from_iter(ids.iter().map(|id| id.0.as_slice()));
    let rows = database.query(sql, &[(&keys, Type::BYTEA_ARRAY)]).await?;
    let counts = rows.iter().map(|row| row.get::<_, Option<i32>>(0).map(i32::cast_unsigned));
    Ok(ids.iter().zip(counts).map(|(&id, changes)| Notice::of_game(id, changes)).collect())
}

pub async fn expire(database: &Database, cutoff: Millis, jobs_from: JobId) -> Result<bool> {
    let expire = sql!(
        "DELETE FROM inarow_games WHERE id = ANY(ARRAY(
             SELECT id FROM inarow_games WHERE changed_at < $1 AND alarm IS NULL
                 AND NOT EXISTS (SELECT FROM inarow_jobs WHERE game = inarow_games.id AND id >= $3)
             LIMIT $2 FOR UPDATE SKIP LOCKED))
         RETURNING true",
        cutoff,
        EXPIRY_BATCH,
        jobs_from.0
    );
    Ok(statements::query(database, &expire).await?.len() == EXPIRY_BATCH)
}
