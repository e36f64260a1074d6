//! Analysis and bots, for two players who alternate. `docs/search.md` describes the methods.

mod analysis;
mod bot;
mod deadline;
mod finding;
mod general;
mod gravity;
mod memo;
mod memory;
mod patterns;
mod pool;
mod tactics;

pub use analysis::Analysis;
pub use bot::Level;
pub use finding::{Finding, Value};
pub use gravity::book::write as opening_book;
pub use pool::{Busy, Pool};

use self::{memory::Memory, patterns::Patterns};
use crate::engine::{Rules, Turns};

const MAX_CELLS: usize = 10_000;
/// Bounds the cells of all stretches together, which each search lists first.
const MAX_STRETCH_CELLS: i64 = 1_000_000;

/// What one search thread keeps from one search to the next.
#[derive(Default)]
pub struct Searcher {
    memory: Memory,
    patterns: Option<Patterns>,
}

impl Searcher {
    /// Forgets every position, as a benchmark must.
    pub fn forget(&mut self) {
        self.memory.clear();
    }
}

/// Why a rule set cannot be searched.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unsupported {
    #[error("the computer plays only games of two players who alternate")]
    Turns,
    #[error("the computer plays only on boards of up to 10,000 cells; choose a smaller one")]
    Size,
    #[error("this board has too many long stretches for the computer; choose a smaller board or k")]
    Stretches,
}

pub fn supports(rules: &Rules) -> Result<(), Unsupported> {
    if rules.players() != 2 || rules.turns() != Turns::Alternate {
        return Err(Unsupported::Turns);
    }
    let size = rules.size().filter(|size| size.area() <= MAX_CELLS).ok_or(Unsupported::Size)?;
    if general::stretch_cells(size, rules.k()) > MAX_STRETCH_CELLS {
        Err(Unsupported::Stretches)
    } else {
        Ok(())
    }
}
