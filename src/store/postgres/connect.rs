//! The pool of connections.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
    time::{Duration, Instant},
};

use deadpool::managed::{Manager, Metrics, Object, Pool, PoolError, RecycleError, RecycleResult};
use tokio_postgres::{
    Client, Error, Row,
    types::{ToSql, Type},
};
use tokio_util::task::AbortOnDropHandle;

use super::libpq::Servers;
use crate::store::{StoreError, TIMEOUT};

const CONNECTIONS: usize = 16;
/// A connection whose request is abandoned after this long is taken to have hung.
const HUNG: Duration = Duration::from_secs(3);

pub struct Pooled {
    client: Client,
    _connection: AbortOnDropHandle<Result<(), Error>>,
}

struct Connector(Arc<Servers>);

impl Manager for Connector {
    type Type = Pooled;
    type Error = StoreError;

    async fn create(&self) -> Result<Pooled, StoreError> {
        // As a task of its own, it gets past a silent host even if this request gives up first.
        let servers = Arc::clone(&self.0);
        let (client, connection) = tokio::spawn(async move { servers.connect().await })
            .await
            .map_err(StoreError::of)??;
        Ok(Pooled { client, _connection: AbortOnDropHandle::new(tokio::spawn(connection)) })
    }

    async fn recycle(&self, pooled: &mut Pooled, _: &Metrics) -> RecycleResult<StoreError> {
        if pooled.client.is_closed() { Err(RecycleError::message("closed")) } else { Ok(()) }
    }
}

#[derive(Clone)]
pub struct Database(Pool<Connector>);

impl Database {
    pub fn new(url: &str) -> Result<Self, StoreError> {
        Pool::builder(Connector(Servers::named_by(url)?.into()))
            .max_size(CONNECTIONS)
            .build()
            .map(Self)
            .map_err(StoreError::of)
    }

    pub fn servers(&self) -> &Servers {
        &self.0.manager().0
    }

    pub async fn lease(&self) -> Result<Lease<'_>, StoreError> {
        let pooled = self.0.get().await.map_err(|error| match error {
            PoolError::Backend(error) => error,
            error => StoreError::of(error),
        })?;
        Ok(Lease { pooled: Some(pooled), database: self, since: Instant::now() })
    }

    /// Runs one statement as its own transaction.
    pub async fn query(
        &self,
        sql: &str,
        params: &[(&(dyn ToSql + Sync), Type)],
    ) -> Result<Vec<Row>, StoreError> {
        let lease = self.lease().await?;
        let rows = lease.alone(lease.query_typed(sql, params)).await?;
        lease.release();
        Ok(rows)
    }
}

impl From<Error> for StoreError {
    fn from(error: Error) -> Self {
        Self::of(error)
    }
}

/// A connection from the pool. Unless it is released, its work failed or was abandoned, and it is
/// closed: it may be hung, or lead to a server that is no longer the primary.
pub struct Lease<'a> {
    pooled: Option<Object<Connector>>,
    database: &'a Database,
    since: Instant,
}

impl Lease<'_> {
    /// Runs one statement in its own transaction, in one round trip. It sets the isolation level each time:
    /// a stricter default causes conflicts between unrelated games, and poolers drop session settings.
    pub async fn alone<T>(
        &self,
        statement: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        let begin = self.batch_execute("BEGIN ISOLATION LEVEL READ COMMITTED");
        let (begun, outcome, committed) =
            tokio::join!(biased; begin, statement, self.batch_execute("COMMIT"));
        begun.and(outcome).and_then(|value| committed.and(Ok(value)))
    }

    pub fn release(mut self) {
        self.pooled = None;
    }
}

impl Deref for Lease<'_> {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.pooled.as_ref().expect("it is taken only when the lease ends").client
    }
}

impl DerefMut for Lease<'_> {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.pooled.as_mut().expect("it is taken only when the lease ends").client
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let Some(pooled) = self.pooled.take().map(Object::take) else { return };
        // After a failover the idle ones are frozen too, and would each time out in turn.
        if self.since.elapsed() >= HUNG {
            self.database.0.retain(|_, _| false);
        }
        // A backend that waits for a lock does not notice that its socket has closed.
        let (token, tls) = (pooled.client.cancel_token(), self.database.servers().tls.clone());
        tokio::spawn(tokio::time::timeout(TIMEOUT, async move { token.cancel_query(tls).await }));
    }
}
