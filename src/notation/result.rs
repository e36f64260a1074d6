//! How a game ended, as answers and records say it.

use crate::engine::{Outcome, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum End {
    Line,
    FullBoard,
    DeadPosition,
    ForbiddenMove,
    Resignation,
    Timeout,
    Agreement,
    Aborted,
    Adjudication,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    /// None in a draw, and in an aborted game.
    pub winner: Option<Player>,
    /// A file may leave it out.
    pub end: Option<End>,
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        let end = match outcome {
            Outcome::Line { .. } => End::Line,
            Outcome::ForbiddenMove => End::ForbiddenMove,
            Outcome::FullBoard => End::FullBoard,
            Outcome::DeadPosition => End::DeadPosition,
        };
        Self { winner: outcome.winner(), end: Some(end) }
    }
}
