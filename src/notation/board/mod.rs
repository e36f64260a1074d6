//! Boards in every spelling that `docs/reference/inputs.md` lists.
//!
//! `marks` and the rules may come later in a body than the board, so a board is read in steps:
//! [`written`] keeps what the body says, [`marks`] gives each symbol its meaning, [`layout`] finds
//! the rows, and [`grid`] settles the width.

mod error;
mod grid;
mod layout;
mod marks;
mod numbered;
mod strings;
mod symbol;
mod written;

pub use error::BoardError;
use grid::Grid;
pub use marks::Marks;
pub use written::WrittenBoard;

use super::rules::{Outline, WrittenRules, WrittenRulesError};
use crate::engine::{Board, Rules};

/// Why a board and its rules cannot be read together.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BoardOrRulesError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Rules(#[from] WrittenRulesError),
}

impl WrittenBoard {
    pub(super) fn text(text: &str) -> Self {
        Self(written::Spelling::Text(text.into()))
    }

    pub(super) fn into_board(self, rules: &Rules) -> Result<Board, BoardError> {
        let expected = rules.size().map_or(Outline::Rectangle, Outline::Size);
        layout::rows(self, None, expected)?.into_grid(rules.size())?.into_board(rules)
    }

    /// The board and its rules. The board gives the size, unless the rules do.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub fn resolve(
        self,
        rules: WrittenRules,
        marks: Option<&Marks>,
    ) -> Result<(Rules, Board), BoardOrRulesError> {
        let rows = layout::rows(self, marks, rules.expected_shape()?)?;
        let rules = rules.resolve_around(rows.sides())?;
        Ok((rules, rows.into_grid(rules.size())?.into_board(&rules)?))
    }

    /// The board with no rules: any rectangle, and any number as a player.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub fn into_grid(self, marks: Option<&Marks>) -> Result<Grid, BoardError> {
        layout::rows(self, marks, Outline::Rectangle)?.into_grid(None)
    }
}
