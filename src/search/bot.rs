//! The five levels of play.

use std::time::Duration;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{
    Searcher, Value,
    deadline::Deadline,
    general::General,
    gravity::{self, Aim, book},
    patterns, tactics,
};
use crate::engine::{Game, Point, Size};

/// How long a bot may think, as a rule.
const THOUGHT: Duration = Duration::from_millis(700);
/// Past its opening book, level 5 must solve Connect Four to be sure of the win. It seldom needs a tenth of this.
const CONNECT_FOUR_THOUGHT: Duration = Duration::from_secs(8);

/// From 1, a child's opponent, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u64", try_from = "u64")]
pub struct Level(u8);

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl From<Level> for u64 {
    fn from(level: Level) -> Self {
        level.0.into()
    }
}

impl TryFrom<u64> for Level {
    type Error = &'static str;

    fn try_from(level: u64) -> Result<Self, Self::Error> {
        (1..=5).contains(&level).then_some(Self(level as u8)).ok_or("a level is from 1 to 5")
    }
}

impl Searcher {
    /// A move in a game under supported rules, unless it has none.
    pub fn choose(&mut self, game: &Game, Level(level): Level) -> Option<Point> {
        if level == 5 {
            return self.best_move(game);
        }
        let (size, choices, random) =
            (game.rules().size()?, tactics::choices(game), &mut rand::rng());
        choices.first()?;
        if level >= 3
            && let Some(&point) = tactics::urgent(game, &choices).choose(random)
        {
            return Some(point);
        }
        let deadline = &mut Deadline::after(THOUGHT);
        let mut general = |depth, noise| {
            General::new(game, size, &choices, &mut self.memory)
                .deepen(depth, noise, deadline)
                .point
        };
        Some(match level {
            1 => {
                let search = General::new(game, size, &choices, &mut self.memory);
                *search.choices()[..choices.len().min(12)].choose(random)?
            }
            2 => general(1, 60),
            3 => general(2, 12),
            4 if is_open_ground(game, size) => {
                let found = patterns::Search::new(game, size, self, deadline).choose(&choices, 2);
                found.or_else(|| self.choose(game, Level(3)))?
            }
            // The rest of level 4.
            _ => general(if game.rules().gravity() { 6 } else { 4 }, 4),
        })
    }

    fn best_move(&mut self, game: &Game) -> Option<Point> {
        let mut thought = THOUGHT;
        if gravity::is_connect_four(game.rules()) {
            if let Some(&point) = book::moves(game).choose(&mut rand::rng()) {
                return Some(point);
            }
            if game.moves().len() >= book::PLIES {
                thought = CONNECT_FOUR_THOUGHT;
            }
        }
        let finding = self.examine(game, Aim::Play, &mut Deadline::after(thought))?;
        // When every move loses as soon, the one that blocks is still the one to play.
        let should_block = finding.value == Value::Loss && finding.plies == Some(2);
        let blocks = should_block.then(|| tactics::urgent(game, &tactics::choices(game)));
        blocks.and_then(|blocks| blocks.first().copied()).or(Some(finding.point))
    }
}

fn is_open_ground(game: &Game, size: Size) -> bool {
    patterns::fits(game.rules()) && size.area() > 36
}
