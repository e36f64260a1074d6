//! The pool of connections.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
    time::{Duration, Instant},
};

use deadpool::managed::{Manager, Metrics, Object, Pool, PoolError, RecycleError, RecycleResult};
use tokio_postgres::{Client, Error, Row};
use tokio_util::task::AbortOnDropHandle;

use super::{
    libpq::Servers,
    query::{Prepared, Query},
};
use crate::store::{StoreError, TIMEOUT};

const CONNECTIONS: usize = 16;
/// A connection whose request is abandoned after this long is taken to have hung.
const HUNG: Duration = Duration::from_secs(3);
/// A plan is kept while its tables grow, so it must use an index even when they are small. A scan that cannot
/// be avoided then gets a huge estimated cost, which would set off JIT compilation.
const PLAN_FOR_KEEPING: &str =
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off";

pub struct Pooled {
    client: Client,
    /// None where nothing may outlast a transaction.
    prepared: Option<Prepared>,
    _connection: AbortOnDropHandle<Result<(), Error>>,
}

struct Connector {
    servers: Arc<Servers>,
    prepares: bool,
}

impl Manager for Connector {
    type Type = Pooled;
    type Error = StoreError;

    async fn create(&self) -> Result<Pooled, StoreError> {
        // As a task of its own, it gets past a silent host even if this request gives up first.
        let servers = Arc::clone(&self.servers);
        let (client, connection) = tokio::spawn(async move { servers.connect().await })
            .await
            .map_err(StoreError::of)??;
        let _connection = AbortOnDropHandle::new(tokio::spawn(connection));
        if self.prepares {
            client.batch_execute(PLAN_FOR_KEEPING).await?;
        }
        Ok(Pooled { client, prepared: self.prepares.then(Prepared::default), _connection })
    }

    async fn recycle(&self, pooled: &mut Pooled, _: &Metrics) -> RecycleResult<StoreError> {
        if pooled.client.is_closed() { Err(RecycleError::message("closed")) } else { Ok(()) }
    }
}

#[derive(Clone)]
pub struct Database(Pool<Connector>);

impl Database {
    pub fn new(url: &str, prepares: bool) -> Result<Self, StoreError> {
        Pool::builder(Connector { servers: Servers::named_by(url)?.into(), prepares })
            .max_size(CONNECTIONS)
            .build()
            .map(Self)
            .map_err(StoreError::of)
    }

    pub fn servers(&self) -> &Servers {
        &self.0.manager().servers
    }

    pub async fn lease(&self) -> Result<Lease<'_>, StoreError> {
        let pooled = self.0.get().await.map_err(|error| match error {
            PoolError::Backend(error) => error,
            error => StoreError::of(error),
        })?;
        Ok(Lease { pooled: Some(pooled), database: self, since: Instant::now() })
    }

    /// Runs one statement as its own transaction.
    pub async fn query(&self, query: Query<'_>) -> Result<Vec<Row>, StoreError> {
        let mut lease = self.lease().await?;
        let rows = lease.alone(query).await?;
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
    pub async fn alone(&mut self, mut query: Query<'_>) -> Result<Vec<Row>, Error> {
        self.prepare(&mut query).await?;
        let begin = self.batch_execute("BEGIN ISOLATION LEVEL READ COMMITTED");
        let (begun, outcome, committed) =
            tokio::join!(biased; begin, query.rows(self), self.batch_execute("COMMIT"));
        begun.and(outcome).and_then(|value| committed.and(Ok(value)))
    }

    /// Prepares a query for this connection, where that is allowed.
    pub async fn prepare(&mut self, query: &mut Query<'_>) -> Result<(), Error> {
        match self.pooled.as_deref_mut() {
            Some(Pooled { client, prepared: Some(known), .. }) => {
                query.prepare(client, known).await
            }
            _ => Ok(()),
        }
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
