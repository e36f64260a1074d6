//! Runs the SQL that all stores share.

use tokio_postgres::{
    Error, Row,
    types::{IsNull, ToSql, Type, to_sql_checked},
};
use tokio_util::bytes::BytesMut;

use super::{connect::Database, query::Query};
use crate::store::{Statement, StoreError, Value};

pub async fn query(
    database: &Database,
    statement: Statement,
) -> Result<Vec<Vec<Value>>, StoreError> {
    let rows = database.query(statement.into()).await?;
    let values = |row: &Row| (0..row.len()).map(|column| value(row, column)).collect();
    Ok(rows.iter().map(values).collect::<Result<_, Error>>()?)
}

impl From<Statement> for Query<'_> {
    fn from(Statement { sql, params, .. }: Statement) -> Self {
        params.into_iter().fold(Self::new(sql), |query, value| match value {
            // The server works its type out.
            Value::Null => query.with(Null, Type::UNKNOWN),
            Value::Bool(value) => query.with(value, Type::BOOL),
            Value::Int(number) => query.with(number, Type::INT8),
            Value::Float(number) => query.with(number, Type::FLOAT8),
            Value::Text(text) => query.with(text, Type::TEXT),
            Value::Bytes(bytes) => query.with(bytes, Type::BYTEA),
        })
    }
}

/// Unlike a `None`, it suits a parameter of any type.
#[derive(Debug)]
struct Null;

impl ToSql for Null {
    fn to_sql(
        &self,
        _: &Type,
        _: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn std::error::Error + Sync + Send>> {
        Ok(IsNull::Yes)
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

fn value(row: &Row, column: usize) -> Result<Value, Error> {
    Ok(match *row.columns()[column].type_() {
        Type::BOOL => row.try_get::<_, Option<bool>>(column)?.map(i64::from).into(),
        Type::INT4 => row.try_get::<_, Option<i32>>(column)?.map(i64::from).into(),
        Type::INT8 => row.try_get::<_, Option<i64>>(column)?.into(),
        Type::FLOAT8 => row.try_get::<_, Option<f64>>(column)?.into(),
        Type::BYTEA => row.try_get::<_, Option<_>>(column)?.map(Value::Bytes).into(),
        _ => row.try_get::<_, Option<String>>(column)?.into(),
    })
}
