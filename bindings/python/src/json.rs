//! Python's values as JSON. Unlike `json.dumps`, it stops at the limit on a request's size.

use std::{
    cell::OnceCell,
    collections::BTreeMap,
    io::{self, Write},
};

use inarow::judge::offline;
use pyo3::{
    exceptions::{PyException, PyTypeError},
    prelude::*,
    sync::PyOnceLock,
    types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple},
};
use serde::{Serialize, Serializer, ser::Error};

use crate::{Refusal, refusal};

/// No request nests as deep, so this stops only a list that holds itself, or the like.
const MAX_DEPTH: u8 = 32;

pub fn read<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((json,))
}

pub fn write(value: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    let raised = &OnceCell::new();
    to_bytes(value.py(), &Json { value: value.clone(), depth: 0, raised }, raised)
}

/// An object with these fields.
pub fn write_fields(py: Python, fields: &[(&str, Option<&Bound<PyAny>>)]) -> PyResult<Vec<u8>> {
    let raised = &OnceCell::new();
    let given = fields.iter().filter_map(|&(name, value)| {
        Some((name, Json { value: value?.clone(), depth: 1, raised }))
    });
    to_bytes(py, &BTreeMap::from_iter(given), raised)
}

fn to_bytes(py: Python, value: &impl Serialize, raised: &OnceCell<PyErr>) -> PyResult<Vec<u8>> {
    let mut request = Limited(Vec::new());
    // What is no `Exception`, as Ctrl-C is not, says nothing about the request.
    let stands = |error: &PyErr| {
        error.is_instance_of::<Refusal>(py) || !error.is_instance_of::<PyException>(py)
    };
    serde_json::to_writer(&mut request, value).map_err(|error| match raised.get() {
        Some(raised) if stands(raised) => raised.clone_ref(py),
        _ if error.is_io() => refusal(offline::too_large()),
        _ => refusal(offline::not_json(&error.to_string())),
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

struct Json<'a, 'py> {
    value: Bound<'py, PyAny>,
    depth: u8,
    /// Keeps Python's exception, since serde's errors hold only text.
    raised: &'a OnceCell<PyErr>,
}

impl Serialize for Json<'_, '_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        if self.depth > MAX_DEPTH {
            return Err(Error::custom("it is nested too deeply, or holds itself"));
        }
        self.write_to(json).unwrap_or_else(|error| {
            Err(Error::custom(self.raised.get_or_init(|| error).value(self.value.py())))
        })
    }
}

impl<'py> Json<'_, 'py> {
    fn write_to<S: Serializer>(&self, json: S) -> PyResult<Result<S::Ok, S::Error>> {
        let value = &self.value;
        let inner = |value: Bound<'py, PyAny>| Json { value, depth: self.depth + 1, ..*self };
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
        } else if let Ok(fields) = value.cast::<PyDict>() {
            json.collect_map(fields.copy()?.iter().map(|(name, field)| (inner(name), inner(field))))
        } else {
            inner(as_plain(value)?).serialize(json)
        })
    }
}

/// An array as lists, one of its numbers as a number, or any mapping as a dict.
fn as_plain<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.hasattr("tolist")? {
        // A small array can be a view of far more cells than memory holds.
        let shape: Vec<usize> = value.getattr("shape")?.extract()?;
        let cells =
            shape.into_iter().fold(1, |cells: usize, side| cells.saturating_mul(side.max(1)));
        let bytes: usize = value.getattr("nbytes")?.extract()?;
        offline::check_size(cells.saturating_mul(2).max(bytes / 4)).map_err(refusal)?;
        return value.call_method0("tolist");
    }
    if value.hasattr("keys")? {
        return value.py().get_type::<PyDict>().call1((value,));
    }
    Err(PyTypeError::new_err(format!("it holds a `{}`", value.get_type().name()?)))
}
