//! What a search finds.

use crate::engine::Point;

/// For the player to move. All but `Unknown` are proven. The order is from worst to best.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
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

/// A move, and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The move.
    pub point: Point,
    /// Its value for the player who makes it.
    pub value: Value,
    /// The moves to a win or a loss, this one included, when the winner hurries and the loser delays.
    pub plies: Option<u32>,
}

impl Finding {
    pub(super) fn unproven(point: Point) -> Self {
        Self { point, value: Value::Unknown, plies: None }
    }

    /// Whether there is nothing more to learn.
    pub(super) fn is_exact(self) -> bool {
        self.value == Value::Draw || self.plies.is_some()
    }

    /// The move at `point`, given that this is the best reply to it.
    pub(super) fn preceded_by(self, point: Point) -> Self {
        let value = match self.value {
            Value::Win => Value::Loss,
            Value::Loss => Value::Win,
            other => other,
        };
        Self { point, value, plies: self.plies.map(|plies| plies + 1) }
    }

    /// Larger is better. An unknown distance counts as a long one.
    pub(super) fn merit(self) -> (Value, i64) {
        let plies = i64::from(self.plies.unwrap_or(u32::MAX));
        (self.value, if self.value == Value::Win { -plies } else { plies })
    }
}
