//! Reads positions as people write them: boards, move strings, and psq, SGF and PlayOK files.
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
#[cfg(feature = "server")]
mod drawing;
mod move_string;
mod moves;
mod read;
mod record;
mod result;
mod rules;
mod scalars;
pub(crate) mod whole;

pub use read::{ReadError, read_board, read_moves, read_record};

pub(crate) use self::{
    board::WrittenBoard,
    move_string::Letters,
    moves::{MoveList, MoveListError},
    record::{Export, Record, RecordError, RecordFormat},
    result::{End, GameResult},
    rules::{ResolvedRules, WrittenRules, WrittenRulesError},
    scalars::{PlayerNumber, Word},
};
#[cfg(feature = "judge")]
pub(crate) use self::{
    board::{BoardError, BoardOrRulesError, Marks},
    record::ReplayError,
    record::Replayed,
    scalars::{FormatWord, LettersWord, Pass, PassWord, WinWord},
};
#[cfg(feature = "server")]
pub(crate) use self::{
    drawing::{draw, symbol},
    record::Collection,
};
