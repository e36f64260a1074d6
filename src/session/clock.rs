//! A clock for two players. It is worked out from the times in the journal, so every replica agrees.

use serde::{Deserialize, Serialize};

use super::Millis;
use crate::engine::{Player, Rules};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    pub initial_ms: Millis,
    pub increment_ms: Millis,
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub control: TimeControl,
    /// As of the game's last change.
    pub remaining: [Millis; 2],
    is_started: bool,
    /// How many of the stones on the board are opening moves, which earned no increment.
    opening: usize,
}

impl Clock {
    pub(super) fn new(control: TimeControl, opening: usize) -> Self {
        Self { control, remaining: [control.initial_ms; 2], is_started: false, opening }
    }

    pub(super) fn is_started(&self) -> bool {
        self.is_started
    }

    pub(super) fn charge(&mut self, player: Player, time: Millis) {
        let remaining = &mut self.remaining[player.index()];
        *remaining = (*remaining - time).max(0);
    }

    /// `player` has placed the stone that follows `ply` others.
    pub(super) fn after_move(&mut self, rules: &Rules, player: Player, ply: usize) {
        self.is_started = true;
        self.remaining[player.index()] += self.earned(rules, ply);
    }

    /// That stone has been taken back. The time spent on it stays spent.
    pub(super) fn after_undo(&mut self, rules: &Rules, player: Player, ply: usize) {
        self.charge(player, self.earned(rules, ply));
        self.opening = self.opening.min(ply);
    }

    fn earned(&self, rules: &Rules, ply: usize) -> Millis {
        let ends_turn = rules.mover(ply) != rules.mover(ply + 1);
        if ends_turn && ply >= self.opening { self.control.increment_ms } else { 0 }
    }
}
