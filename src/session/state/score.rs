//! What a game of two is worth to its seats, for ratings and tournaments.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::{
    engine::{Player, Preset},
    notation::End,
    session::identity::TournamentId,
};

/// A result as tournament tables write it. The first is whoever began, whatever colour they ended with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Score {
    #[serde(rename = "1-0")]
    FirstWins,
    #[serde(rename = "1/2")]
    Draw,
    #[serde(rename = "0-1")]
    SecondWins,
    /// The game was aborted, deleted, or forfeited by both.
    #[serde(rename = "0-0")]
    Void,
}

impl Score {
    pub fn points(self) -> [f64; 2] {
        match self {
            Self::FirstWins => [1.0, 0.0],
            Self::Draw => [0.5, 0.5],
            Self::SecondWins => [0.0, 1.0],
            Self::Void => [0.0, 0.0],
        }
    }

    /// The same result, with the players named the other way round.
    pub fn reversed(self) -> Self {
        match self {
            Self::FirstWins => Self::SecondWins,
            Self::SecondWins => Self::FirstWins,
            even => even,
        }
    }
}

impl Session {
    /// None until the game is over.
    pub fn score(&self) -> Option<Score> {
        let result = self.result()?;
        Some(match result.winner.map(|winner| self.seat_of(winner).first_colour()) {
            Some(Player::FIRST) => Score::FirstWins,
            Some(_) => Score::SecondWins,
            None if result.end == Some(End::Aborted) => Score::Void,
            None => Score::Draw,
        })
    }

    /// Whether someone has lost on time without having moved.
    pub fn is_no_show(&self) -> bool {
        let loser = self.state.ended_by.zip(self.seating());
        self.result().is_some_and(|result| result.end == Some(End::Timeout))
            && loser.is_some_and(|(seat, seating)| !seating.moved.contains(seat))
    }

    /// The preset in which it is rated, if it is.
    pub fn rated_in(&self) -> Option<Preset> {
        self.terms.as_ref().filter(|terms| terms.is_rated)?;
        Preset::of(*self.game.rules())
    }

    pub fn tournament(&self) -> Option<TournamentId> {
        Some(self.terms.as_ref()?.tournament?.id)
    }
}
