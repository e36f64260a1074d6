//! Runs the SQL that all stores share.

use rusqlite::{
    CachedStatement, Connection, Result, ToSql, params_from_iter,
    types::{Assign, ValueRef},
};

use crate::store::{Statement, Value};

fn prepare<'a>(connection: &'a Connection, statement: &Statement) -> Result<CachedStatement<'a>> {
    let sql =
        statement.sql.replace("inarow_", "").replace(" FOR UPDATE", "").replace(" SKIP LOCKED", "");
    connection.prepare_cached(&sql.replace('$', "?"))
}

pub fn query(connection: &Connection, statement: &Statement) -> Result<Vec<Vec<Value>>> {
    let mut prepared = prepare(connection, statement)?;
    let columns = 0..prepared.column_count();
    let values = |row: &rusqlite::Row<'_>| {
        let value = |column| {
            Ok(match row.get_ref(column)? {
                ValueRef::Null => Value::Null,
                ValueRef::Integer(number) => Value::Int(number),
                ValueRef::Real(number) => Value::Float(number),
                ValueRef::Blob(bytes) => Value::Bytes(bytes.into()),
                _ => Value::Text(row.get(column)?),
            })
        };
        columns.clone().map(value).collect()
    };
    prepared.query_map(params_from_iter(&statement.params), values)?.collect()
}

/// False if a required statement changed no row.
pub fn execute(connection: &Connection, statement: &Statement) -> Result<bool> {
    let changed = prepare(connection, statement)?.execute(params_from_iter(&statement.params))?;
    Ok(changed > 0 || !statement.is_required)
}

impl ToSql for Value {
    fn to_sql(&self, place: Assign<'_>) -> Result<()> {
        match self {
            Self::Null => rusqlite::types::Null.to_sql(place),
            Self::Bool(value) => value.to_sql(place),
            Self::Int(number) => number.to_sql(place),
            Self::Float(number) => number.to_sql(place),
            Self::Text(text) => text.to_sql(place),
            Self::Bytes(bytes) => bytes.to_sql(place),
        }
    }
}
