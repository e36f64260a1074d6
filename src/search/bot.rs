//! The five levels of play.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::{
    Searcher, Value,
    budget::Budget,
    general::GeneralSearch,
    gravity::{self, SearchGoal, book},
    patterns, tactics,
};
use crate::engine::{Game, Point, Rules, Size};

/// How long a bot may think, as a rule.
const THOUGHT: Duration = Duration::from_millis(700);
/// Past its opening book, level 5 must solve Connect Four to be sure of the win. It seldom needs a tenth of this.
const CONNECT_FOUR_THOUGHT: Duration = Duration::from_secs(8);

/// From 1, a child's opponent, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl Level {
    /// The longest that a bot of any level may think.
    pub const MAX_THOUGHT: Duration = CONNECT_FOUR_THOUGHT;

    pub fn new(number: u64) -> Option<Self> {
        (1..=5).contains(&number).then_some(Self(number as u8))
    }

    /// Whether its move under these rules takes only milliseconds, and next to no memory.
    pub fn is_quick(self, rules: &Rules) -> bool {
        self.0 <= 3 && rules.size().is_some_and(|size| size.area() <= 400)
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

impl Searcher {
    /// A move in a game under supported rules, unless it has none.
    pub(crate) fn choose(
        &mut self,
        game: &Game,
        level: Level,
        budget: &mut Budget,
    ) -> Option<Point> {
        let must_solve =
            gravity::is_connect_four(game.rules()) && game.moves().len() >= book::PLIES;
        match level {
            Level(5) if must_solve => self.strongest_move(game, budget),
            Level(5) => budget.within(THOUGHT, |budget| self.strongest_move(game, budget)),
            Level(level) => budget.within(THOUGHT, |budget| self.weaker_move(game, level, budget)),
        }
    }

    fn weaker_move(&mut self, game: &Game, level: u8, budget: &mut Budget) -> Option<Point> {
        let (size, choices) = (game.rules().size()?, tactics::choices(game, budget).points);
        choices.first()?;
        if level >= 3
            && let Some(&point) = tactics::urgent(game, &choices).choose(&mut self.random)
        {
            return Some(point);
        }
        let (depth, noise) = match level {
            1 => {
                let ranked = GeneralSearch::new(game, size, &choices, self).choices().to_vec();
                return ranked[..ranked.len().min(12)].choose(&mut self.random).copied();
            }
            2 => (1, 60),
            3 => (2, 12),
            _ if is_open_ground(game, size) => {
                let found =
                    patterns::PatternSearch::new(game, size, self, budget).choose(&choices, 2);
                return found.or_else(|| self.weaker_move(game, 3, budget));
            }
            _ => (if game.rules().gravity() { 6 } else { 4 }, 4),
        };
        Some(GeneralSearch::new(game, size, &choices, self).deepen(depth, noise, budget).point)
    }

    pub(super) fn strongest_move(&mut self, game: &Game, budget: &mut Budget) -> Option<Point> {
        if gravity::is_connect_four(game.rules())
            && let Some(&point) = book::moves(game).choose(&mut self.random)
        {
            return Some(point);
        }
        let finding = self.examine(game, SearchGoal::Play, budget)?;
        // When every move loses as soon, the one that blocks is still the one to play.
        let should_block = finding.value == Value::Loss && finding.plies == Some(2);
        let blocks =
            should_block.then(|| tactics::urgent(game, &tactics::choices(game, budget).points));
        blocks.and_then(|blocks| blocks.first().copied()).or(Some(finding.point))
    }
}

fn is_open_ground(game: &Game, size: Size) -> bool {
    patterns::fits(game.rules()) && size.area() > 36
}
