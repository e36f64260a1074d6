//! SQL with its parameters. It is sent as text, unless its connection has prepared it.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use tokio_postgres::{
    Client, Error, Row, Statement,
    types::{ToSql, Type},
};

type Param<'a> = &'a (dyn ToSql + Sync);

pub struct Query<'a> {
    sql: &'static str,
    values: Vec<Box<dyn ToSql + Sync + Send + 'a>>,
    types: Vec<Type>,
    prepared: Option<Statement>,
}

/// What one connection has prepared.
#[derive(Default)]
pub struct Prepared(HashMap<(&'static str, Vec<Type>), Statement>);

impl<'a> Query<'a> {
    pub fn new(sql: &'static str) -> Self {
        Self { sql, values: Vec::new(), types: Vec::new(), prepared: None }
    }

    /// Adds the next parameter.
    pub fn with(mut self, value: impl ToSql + Sync + Send + 'a, kind: Type) -> Self {
        self.values.push(Box::new(value));
        self.types.push(kind);
        self
    }

    /// From now on it runs only on this client's connection.
    pub async fn prepare(&mut self, client: &Client, known: &mut Prepared) -> Result<(), Error> {
        self.prepared = Some(match known.0.entry((self.sql, self.types.clone())) {
            Entry::Occupied(statement) => statement.get().clone(),
            Entry::Vacant(place) => {
                place.insert(client.prepare_typed(self.sql, &self.types).await?).clone()
            }
        });
        Ok(())
    }

    pub async fn rows(&self, client: &Client) -> Result<Vec<Row>, Error> {
        match &self.prepared {
            Some(statement) => client.query(statement, &self.params()).await,
            None => client.query_typed(self.sql, &self.typed_params()).await,
        }
    }

    /// How many rows it changed, or gave.
    pub async fn count(&self, client: &Client) -> Result<u64, Error> {
        match &self.prepared {
            Some(statement) => client.execute(statement, &self.params()).await,
            None => client.execute_typed(self.sql, &self.typed_params()).await,
        }
    }

    fn params(&self) -> Vec<Param<'_>> {
        self.values.iter().map(|value| &**value as Param<'_>).collect()
    }

    fn typed_params(&self) -> Vec<(Param<'_>, Type)> {
        self.params().into_iter().zip(self.types.iter().cloned()).collect()
    }
}
