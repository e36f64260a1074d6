//! The rules of k-in-a-row games, with no I/O and no async.
//!
//! [`Game`] plays and takes back moves at a cost that does not grow with the board or k.
//! [`reach`] decides whether play can arrive at a [`Board`], and finds a move order when it can.
//!
//! ```
//! use inarow::engine::{Attempt, Game, Player, Preset};
//!
//! let mut game = Game::new(Preset::ConnectFour.rules());
//! for col in [3, 4, 3, 4, 3, 4, 3] {
//!     game.play(Attempt::column(col))?;
//! }
//! assert_eq!(game.verdict().winner(), Some(Player::FIRST));
//!
//! game.undo();
//! assert_eq!(game.verdict().next, Some(Player::FIRST));
//! # Ok::<(), inarow::engine::MoveError>(())
//! ```

mod board;
mod counters;
mod game;
mod geometry;
mod moves;
mod opening;
mod passes;
mod player;
mod preset;
mod reach;
mod renju;
mod rules;
mod small_map;
mod stones;
mod tracks;
mod verdict;
mod win;

pub use board::Board;
pub use game::Game;
pub use geometry::{Line, Point, Size};
pub use moves::{Attempt, Move, MoveError, Ply};
pub use opening::{Choice, Due, Opening, OpeningError, OpeningRule, Step, Zone};
pub use player::{Player, Turns};
pub use preset::Preset;
pub use reach::{ReachError, Reached, Unreachable, reach};
pub use renju::Forbidden;
pub use rules::{Rules, RulesBuilder, RulesError};
pub use verdict::{Outcome, Verdict};
pub use win::Win;

#[cfg(feature = "server")]
pub(crate) use opening::are_symmetrical;
#[cfg(feature = "judge")]
pub(crate) use reach::{compose, needs_search};
pub(crate) use renju::{Allowance, RenjuSearchLimit, forbidden, forbidden_within};
#[cfg(feature = "search")]
pub(crate) use tracks::Tracks;
pub(crate) use win::{Cell, lines_through};
