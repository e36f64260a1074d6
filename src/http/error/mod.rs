//! Refusals, and the one that each error of the layers below becomes.

mod refusals;
mod response;

pub use response::MEDIA_TYPE;

pub(crate) use crate::judge::{Code, Problem, ProblemBody};
