//! The ways that people write rules, boards and moves.

mod board;
mod drawing;
mod move_string;
mod moves;
mod record;
mod result;
mod rules;
mod scalars;
mod stone;
pub mod whole;

pub use board::{BoardError, BoardOrRulesError, Marks, WrittenBoard};
pub use drawing::{draw, symbol};
pub use move_string::Letters;
pub use moves::{MoveList, MoveListError};
pub use record::{Record, RecordError, RecordFormat, ReplayError};
pub use result::{End, GameResult};
pub use rules::{ResolvedRules, WrittenRules, WrittenRulesError};
pub use scalars::{LettersWord, PlayerNumber, WinWord, Word};
pub use stone::Stone;
