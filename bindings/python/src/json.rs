//! Python's values as JSON. Unlike `json.dumps`, it stops at the limit on a request's size.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use inarow::judge::offline;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple},
};
use serde::{Serialize, Serializer, ser::Error};

use crate::refusal;

/// No request nests as deep, so this stops only a list that holds itself, or the like.
const MAX_DEPTH: u8 = 32;

pub fn read<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((json,))
}

pub fn write(value: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    to_bytes(&Json { value: value.clone(), depth: 0 })
}

/// An object with these fields.
pub fn write_fields(fields: &[(&str, Option<&Bound<PyAny>>)]) -> PyResult<Vec<u8>> {
    let given = fields
        .iter()
        .filter_map(|&(name, value)| Some((name, Json { value: value?.clone(), depth: 1 })));
    to_bytes(&BTreeMap::from_iter(given))
}

fn to_bytes(value: &impl Serialize) -> PyResult<Vec<u8>> {
    let mut request = Limited(Vec::new());
    serde_json::to_writer(&mut request, value).map_err(|error| {
        refusal(match error.is_io() {
            true => offline::too_large(),
            false => offline::not_json(&error.to_string()),
        })
    })?;
    Ok(request.0)
}

struct Limited(Vec<u8>);

impl Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        offline::check_size(self.0.len() + bytes.len()).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Json<'py> {
    value: Bound<'py, PyAny>,
    depth: u8,
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        if self.depth > MAX_DEPTH {
            return Err(Error::custom("it is nested too deeply, or holds itself"));
        }
        self.write_to(json).unwrap_or_else(|error| Err(Error::custom(error.value(self.value.py()))))
    }
}

impl<'py> Json<'py> {
    fn write_to<S: Serializer>(&self, json: S) -> PyResult<Result<S::Ok, S::Error>> {
        let value = &self.value;
        let inner = |value: Bound<'py, PyAny>| Json { value, depth: self.depth + 1 };
        Ok(if value.is_none() {
            json.serialize_none()
        } else if let Ok(truth) = value.cast::<PyBool>() {
            json.serialize_bool(truth.is_true())
        } else if value.is_instance_of::<PyInt>() {
            json.serialize_i128(value.extract()?)
        } else if let Ok(number) = value.cast::<PyFloat>() {
            match number.value() {
                number if number.is_finite() => json.serialize_f64(number),
                number => Err(Error::custom(format_args!("it holds {number}"))),
            }
        } else if let Ok(text) = value.cast::<PyString>() {
            json.serialize_str(text.to_str()?)
        } else if let Ok(list) = value.cast::<PyList>() {
            json.collect_seq(list.iter().map(inner))
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            json.collect_seq(tuple.iter().map(inner))
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            let fields = PyDict::new(value.py());
            fields.update(mapping)?;
            json.collect_map(fields.iter().map(|(name, field)| (inner(name), inner(field))))
        } else if value.getattr_opt("ndim")?.is_some_and(|axes| axes.gt(0).unwrap_or(false)) {
            // An array is read row by row, since a list of it could be far past the limit.
            json.collect_seq(value.try_iter()?.map(|item| Item(item.map(inner))))
        } else if value.hasattr("ndim")? {
            inner(value.call_method0("item")?).serialize(json)
        } else {
            return Err(PyTypeError::new_err(format!("it holds a `{}`", value.get_type().name()?)));
        })
    }
}

/// What an iterator gave, which may be an exception.
struct Item<'py>(PyResult<Json<'py>>);

impl Serialize for Item<'_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().map_err(Error::custom)?.serialize(json)
    }
}
