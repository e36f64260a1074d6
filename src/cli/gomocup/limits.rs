//! The time and the memory that a manager allows, and how much of them a move takes.

use std::time::Duration;

/// For the pipe, the manager, and a busy machine.
const TURN_RESERVE: Duration = Duration::from_millis(50);
/// Enough to fill the board with instant moves.
const MATCH_RESERVE: Duration = Duration::from_millis(1000);
/// A move takes this part of the match's remaining time.
const MOVES_AHEAD: u32 = 12;
/// Enough to see a five, and to stop one.
const LEAST_THOUGHT: Duration = Duration::from_millis(1);
/// What the program takes beside its table.
const BASE_BYTES: u64 = 24 << 20;
/// A larger table would not fill, and would only take time to clear.
const TABLE_BYTES_PER_MS: u64 = 16 << 10;
const MAX_TABLE_BYTES: u64 = 128 << 20;

pub struct Limits {
    pub turn: Duration,
    pub whole_match: Option<Duration>,
    /// What the manager last said is left of the match's time.
    told_left: Option<Duration>,
    /// Since then, or since the start. Some managers never say.
    spent: Duration,
    pub memory_bytes: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            turn: Duration::from_secs(1),
            whole_match: None,
            told_left: None,
            spent: Duration::ZERO,
            memory_bytes: None,
        }
    }
}

impl Limits {
    pub fn thought(&self) -> Duration {
        let of_turn = (self.turn - self.turn / 20).saturating_sub(TURN_RESERVE.min(self.turn / 2));
        let left = self.told_left.or(self.whole_match).map(|time| time.saturating_sub(self.spent));
        let of_match = left.map_or(Duration::MAX, |left| {
            left.saturating_sub(MATCH_RESERVE.min(left / 2)) / MOVES_AHEAD
        });
        of_turn.min(of_match).max(LEAST_THOUGHT)
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    /// None stands for all of the match's time.
    pub fn set_left(&mut self, left: Option<Duration>) {
        (self.told_left, self.spent) = (left, Duration::ZERO);
    }

    /// The size of the table of positions.
    pub fn table_bytes(&self) -> usize {
        let longest =
            self.turn.min(self.whole_match.map_or(Duration::MAX, |time| time / MOVES_AHEAD));
        let useful = (longest.as_millis() as u64).saturating_mul(TABLE_BYTES_PER_MS);
        let allowed = self.memory_bytes.map_or(u64::MAX, |bytes| bytes.saturating_sub(BASE_BYTES));
        useful.min(allowed).clamp(64 << 10, MAX_TABLE_BYTES) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_that_is_left_binds_whenever_it_was_told() {
        let mut limits = Limits { turn: Duration::from_secs(3), ..Limits::default() };
        limits.set_left(Some(Duration::from_millis(600)));
        limits.whole_match = Some(Duration::from_secs(100));
        assert_eq!(limits.thought(), Duration::from_millis(25));
        limits.set_left(None);
        assert_eq!(limits.thought(), Duration::from_millis(2800));
        limits.spend(Duration::from_secs(87));
        assert_eq!(limits.thought(), Duration::from_secs(1));
    }
}
