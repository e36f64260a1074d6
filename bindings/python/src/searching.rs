//! Searches that let other threads run, and that Ctrl-C stops.

use std::{
    cell::Cell,
    ops::ControlFlow,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use inarow::{
    judge::{Problem, offline},
    search::Searcher,
};
use pyo3::{exceptions::PyInterruptedError, prelude::*};

use crate::{json, refusal};

/// Each look has to wait for the GIL.
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(100);

type Clock = Box<dyn Fn() -> Duration + Send>;

/// The exception that has ended a search, if one has.
#[derive(Clone, Default)]
pub struct Interruption(Arc<OnceLock<PyErr>>);

impl Interruption {
    /// Passes progress on to a callback.
    pub fn listener(&self, callback: Py<PyAny>) -> impl FnMut(String) -> ControlFlow<()> + use<> {
        let interruption = self.clone();
        move |so_far| {
            interruption.watch(|py| callback.call1(py, (json::read(py, &so_far)?,)).map(drop));
            interruption.0.get().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        }
    }

    /// Runs some Python, and keeps its exception.
    fn watch(&self, run: impl FnOnce(Python) -> PyResult<()>) {
        if let Some(Err(error)) = Python::try_attach(run) {
            _ = self.0.set(error);
        }
    }
}

pub fn search(
    py: Python,
    stop: Option<Py<PyAny>>,
    interruption: &Interruption,
    run: impl FnOnce(&mut Searcher, Clock) -> Result<String, Problem> + Send,
) -> PyResult<String> {
    let idle = idle_searchers().pop();
    let mut searcher = idle.map_or_else(|| new_searcher(py), Ok)?;
    let clock = clock(stop, interruption.clone());
    let answer = py.detach(|| run(&mut searcher, clock));
    idle_searchers().push(searcher);
    match interruption.0.get() {
        Some(error) => Err(error.clone_ref(py)),
        None => answer.map_err(refusal),
    }
}

fn new_searcher(py: Python) -> PyResult<Searcher> {
    Ok(offline::searcher(py.import("secrets")?.call_method1("randbits", (64,))?.extract()?))
}

/// For a forked process, whose bots would otherwise all choose alike.
#[pyfunction]
pub fn forget_searchers() {
    *idle_searchers() = Vec::new();
}

fn idle_searchers() -> MutexGuard<'static, Vec<Searcher>> {
    // Their tables take a while to allocate, and what they hold speeds up the next search.
    static IDLE: Mutex<Vec<Searcher>> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Now and then it looks for a reason to stop. Once it has one, it says that time is up.
fn clock(stop: Option<Py<PyAny>>, interruption: Interruption) -> Clock {
    let (started, next_look) = (Instant::now(), Cell::new(TIME_BETWEEN_LOOKS));
    Box::new(move || {
        let now = started.elapsed();
        if now >= next_look.get() {
            next_look.set(now + TIME_BETWEEN_LOOKS);
            interruption.watch(|py| look(py, stop.as_ref()));
        }
        if interruption.0.get().is_some() { Duration::MAX } else { now }
    })
}

fn look(py: Python, stop: Option<&Py<PyAny>>) -> PyResult<()> {
    py.check_signals()?;
    match stop {
        Some(event) if event.call_method0(py, "is_set")?.is_truthy(py)? => {
            Err(PyInterruptedError::new_err("the search was stopped"))
        }
        _ => Ok(()),
    }
}
