//! Brings the schema up to date. A current one is only read, so a role that owns nothing can serve.

use std::time::Duration;

use tokio_postgres::{Client, Error, error::SqlState};

use super::connect::Database;
use crate::store::{StoreError, schema};

/// Replicas that start together take turns at the lock, and all but the first find nothing to do.
/// A statement that waits for a lock blocks the queries behind it, hence the short `lock_timeout`.
const BEGIN: &str = "
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL client_min_messages = warning;
    SELECT pg_advisory_xact_lock(x'696e61726f77'::bigint);
    SET LOCAL lock_timeout = '250ms';
    CREATE TABLE IF NOT EXISTS inarow_schema (version integer NOT NULL);
    INSERT INTO inarow_schema SELECT 0 WHERE NOT EXISTS (SELECT FROM inarow_schema);";

pub async fn migrate(database: &Database) -> Result<(), StoreError> {
    let (lease, migrations) = (database.lease().await?, schema::migrations("postgres"));
    let version = loop {
        match upgrade(&lease, &migrations).await {
            Ok(version) => break version,
            Err(error) if error.code() == Some(&SqlState::LOCK_NOT_AVAILABLE) => {
                lease.batch_execute("ROLLBACK").await?;
                tracing::warn!(
                    "the schema's upgrade waits for another session's locks, such as a backup's, and will try again"
                );
                tokio::time::sleep(Duration::from_secs(2)).await;
            }
            Err(error) if error.code() == Some(&SqlState::INSUFFICIENT_PRIVILEGE) => {
                let remedy = "run `inarow migrate` as the owner, and grant this role the use of the inarow_ tables";
                return Err(StoreError(format!("{}; {remedy}", StoreError::of(error))));
            }
            Err(error) => return Err(error.into()),
        }
    };
    shut_out_public_api(&lease).await?;
    lease.release();
    if version > migrations.len() {
        Err(StoreError::newer_schema(version, migrations.len()))
    } else {
        Ok(())
    }
}

/// Gives the schema's version afterwards.
async fn upgrade(client: &Client, migrations: &[String]) -> Result<usize, Error> {
    let version = async || {
        let row = client.query_typed_one("SELECT version FROM inarow_schema", &[]).await?;
        Ok::<_, Error>(row.get::<_, i32>(0) as usize)
    };
    let latest = migrations.len();
    let exists =
        client.query_typed_one("SELECT to_regclass('inarow_schema') IS NOT NULL", &[]).await?;
    if exists.get(0)
        && let found = version().await?
        && found >= latest
    {
        return Ok(found);
    }

    client.batch_execute(BEGIN).await?;
    let found = version().await?;
    if found < latest {
        let script = migrations[found..].concat() + include_str!("grants.sql");
        client
            .batch_execute(&format!("{script} UPDATE inarow_schema SET version = {latest};"))
            .await?;
    }
    client.batch_execute("COMMIT").await?;
    Ok(found.max(latest))
}

/// Supabase opens new and restored tables to the roles of its public API, and game ids are secrets.
async fn shut_out_public_api(client: &Client) -> Result<(), Error> {
    let sql = "SELECT DISTINCT format('REVOKE ALL ON %s FROM %s;', oid::regclass, grantee::regrole) FROM pg_class, aclexplode(relacl)
               WHERE relname LIKE 'inarow\\_%' AND pg_table_is_visible(oid)
                   AND grantee::regrole::text IN ('anon', 'authenticated') AND grantee::regrole::text != current_user";
    let needed = async || {
        Ok::<String, Error>(
            client.query_typed(sql, &[]).await?.iter().map(|row| row.get::<_, &str>(0)).collect(),
        )
    };
    let revocations = needed().await?;
    if !revocations.is_empty() {
        // This fails for a role that does not own the tables, or that races another replica.
        _ = client.batch_execute(&revocations).await;
        if !needed().await?.is_empty() {
            tracing::warn!(
                "the roles anon and authenticated can read inarow's tables; run `inarow migrate` as their owner"
            );
        }
    }
    Ok(())
}
