//! The pool of connections.

use std::ops::{Deref, DerefMut};

use deadpool_postgres::{Client, Manager, Pool, Runtime};
use tokio_postgres::{
    Config, Row,
    types::{ToSql, Type},
};

use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls;
use crate::store::{StoreError, TIMEOUT};

const CONNECTIONS: usize = 16;

#[derive(Clone)]
pub struct Database {
    pool: Pool,
    pub config: Box<Config>,
    pub tls: MakeRustlsConnect,
}

impl Database {
    pub fn new(url: &str) -> Result<Self, StoreError> {
        let (url, tls) = tls::configure(url)?;
        let mut config: Config = url.parse().map_err(StoreError::of)?;
        if config.get_application_name().is_none() {
            config.application_name("inarow");
        }
        let pool = Pool::builder(Manager::new(config.clone(), tls.clone())).max_size(CONNECTIONS);
        Ok(Self {
            pool: pool
                .create_timeout(Some(TIMEOUT))
                .runtime(Runtime::Tokio1)
                .build()
                .map_err(StoreError::of)?,
            config: Box::new(config),
            tls,
        })
    }

    pub async fn lease(&self) -> Result<Lease<'_>, StoreError> {
        let client = self.pool.get().await.map_err(|error| match error {
            deadpool_postgres::PoolError::Backend(error) => StoreError::of(error),
            error => StoreError::of(error),
        })?;
        Ok(Lease(Some(client), &self.tls))
    }

    /// Runs one statement as its own transaction.
    pub async fn query(
        &self,
        sql: &str,
        params: &[(&(dyn ToSql + Sync), Type)],
    ) -> Result<Vec<Row>, StoreError> {
        let lease = self.lease().await?;
        let rows = lease.query_typed(sql, params).await?;
        lease.release();
        Ok(rows)
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::of(error)
    }
}

/// A connection from the pool. Unless it is released, its work failed or was abandoned, and it is
/// closed: it may be hung, or lead to a server that is no longer the primary.
pub struct Lease<'a>(Option<Client>, &'a MakeRustlsConnect);

impl Lease<'_> {
    pub fn release(mut self) {
        self.0 = None;
    }
}

impl Deref for Lease<'_> {
    type Target = tokio_postgres::Client;

    fn deref(&self) -> &Self::Target {
        self.0.as_ref().expect("it is taken only when the lease ends")
    }
}

impl DerefMut for Lease<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0.as_mut().expect("it is taken only when the lease ends")
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let Some(client) = self.0.take().map(Client::take) else { return };
        // A backend that waits for a lock does not notice that its socket has closed.
        let (token, tls) = (client.cancel_token(), self.1.clone());
        tokio::spawn(tokio::time::timeout(TIMEOUT, async move { token.cancel_query(tls).await }));
    }
}
