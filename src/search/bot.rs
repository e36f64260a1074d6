//! The five levels of play.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::{
    PASS, Searcher, Value,
    budget::Budget,
    connect6::Connect6Search,
    finding::Goal,
    general::{self, GeneralSearch},
    gravity,
    method::Method,
    patterns::PatternSearch,
    tactics,
};
use crate::engine::{Game, Point, Rules, Turns};

/// How long a bot may think over a stone.
const THOUGHT: Duration = Duration::from_millis(700);
/// Past its opening book, level 5 must solve Connect Four to be sure of the win. That seldom takes a tenth of this.
const CONNECT_FOUR_THOUGHT: Duration = Duration::from_millis(1700);
/// Level 1 picks at random among this many of the best-ranked moves.
const PLAUSIBLE: usize = 12;

/// From 1, a child's opponent, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl Level {
    pub(crate) const STRONGEST: Self = Self(5);

    /// The level with this number, if it is from 1 to 5.
    pub fn new(number: u64) -> Option<Self> {
        (1..=5).contains(&number).then_some(Self(number as u8))
    }

    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub(crate) fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn is_strongest(self) -> bool {
        self == Self::STRONGEST
    }

    /// Whether its move under these rules takes only milliseconds, and next to no memory.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub(crate) fn is_quick(self, rules: &Rules) -> bool {
        // Alpha-beta prunes nothing between two stones of one player.
        let is_pruned = rules.turns() == Turns::Alternate || Method::of(rules) == Method::Connect6;
        self.0 <= 2 + u8::from(is_pruned) && rules.size().is_some_and(general::has_quick_nodes)
    }

    /// The longest that it thinks over a stone.
    pub(crate) fn thought(self, rules: &Rules) -> Duration {
        if self.is_strongest() && gravity::is_connect_four(rules) {
            CONNECT_FOUR_THOUGHT
        } else {
            THOUGHT
        }
    }
}

impl Searcher {
    /// A stone or a pass in a game under supported rules, unless it has none.
    pub(crate) fn choose(
        &mut self,
        game: &Game,
        level: Level,
        budget: &mut Budget,
    ) -> Option<Point> {
        self.tables.grow_older();
        budget.within(level.thought(game.rules()), |budget| match level {
            Level(5) => self.strongest_move(game, budget),
            Level(level) => self.weaker_move(game, level, budget),
        })
    }

    /// The same, but it counts nodes in place of time, so that the seed decides the move on any machine that is not very slow.
    #[cfg(feature = "judge")]
    pub(crate) fn choose_repeatably(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        clock: impl Fn() -> Duration + Send + 'static,
    ) -> Option<Point> {
        const PATIENCE: Duration = Duration::from_secs(5);
        // Each is about as much as a bot gets through in its time.
        let nodes = if gravity::fits(game.rules()) { 7_000_000 } else { 500_000 };
        let budget = &mut Budget::time(PATIENCE, clock).with_nodes(nodes, PATIENCE, true);
        self.seeded(seed, |searcher| searcher.choose(game, level, budget))
    }

    pub(super) fn strongest_move(&mut self, game: &Game, budget: &mut Budget) -> Option<Point> {
        let urgent = tactics::urgent(game, &tactics::choices(game, budget).points);
        if let [only] = urgent[..]
            && tactics::is_forced(game)
        {
            return Some(only);
        }
        let finding = self.examine(game, Goal::Play, budget)?;
        // When every move loses at once, still block a threat, as a person would.
        let should_block = finding.value == Value::Loss && finding.plies == Some(2);
        urgent.first().copied().filter(|_| should_block).or(Some(finding.point))
    }

    fn weaker_move(&mut self, game: &Game, level: u8, budget: &mut Budget) -> Option<Point> {
        let (size, choices) = (game.rules().size()?, tactics::choices(game, budget).points);
        if *choices.first()? == PASS {
            return Some(PASS);
        }
        let method = Method::of(game.rules());
        if level >= 3 && method == Method::Connect6 {
            let (stones, noise) = if level == 3 { (1, 60) } else { (2, 15) };
            return Some(Connect6Search::new(game, self, budget)?.deepen(stones, noise).point);
        }
        if level >= 3
            && let Some(&point) = tactics::urgent(game, &choices).choose(&mut self.random)
        {
            return Some(point);
        }
        if level == 4 && method == Method::Patterns && !general::may_solve(game) {
            return Some(PatternSearch::new(game, self, budget)?.glance(&choices, 120));
        }
        // Noise would make a pass look as good as a stone, which it seldom is but in misère.
        let choices =
            if game.rules().misere() { tactics::with_pass(game, &choices) } else { choices };
        let mut search = GeneralSearch::new(game, size, &choices, self);
        let (plies, noise) = match level {
            1 => {
                let plausible = Vec::from_iter(search.choices().iter().copied().take(PLAUSIBLE));
                return plausible.choose(&mut self.random).copied();
            }
            2 => (1, 60),
            3 => (2, 12),
            _ => (if game.rules().gravity() { 8 } else { 4 }, 2),
        };
        Some(search.deepen(plies, noise, budget).point)
    }
}
