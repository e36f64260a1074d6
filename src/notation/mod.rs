//! Reads positions as people write them: boards, move strings, and psq and SGF files.
//!
//! ```
//! use inarow::{
//!     engine::{Player, Preset},
//!     notation::{read_board, read_moves, read_record},
//! };
//!
//! let game = read_moves(Preset::ConnectFour.rules(), "4756564544")?;
//! assert_eq!(game.verdict().winner(), Some(Player::SECOND));
//!
//! let game = read_board(Preset::TicTacToe.rules(), "XO./.X./...")?;
//! assert_eq!(game.next(), Some(Player::SECOND));
//!
//! let game = read_record(b"(;SZ[15]RU[Renju];B[hh];W[ig])")?;
//! assert_eq!(*game.rules(), Preset::Renju.rules());
//! # Ok::<(), inarow::notation::ReadError>(())
//! ```

mod board;
mod drawing;
mod move_string;
mod moves;
mod read;
mod record;
mod result;
mod rules;
mod scalars;
mod stone;
pub(crate) mod whole;

pub(crate) use board::{BoardError, BoardOrRulesError, Marks, WrittenBoard};
pub(crate) use drawing::{draw, symbol};
pub(crate) use move_string::Letters;
pub(crate) use moves::{MoveList, MoveListError};
pub use read::{ReadError, read_board, read_moves, read_record};
pub(crate) use record::{Record, RecordError, RecordFormat, ReplayError};
pub(crate) use result::{End, GameResult};
pub(crate) use rules::{ResolvedRules, WrittenRules, WrittenRulesError};
pub(crate) use scalars::{FormatWord, LettersWord, PlayerNumber, WinWord, Word};
pub(crate) use stone::Stone;
