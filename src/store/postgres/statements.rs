//! Runs the SQL that all stores share.

use tokio_postgres::{
    Client, Error, Row,
    types::{ToSql, Type},
};

use super::connect::Database;
use crate::store::{Statement, StoreError, Value};

pub async fn query(
    database: &Database,
    statement: &Statement,
) -> Result<Vec<Vec<Value>>, StoreError> {
    let rows = database.query(statement.sql, &params(statement)).await?;
    let values = |row: &Row| (0..row.len()).map(|column| value(row, column)).collect();
    Ok(rows.iter().map(values).collect::<Result<_, Error>>()?)
}

/// False if a required statement changed no row.
pub async fn execute(client: &Client, statement: &Statement) -> Result<bool, Error> {
    Ok(client.execute_typed(statement.sql, &params(statement)).await? > 0 || !statement.is_required)
}

fn params(statement: &Statement) -> Vec<(&(dyn ToSql + Sync), Type)> {
    let param = |value| match value {
        // The server works its type out.
        &Value::Null => (&None::<&str> as _, Type::UNKNOWN),
        Value::Bool(value) => (value as _, Type::BOOL),
        Value::Int(number) => (number as _, Type::INT8),
        Value::Float(number) => (number as _, Type::FLOAT8),
        Value::Text(text) => (text as _, Type::TEXT),
        Value::Bytes(bytes) => (bytes as _, Type::BYTEA),
    };
    statement.params.iter().map(param).collect()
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
