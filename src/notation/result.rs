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
    Passes,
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
            Outcome::Passes => End::Passes,
        };
        Self { winner: outcome.winner(), end: Some(end) }
    }
}

/// A result as tournament tables write it. `1-0` is a win for whoever is named first.
pub(super) const SCORES: [(&str, Option<GameResult>); 5] = [
    ("1-0", Some(GameResult { winner: Some(Player::FIRST), end: None })),
    ("0-1", Some(GameResult { winner: Some(Player::SECOND), end: None })),
    ("1/2-1/2", Some(GameResult { winner: None, end: None })),
    ("½-½", Some(GameResult { winner: None, end: None })),
    ("*", None),
];
