//! Glicko-2, with no I/O. Each game is one rating period for its players, and so is each idle week.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period},
};

use crate::{
    engine::Preset,
    notation::Word,
    session::{GameId, Millis, Score},
};

const WEEK: Millis = 7 * 24 * 60 * 60 * 1000;
const SYSTEM: Glicko2Config = Glicko2Config { tau: 0.5, convergence_tolerance: 0.000_001 };
const NEWCOMER: Glicko2Rating =
    Glicko2Rating { rating: 1500.0, deviation: 350.0, volatility: 0.06 };
/// A rating with a larger deviation is provisional.
const MAX_RANKED_DEVIATION: f64 = 110.0;
/// Rating points in one unit of Glickman's inner scale, in which volatility is given.
const SCALE: f64 = 173.7178;

/// One user's rating in one preset, as their last game left it.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub glicko: Glicko2Rating,
    pub rated_at: Millis,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

/// What one game did to a rating.
#[derive(Clone, Serialize, Deserialize)]
pub struct RatingChange {
    pub game: GameId,
    pub rules: Word<Preset>,
    pub rating: f64,
    pub change: f64,
}

impl Default for Rating {
    fn default() -> Self {
        Self { glicko: NEWCOMER, rated_at: 0, wins: 0, draws: 0, losses: 0 }
    }
}

impl Rating {
    /// The deviation, grown by each whole week since the last game.
    pub fn deviation_at(&self, now: Millis) -> f64 {
        let weeks = (now - self.rated_at).max(0) / WEEK;
        let variance = self.glicko.deviation.powi(2) + weeks as f64 * self.weekly_variance();
        variance.sqrt().min(NEWCOMER.deviation)
    }

    pub fn is_provisional_at(&self, now: Millis) -> bool {
        self.ranked_until().is_none_or(|until| until <= now)
    }

    /// When idle weeks will make it provisional. None if its last game left it so.
    pub fn ranked_until(&self) -> Option<Millis> {
        let room = MAX_RANKED_DEVIATION.powi(2) - self.glicko.deviation.powi(2);
        let weeks = (room / self.weekly_variance()).floor() + 1.0;
        (room >= 0.0).then(|| self.rated_at.saturating_add((weeks * WEEK as f64) as Millis))
    }

    /// Both players' ratings after a game that ended at this time.
    pub fn after_game([first, second]: [Self; 2], score: Score, at: Millis) -> [Self; 2] {
        [first.after(second, score, at), second.after(first, score.reversed(), at)]
    }

    /// `score` names this rating's player first.
    fn after(mut self, opponent: Self, score: Score, at: Millis) -> Self {
        let (outcome, tally) = match score {
            Score::FirstWins => (Outcomes::WIN, &mut self.wins),
            Score::Draw => (Outcomes::DRAW, &mut self.draws),
            Score::SecondWins => (Outcomes::LOSS, &mut self.losses),
            Score::Void => return self,
        };
        *tally += 1;
        let [own, other] = [self, opponent]
            .map(|rating| Glicko2Rating { deviation: rating.deviation_at(at), ..rating.glicko });
        let glicko = glicko2_rating_period(&own, &[(other, outcome)], &SYSTEM);
        Self { glicko, rated_at: at.max(self.rated_at), ..self }
    }

    fn weekly_variance(&self) -> f64 {
        (SCALE * self.glicko.volatility).powi(2)
    }
}
