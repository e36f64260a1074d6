//! The pool of connections.

use deadpool_postgres::{Client, Manager, Pool, Runtime};
use tokio_postgres::{
    Config, Row,
    types::{ToSql, Type},
};

use super::tls;
use crate::store::{StoreError, TIMEOUT};

const CONNECTIONS: usize = 16;

#[derive(Clone)]
pub struct Database {
    pool: Pool,
}

impl Database {
    pub fn new(url: &str) -> Result<Self, StoreError> {
        let (url, tls) = tls::configure(url)?;
        let mut config: Config = url.parse().map_err(StoreError::of)?;
        if config.get_application_name().is_none() {
            config.application_name("inarow");
        }
        let pool = Pool::builder(Manager::new(config, tls)).max_size(CONNECTIONS);
        Ok(Self {
            pool: pool
                .create_timeout(Some(TIMEOUT))
                .runtime(Runtime::Tokio1)
                .build()
                .map_err(StoreError::of)?,
        })
    }

    pub async fn client(&self) -> Result<Client, StoreError> {
        self.pool.get().await.map_err(|error| match error {
            deadpool_postgres::PoolError::Backend(error) => StoreError::of(error),
            error => StoreError::of(error),
        })
    }

    /// Runs one statement as its own transaction.
    pub async fn query(
        &self,
        sql: &str,
        params: &[(&(dyn ToSql + Sync), Type)],
    ) -> Result<Vec<Row>, StoreError> {
        let mut lease = Lease(None);
        let rows = lease
            .0
            .insert(self.client().await?)
            .query_typed(sql, params)
            .await
            .map_err(StoreError::of)?;
        drop(lease.0.take());
        Ok(rows)
    }
}

/// Closes a connection whose statement failed or was abandoned. It may be hung, or lead to a
/// server that is no longer the primary.
struct Lease(Option<Client>);

impl Drop for Lease {
    fn drop(&mut self) {
        drop(self.0.take().map(Client::take));
    }
}
