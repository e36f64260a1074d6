//! The SQL that reads and expires games.

use tokio_postgres::{Row, types::Type};

use super::{connect::Database, query::Query};
use crate::{
    session::{GameId, Millis},
    store::{Bookmark, EXPIRY_BATCH, JobId, Notice, Page, StoreError, sql},
};

type Result<T> = std::result::Result<T, StoreError>;

pub async fn read(
    database: &Database,
    bookmarks: &[Bookmark],
    most: usize,
) -> Result<Vec<Option<Page>>> {
    let sql = "SELECT changes IS NOT NULL, CASE WHEN skipped IS NULL THEN origin END, ARRAY(
                   SELECT body FROM inarow_changes
                   WHERE game = wanted.id AND seq >= coalesce(skipped, 0) AND seq < coalesce(skipped, 0) + $3 ORDER BY seq)
               FROM unnest($1, $2) WITH ORDINALITY AS wanted (id, skipped, place)
               LEFT JOIN inarow_games USING (id) ORDER BY place";
    let ids = Vec::from_iter(bookmarks.iter().map(|at| at.id.0.as_slice()));
    let skipped = Vec::from_iter(bookmarks.iter().map(|at| at.skipped.map(u32::cast_signed)));
    let query = Query::new(sql).with(ids, Type::BYTEA_ARRAY).with(skipped, Type::INT4_ARRAY);
    let rows = database.query(query.with(most as i32, Type::INT4)).await?;
    let page = |row: &Row| row.get::<_, bool>(0).then(|| Page::new(row.get(1), row.get(2), most));
    Ok(rows.iter().map(page).collect())
}

pub async fn poll(database: &Database, ids: &[GameId]) -> Result<Vec<Notice>> {
    let sql = "SELECT changes FROM unnest($1) WITH ORDINALITY AS wanted (id, place)
               LEFT JOIN inarow_games USING (id) ORDER BY place";
    let keys = Vec::from_iter(ids.iter().map(|id| id.0.as_slice()));
    let rows = database.query(Query::new(sql).with(keys, Type::BYTEA_ARRAY)).await?;
    let counts = rows.iter().map(|row| row.get::<_, Option<i32>>(0).map(i32::cast_unsigned));
    Ok(ids.iter().zip(counts).map(|(&id, changes)| Notice::of_game(id, changes)).collect())
}

/// Deletes those of a batch of old games that are still unchanged.
pub async fn expire(database: &Database, cutoff: Millis, jobs_from: JobId) -> Result<bool> {
    let expire = sql!(
        "WITH old AS MATERIALIZED (
             SELECT id, changed_at FROM inarow_games WHERE alive_at < $1 AND alarm IS NULL
                 AND NOT EXISTS (SELECT FROM inarow_jobs WHERE game = inarow_games.id AND id >= $3)
             LIMIT $2 FOR UPDATE SKIP LOCKED
         ), kept AS (
             UPDATE inarow_games SET alive_at = changed_at WHERE id = ANY(ARRAY(SELECT id FROM old WHERE changed_at >= $1))
         ), deleted AS (
             DELETE FROM inarow_games WHERE id = ANY(ARRAY(SELECT id FROM old WHERE changed_at < $1))
         )
         SELECT true FROM old",
        cutoff,
        EXPIRY_BATCH,
        jobs_from.0
    );
    Ok(database.query(expire.into()).await?.len() == EXPIRY_BATCH)
}
