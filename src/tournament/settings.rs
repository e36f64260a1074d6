//! What an organiser decides.

use serde::{Deserialize, Serialize};

use crate::session::{GameCreated, Millis, Name};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub name: Name,
    pub format: Format,
    /// Where the organiser names no number, it is set at the start.
    pub rounds: Option<usize>,
    /// The games in each pairing, with the players first by turns.
    pub legs: usize,
    /// Its games, but for their times and seats.
    pub game: GameCreated,
    pub starts_at: Option<Millis>,
    pub pause_ms: Millis,
    pub is_listed: bool,
}

#[derive(
    Clone, Copy, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    Swiss,
    RoundRobin,
}

impl Format {
    pub(super) fn max_players(self) -> usize {
        match self {
            Self::Swiss => 512,
            Self::RoundRobin => 32,
        }
    }

    /// Enough for a Swiss to leave one player with only wins, and for all to meet in a round robin.
    pub(super) fn rounds_for(self, players: usize) -> usize {
        match self {
            Self::Swiss => players.next_power_of_two().ilog2() as usize,
            Self::RoundRobin => players.next_multiple_of(2) - 1,
        }
    }
}

impl Settings {
    pub(super) fn points_for_a_bye(&self) -> f64 {
        if self.format == Format::Swiss { self.legs as f64 } else { 0.0 }
    }
}
