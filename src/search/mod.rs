//! A computer player, for two players who take turns on a board of up to 10,000 cells.
//!
//! It uses no threads, files, system clock or system randomness, so it also runs in a browser.
//!
//! ```
//! use inarow::{
//!     engine::{Attempt, Game, Point, Preset},
//!     search::{Budget, Searcher},
//! };
//!
//! let mut game = Game::new(Preset::TicTacToe.rules());
//! for (row, col) in [(0, 0), (1, 1), (0, 1)] {
//!     game.play(Attempt::at(row, col))?;
//! }
//! let mut searcher = Searcher::new(7, 1 << 20);
//! assert_eq!(searcher.best_move(&game, Budget::nodes(10_000))?, Point::new(0, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "judge")]
mod all_moves;
#[cfg(feature = "judge")]
mod analysis;
mod bot;
mod budget;
mod connect6;
mod examine;
mod finding;
mod general;
mod gravity;
mod method;
#[cfg(feature = "server")]
mod opening;
mod patterns;
mod prefetch;
#[cfg(feature = "judge")]
mod progress;
#[cfg(feature = "judge")]
mod review;
mod root;
mod stretches;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod tools;
mod transpositions;
mod zobrist;

use std::mem;

#[cfg(feature = "judge")]
pub(crate) use analysis::{Analysis, Question, Variation};
pub use bot::Level;
pub use budget::Budget;
pub use finding::Value;
pub(crate) use finding::{Finding, PASS, Score};
#[cfg(feature = "server")]
pub(crate) use opening::OpeningPlay;
#[cfg(feature = "judge")]
pub(crate) use progress::OnProgress;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
#[cfg(feature = "judge")]
pub(crate) use review::{Review, ReviewedMove};

use self::{patterns::network::Weights, tables::SearchTables};
use crate::engine::{Game, Point, Rules, Turns};

const MAX_CELLS: usize = 10_000;
/// Bounds the cells of all stretches together, which each search lists first.
const MAX_STRETCH_CELLS: i64 = 1_000_000;

/// Finds moves, and keeps its table from one search to the next.
pub struct Searcher {
    tables: SearchTables,
    random: Xoshiro256PlusPlus,
    /// The seed of the Zobrist keys.
    salt: u64,
    /// Replaces the shipped weights, for training.
    weights: Option<&'static Weights>,
}

impl Searcher {
    /// What the exact solver needs for the largest boards that it takes.
    #[cfg(feature = "judge")]
    pub(crate) const FULL_TABLE_BYTES: usize = 32 << 20;

    /// A searcher whose choices among equal moves follow from `seed`.
    ///
    /// `table_bytes` is rounded down to a power of two. The exact solver for gravity boards needs
    /// 16 MiB for Connect Four and 32 MiB for larger ones. With less, a weaker search plays them.
    /// The other searches have a table of a quarter of that size. Each is allocated when first needed.
    pub fn new(seed: u64, table_bytes: usize) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let tables = SearchTables::new(table_bytes);
        Self { tables, salt: random.random(), random, weights: None }
    }

    /// The strongest move that it can find within the budget.
    pub fn best_move(&mut self, game: &Game, mut budget: Budget) -> Result<Point, SearchError> {
        supports(game.rules())?;
        self.tables.grow_older();
        stone(game.next().and_then(|_| self.strongest_move(game, &mut budget)))
    }

    /// The move that the service's bot of this level would play.
    pub fn bot_move(
        &mut self,
        game: &Game,
        level: Level,
        mut budget: Budget,
    ) -> Result<Point, SearchError> {
        supports(game.rules())?;
        stone(game.next().and_then(|_| self.choose(game, level, &mut budget)))
    }

    /// Runs a search as a new searcher with this seed would.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub(crate) fn seeded<T>(&mut self, seed: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.tables.clear();
        // Whoever knows a salt can make positions share a key, so no other search uses this one.
        let own =
            (mem::replace(&mut self.salt, random.random()), mem::replace(&mut self.random, random));
        let found = search(self);
        (self.salt, self.random) = own;
        found
    }
}

fn stone(found: Option<Point>) -> Result<Point, SearchError> {
    match found {
        None => Err(SearchError::NoMove),
        Some(PASS) => Err(SearchError::Pass),
        Some(point) => Ok(point),
    }
}

/// Why a search gives no point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The game is over.
    #[error("the game has no move left to find")]
    NoMove,
    /// There are more than two players, or turns are free.
    #[error("the computer plays only games of two players who take turns")]
    Turns,
    /// The board is unbounded or too large.
    #[error("the computer plays only on boards of up to 10,000 cells; choose a smaller one")]
    Size,
    /// The stretches of k cells hold more than a million cells between them.
    #[error("this board has too many long stretches for the computer; choose a smaller board or k")]
    Stretches,
    /// The rules allow passes, and the move that it has found is one.
    #[error("the computer passes here")]
    Pass,
}

pub(crate) fn supports(rules: &Rules) -> Result<(), SearchError> {
    if rules.players() != 2 || rules.turns() == Turns::Free {
        return Err(SearchError::Turns);
    }
    let size = rules.size().filter(|size| size.area() <= MAX_CELLS).ok_or(SearchError::Size)?;
    let stretch_cells = stretches::stretch_cells(size, rules.k());
    if stretch_cells > MAX_STRETCH_CELLS { Err(SearchError::Stretches) } else { Ok(()) }
}
