//! Tells quick requests from those that a server must take to another thread.

use super::Problem;
use crate::engine::{Board, ReachError, Reached, Rules, needs_search, reach};

/// What is left to do once a body has been read.
pub enum Work<T> {
    Done(T),
    /// However small the body was, this may take long.
    Slow(Box<dyn FnOnce() -> Result<T, Problem> + Send>),
}

impl<T> Work<T> {
    pub fn new(
        may_be_slow: bool,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<Self, Problem> {
        if may_be_slow { Ok(Self::Slow(Box::new(job))) } else { job().map(Self::Done) }
    }

    /// Looks for a move order that reaches a board, and goes on from what was found.
    pub fn reaching(
        rules: Rules,
        board: Board,
        then: impl FnOnce(Result<Reached, ReachError>) -> Result<T, Problem> + Send + 'static,
    ) -> Result<Self, Problem> {
        Self::new(needs_search(&rules), move || then(reach(&rules, &board)))
    }

    pub fn finish(self) -> Result<T, Problem> {
        match self {
            Self::Done(answer) => Ok(answer),
            Self::Slow(job) => job(),
        }
    }
}
