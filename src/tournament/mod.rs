//! One tournament's life, with no I/O. It is stored whole, as JSON, so its fields are a storage format.

mod entrants;
mod pairing;
mod progress;
mod round_robin;
mod settings;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;

pub use entrants::Entrant;
pub use pairing::{Leg, Pairing};
use serde::{Deserialize, Serialize};
pub use settings::{Format, Settings};
pub use standings::Standing;

use crate::session::{Millis, Stored, TournamentId, UserId};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tournament {
    pub id: TournamentId,
    pub version: usize,
    /// None if it is the operator's, or once they are erased.
    pub organiser: Option<UserId>,
    pub settings: Settings,
    pub stage: Stage,
    /// Pairings name them by their places here, which are fixed once it has started.
    pub entrants: Vec<Entrant>,
    rounds: Vec<Vec<Pairing>>,
}

impl Stored for Tournament {}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Stage {
    Open,
    /// The next round is paired at this time.
    Pause {
        until: Millis,
    },
    Round,
    Finished {
        at: Millis,
    },
    Cancelled {
        at: Millis,
    },
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum TournamentRefusal {
    #[error("this tournament has all the {0} players that its format takes; find another")]
    Full(usize),
    #[error("a round robin cannot be joined once it has started; find another")]
    Started,
    #[error("this tournament is over; find or make another")]
    Over,
    #[error("only its organiser or the admin key can start or cancel a tournament")]
    NotOrganiser,
}

impl Tournament {
    pub fn new(settings: Settings, organiser: Option<UserId>) -> Self {
        let (id, entrants, rounds) = (TournamentId::random(), Vec::new(), Vec::new());
        Self { id, version: 0, organiser, settings, stage: Stage::Open, entrants, rounds }
    }

    pub fn ended_at(&self) -> Option<Millis> {
        if let Stage::Finished { at } | Stage::Cancelled { at } = self.stage {
            Some(at)
        } else {
            None
        }
    }

    pub fn next_round_at(&self) -> Option<Millis> {
        match self.stage {
            Stage::Open => self.settings.starts_at,
            Stage::Pause { until } => Some(until),
            _ => None,
        }
    }

    /// The rounds whose first games all exist.
    pub fn shown_rounds(&self) -> &[Vec<Pairing>] {
        let is_unbegun = |pairing: &Pairing| pairing.legs().first() == Some(&Leg::Due);
        match &self.rounds[..] {
            [earlier @ .., last] if last.iter().any(is_unbegun) => earlier,
            all => all,
        }
    }

    /// The next round, among those who have not withdrawn. None if there can be no other.
    /// `seed` decides between pairings that are equally good.
    pub fn pair(&self, seed: u64) -> Option<Vec<Pairing>> {
        let legs = self.settings.legs;
        match self.settings.format {
            Format::Swiss => swiss::pair(&self.cards(), legs, seed),
            Format::RoundRobin => round_robin::pair(self.entrants.len(), self.rounds.len(), legs),
        }
    }
}
