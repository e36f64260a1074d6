//! The referee for k-in-a-row games: tic-tac-toe, Connect Four, Gomoku and more.
//!
//! | Feature | Brings |
//! |---|---|
//! | None | [`engine`]: rules, games and verdicts |
//! | `notation` | `notation`: reading boards, move strings, psq and SGF |
//! | `search` | `search`: a computer player |
//! | `judge` | Both of these, and `judge`: the service's six judging routes as functions |
//! | `server` (default) | All of these, and the `inarow` HTTP service, whose interface is its routes and flags |
//!
//! Without `server` the library does no I/O, and builds for `wasm32-unknown-unknown`.
//!
//! ```
//! # #[cfg(all(feature = "notation", feature = "search"))] {
//! use inarow::{
//!     engine::{Player, Preset},
//!     notation::read_moves,
//!     search::{Budget, Searcher},
//! };
//!
//! let mut game = read_moves(Preset::ConnectFour.rules(), "4 4 5 5")?;
//! let mut searcher = Searcher::new(1, 16 << 20);
//! while game.outcome().is_none() {
//!     game.play(searcher.best_move(&game, Budget::nodes(100_000))?)?;
//! }
//! assert_eq!(game.verdict().winner(), Some(Player::FIRST));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod engine;
#[cfg(feature = "judge")]
pub mod judge;
#[cfg(feature = "notation")]
pub mod notation;
#[cfg(feature = "search")]
pub mod search;

#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "server")]
mod games;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "server")]
mod keyed_semaphore;
#[cfg(feature = "server")]
mod outbound;
#[cfg(feature = "server")]
mod rating;
#[cfg(feature = "server")]
mod search_pool;
#[cfg(feature = "server")]
mod session;
#[cfg(feature = "server")]
mod sign_in;
#[cfg(feature = "server")]
mod store;
#[cfg(feature = "server")]
mod tournament;
#[cfg(feature = "server")]
mod webhooks;

#[cfg(feature = "server")]
#[doc(hidden)]
pub use cli::run;
