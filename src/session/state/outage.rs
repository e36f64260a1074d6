//! Gives back the time in which no server could take a move.

use super::Session;
use crate::session::{
    journal::{Change, Event},
    time::Millis,
};

/// Nothing runs out for this long after an outage, so that players can reconnect. Journals are
/// replayed with it, so it cannot change.
const GRACE: Millis = 5000;

/// A gap between two heartbeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outage {
    pub start: Millis,
    pub end: Millis,
}

impl Outage {
    /// The time between heartbeats, and so how exactly an outage's start is known.
    pub const HEARTBEAT: Millis = 500;
    /// A shorter gap costs too little to give back, and may be only a slow beat.
    pub const SHORTEST: Millis = 2000;
}

impl Session {
    /// The change that makes up for the first of these outages, oldest first, that has cost this game time.
    pub fn time_owed(&self, outages: &[Outage]) -> Option<Change> {
        let (deadline, changed_at) = (self.deadline_at()?, self.state.changed_at);
        // The game's last change proves that a server was up then.
        let cost = |outage: &Outage| outage.end - outage.start.max(changed_at);
        let later = &outages[outages.partition_point(|outage| outage.end <= changed_at)..];
        let outage = later
            .iter()
            .find(|outage| cost(outage) >= Outage::SHORTEST || deadline < outage.end + GRACE)?;
        let had_run_out = deadline <= outage.start - Outage::HEARTBEAT;
        (!had_run_out).then(|| Change::unasked(outage.end, [Event::Outage { ms: cost(outage) }]))
    }

    /// Puts off the limits and the delay. The clock is simply not charged for an outage.
    pub fn give_back(&mut self, ms: Millis, at: Millis) {
        if let Some(seating) = &mut self.state.seating {
            seating.waiting_since += ms;
            seating.turn_started_at += ms;
        }
        if let Some(clock) = &mut self.state.clock {
            clock.delay_ends_at += ms;
        }
        self.state.grace_ends_at = at + GRACE;
    }
}
