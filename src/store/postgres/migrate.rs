//! Brings the schema up to date.

use super::connect::Database;
use crate::store::StoreError;

const MIGRATIONS: &[&str] = &[include_str!("1.sql"), include_str!("2.sql"), include_str!("3.sql")];

/// Replicas that start together take turns at this lock, and all but the first find nothing to do.
const BEGIN: &str = "
    SET LOCAL client_min_messages = warning;
    SELECT pg_advisory_xact_lock(x'696e61726f77'::bigint);
    CREATE TABLE IF NOT EXISTS inarow_schema (version integer NOT NULL);
    INSERT INTO inarow_schema SELECT 0 WHERE NOT EXISTS (SELECT FROM inarow_schema);";

pub async fn migrate(database: &Database) -> Result<(), StoreError> {
    let mut lease = database.lease().await?;
    let transaction = lease.transaction().await?;
    transaction.batch_execute(BEGIN).await?;
    let row = transaction.query_typed_one("SELECT version FROM inarow_schema", &[]).await?;
    let (version, latest) = (row.get::<_, i32>(0) as usize, MIGRATIONS.len());
    let pending =
        MIGRATIONS.get(version..).ok_or_else(|| StoreError::newer_schema(version, latest))?;
    let script = format!("{} UPDATE inarow_schema SET version = {latest};", pending.concat());
    transaction.batch_execute(&script).await?;
    transaction.commit().await?;
    lease.release();
    Ok(())
}
