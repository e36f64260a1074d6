//! A clock for two players. It is worked out from the times in the journal, so every replica agrees.

use crate::{
    engine::Rules,
    session::{
        journal::{Seat, TimeControl},
        time::Millis,
    },
};

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub control: TimeControl,
    /// As of the game's last change.
    remaining: [Millis; 2],
    is_started: bool,
    /// When the present turn's delay is used up.
    pub delay_ends_at: Millis,
    /// How many of the stones on the board were given at creation, and so earned no increment.
    initial_moves: usize,
}

impl Clock {
    pub fn new(control: TimeControl, initial_moves: usize) -> Self {
        let remaining = [control.initial_ms; 2];
        Self { control, remaining, is_started: false, delay_ends_at: 0, initial_moves }
    }

    pub fn remaining(&self, seat: Seat) -> Millis {
        self.remaining[seat.index()]
    }

    pub fn is_started(&self) -> bool {
        self.is_started
    }

    pub fn charge(&mut self, seat: Seat, time: Millis) {
        let remaining = &mut self.remaining[seat.index()];
        *remaining = (*remaining - time).max(0);
    }

    pub fn start(&mut self, at: Millis) {
        if !std::mem::replace(&mut self.is_started, true) {
            self.start_turn(at);
        }
    }

    pub fn start_turn(&mut self, at: Millis) {
        self.delay_ends_at = at + self.control.delay_ms;
    }

    pub fn earn_increment(&mut self, seat: Seat) {
        self.remaining[seat.index()] += self.control.increment_ms;
    }

    /// Whether taking an increment back could leave someone with less than one.
    pub fn is_low(&self) -> bool {
        self.remaining.iter().any(|&time| time < 2 * self.control.increment_ms)
    }

    /// The stone that followed `ply` others has been taken back. The time spent on it stays spent.
    pub fn after_undo(&mut self, rules: &Rules, seat: Seat, ply: usize, is_gentle: bool) {
        if rules.mover(ply) != rules.mover(ply + 1) && ply >= self.initial_moves {
            let increment = self.control.increment_ms;
            let spare = self.remaining(seat) - if is_gentle { increment } else { 0 };
            self.charge(seat, spare.clamp(0, increment));
        }
        self.initial_moves = self.initial_moves.min(ply);
    }
}
