//! `inarow._native`, which the Python in `python/inarow` wraps.

mod game;
mod json;
mod open_points;
mod points;
mod searching;

use inarow::judge::{Problem, offline};
use pyo3::{
    prelude::*,
    pybacked::{PyBackedBytes, PyBackedStr},
};

pyo3::import_exception!(inarow._refusal, Refusal);

fn refusal(problem: Problem) -> PyErr {
    Refusal::new_err(offline::to_json(&problem))
}

#[derive(FromPyObject)]
enum Record {
    Bytes(PyBackedBytes),
    Text(PyBackedStr),
}

#[pymodule]
mod _native {
    use super::*;
    use crate::searching::Interruption;
    #[pymodule_export]
    use crate::{game::Game, searching::forget_searchers};

    #[pyfunction]
    fn to_json(value: &Bound<PyAny>) -> PyResult<Vec<u8>> {
        json::write(value)
    }

    /// The answer of a route. `stop` is an event that ends its search early.
    #[pyfunction]
    #[pyo3(signature = (route, request, stop = None, on_progress = None))]
    fn answer<'py>(
        py: Python<'py>,
        route: &str,
        request: &[u8],
        stop: Option<Py<PyAny>>,
        on_progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let interruption = Interruption::default();
        let on_progress = on_progress.map(|callback| interruption.listener(callback));
        let answer = searching::search(py, stop, &interruption, |searcher, clock| {
            offline::answer(route, request, searcher, clock, on_progress)
        })?;
        json::read(py, &answer)
    }

    #[pyfunction]
    fn import_record<'py>(file: &Bound<'py, PyAny>, query: &[u8]) -> PyResult<Bound<'py, PyAny>> {
        let record = file.extract().map_err(|_| refusal(offline::not_a_file()))?;
        let bytes: &[u8] = match &record {
            Record::Bytes(bytes) => bytes,
            Record::Text(text) => text.as_bytes(),
        };
        let py = file.py();
        json::read(py, &py.detach(|| offline::import(bytes, query)).map_err(refusal)?)
    }
}
