//! The ways that people write rules, boards and moves.

mod board;
mod drawing;
mod marks;
mod move_string;
mod moves;
mod record;
mod rules;
mod scalars;
mod stone;

pub use board::{BoardError, WrittenBoard};
pub use drawing::{draw, symbol};
pub use moves::{MoveList, MoveListError};
pub use record::{Record, RecordError, RecordFormat};
pub use rules::{ResolvedRules, WrittenRules, WrittenRulesError};
pub use scalars::{PlayerNumber, PresetWord, WinWord, Word};
pub use stone::Stone;
