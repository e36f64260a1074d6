//! The service's six judging routes, as plain functions.
//!
//! A request is read from the route's JSON, and an answer or a [`Problem`] is serialized as the route
//! writes it. So a program that links this crate and one that calls a server cannot disagree.
//!
//! ```
//! use std::time::Instant;
//!
//! use inarow::{judge, search::{Searcher, Value}};
//!
//! let request = judge::parse(br#"{"rules": "connect-four", "moves": "4455"}"#)?;
//! let started = Instant::now();
//! let analysis = judge::analyze(request, &mut Searcher::new(1, 16 << 20), move || started.elapsed())?;
//! assert_eq!(analysis.value(), Value::Win);
//!
//! let refusal = judge::winner(judge::parse(br#"{"moves": "a1 a1"}"#)?).err();
//! assert_eq!(refusal.map(|problem| problem.code()), Some("cell_occupied"));
//! # Ok::<(), judge::Problem>(())
//! ```

mod analyze;
mod import;
mod json;
pub(crate) mod legal_moves;
#[doc(hidden)]
pub mod offline;
mod position;
mod problem;
mod refusals;
mod review;
mod schemas;
mod searching;
mod validate;
mod verdict;
mod winner;
mod winning_move;
pub(crate) mod wording;
mod work;

pub use analyze::{Analysis, AnalyzeRequest, analyze};
pub use import::{ImportOptions, Imported, import};
pub use json::parse;
pub use problem::Problem;
pub use review::{Review, ReviewRequest, review};
pub use validate::{InvalidBoard, ValidBoard, ValidateRequest, Validity, validate};
pub use winner::{Judgement, WinnerRequest, winner};
pub use winning_move::{WinningMove, WinningMoveRequest, winning_move};

#[cfg(feature = "server")]
pub(crate) use self::{
    analyze::{AnalysisDefaults, AnalysisTask},
    import::rules_in_query,
    json::Object,
    problem::ProblemBody,
    verdict::{PointBody, rows_of_numbers},
};
pub(crate) use self::{
    position::move_list,
    problem::Code,
    searching::level,
    verdict::{ForbiddenWord, MovesBody, PointOrPass, VerdictBody},
    work::Work,
};

/// The most that a judging request may hold.
pub(crate) const MAX_BODY_BYTES: usize = 32 << 20;
