//! What a search is asked for, and what it finds.

use crate::engine::Point;

/// A pass, among the points of a search. It is off every board, even an unbounded one.
pub const PASS: Point = Point { row: -(1 << 60), col: -(1 << 60) };

/// The length of a continuation that does not lead to a proven win.
pub const EXPECTED_PLIES: usize = 10;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// The value, and then the distance.
    Analyse,
    /// The same, by searches that leave no move out, and so get there in the end.
    Solve,
    /// The value alone.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    Review,
    /// A move that keeps the value: any of the best, if that is quick to find.
    Play,
}

/// For the player to move. All but `Unknown` are proven. The order is from worst to best.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// The other player can force a win.
    Loss,
    /// Nothing is proven.
    Unknown,
    /// Neither can force a win.
    Draw,
    /// The player to move can force a win.
    Win,
}

/// Expected points, in thousandths. 0 and 1000 are kept for proven results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u16);

impl Score {
    const WHOLE: u16 = 1000;
    pub(super) const EVEN: Self = Self(Self::WHOLE / 2);
    pub(super) const LEAST_GUESS: Self = Self(1);

    pub(super) fn from_log_odds(log_odds: f32) -> Self {
        let thousandths = f32::from(Self::WHOLE) / (1.0 + (-log_odds).exp());
        Self(thousandths.round() as u16).as_guess()
    }

    fn as_guess(self) -> Self {
        self.clamp(Self::LEAST_GUESS, Self::LEAST_GUESS.reversed())
    }

    /// With its log-odds lowered by so much.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub(super) fn lowered(self, amount: f32) -> Self {
        Self::from_log_odds((f32::from(self.0) / f32::from(self.reversed().0)).ln() - amount)
    }

    /// The same score from the other player's side.
    pub fn reversed(self) -> Self {
        Self(Self::WHOLE - self.0)
    }

    /// From 0 to 1.
    pub fn points(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE)
    }
}

/// A move, and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The move, which may be a pass.
    pub point: Point,
    /// Its value for the player who makes it.
    pub value: Value,
    /// The moves to a win or a loss, this one included, when the winner hurries and the loser delays.
    pub plies: Option<u32>,
    /// That player's expected points.
    pub score: Score,
}

impl Finding {
    pub(super) fn guess(point: Point, score: Score) -> Self {
        Self { point, value: Value::Unknown, plies: None, score: score.as_guess() }
    }

    pub(super) fn proven(point: Point, value: Value, plies: Option<u32>) -> Self {
        let score = match value {
            Value::Win => Score(Score::WHOLE),
            Value::Loss => Score(0),
            Value::Draw | Value::Unknown => Score::EVEN,
        };
        Self { point, value, plies, score }
    }

    pub(super) fn is_proven(self) -> bool {
        self.value != Value::Unknown
    }

    /// Whether it is a proven draw, or a win or loss of known distance.
    pub(super) fn is_exact(self) -> bool {
        self.value == Value::Draw || self.plies.is_some()
    }

    /// The move at `point`, given that this is the best move after it, by the other player or the same.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub(super) fn preceded_by(self, point: Point, is_same_player: bool) -> Self {
        let (value, score) = match self.value {
            _ if is_same_player => (self.value, self.score),
            Value::Win => (Value::Loss, self.score.reversed()),
            Value::Loss => (Value::Win, self.score.reversed()),
            other => (other, self.score.reversed()),
        };
        Self { point, value, plies: self.plies.map(|plies| plies + 1), score }
    }

    /// Larger is better. An unknown distance counts as a long one.
    pub(super) fn merit(self) -> (Score, Value, i64) {
        let plies = i64::from(self.plies.unwrap_or(u32::MAX));
        (self.score, self.value, if self.value == Value::Win { -plies } else { plies })
    }
}
