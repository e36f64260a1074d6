//! Refusals, and the one that each error of the layers below becomes.

mod problem;
mod refusals;

pub use problem::{Code, MEDIA_TYPE, Problem, ProblemBody};
