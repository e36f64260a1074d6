//! Who meets whom in a round, and how their games have gone.

use serde::{Deserialize, Serialize};

use crate::session::{Score, Session, Stored};

/// Players are named by their places among the entrants.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pairing {
    Bye(usize),
    /// The first of the two begins the first leg. Every leg's score names them first.
    Games([usize; 2], Vec<Leg>),
}

/// One game of a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leg {
    /// Its game is not made yet.
    Due,
    InPlay,
    Played(Score),
    /// The loser missed their first move.
    NoShow(Score),
    /// A player had withdrawn, so no game was made.
    Forfeit(Score),
}

impl Stored for Leg {}

impl Leg {
    /// A game as it stands, with whoever began it named first.
    pub fn of(session: &Session) -> Self {
        session
            .score()
            .map_or(Self::InPlay, if session.is_no_show() { Self::NoShow } else { Self::Played })
    }

    pub fn score(self) -> Option<Score> {
        match self {
            Self::Due | Self::InPlay => None,
            Self::Played(score) | Self::NoShow(score) | Self::Forfeit(score) => Some(score),
        }
    }

    pub(super) fn has_a_game(self) -> bool {
        !matches!(self, Self::Due | Self::Forfeit(_))
    }

    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Due | Self::InPlay => self,
            Self::Played(score) => Self::Played(score.reversed()),
            Self::NoShow(score) => Self::NoShow(score.reversed()),
            Self::Forfeit(score) => Self::Forfeit(score.reversed()),
        }
    }
}

impl Pairing {
    pub(super) fn between(players: [usize; 2], legs: usize) -> Self {
        Self::Games(players, vec![Leg::Due; legs])
    }

    pub fn legs(&self) -> &[Leg] {
        if let Self::Games(_, legs) = self { legs } else { &[] }
    }

    pub fn is_over(&self) -> bool {
        self.legs().iter().all(|leg| leg.score().is_some())
    }

    /// Those who missed their first move in one of its games.
    pub(super) fn no_shows(&self) -> impl Iterator<Item = usize> {
        self.legs().iter().filter_map(move |leg| match (self, leg) {
            (&Self::Games([_, second], _), Leg::NoShow(Score::FirstWins)) => Some(second),
            (&Self::Games([first, _], _), Leg::NoShow(Score::SecondWins)) => Some(first),
            _ => None,
        })
    }
}
