//! Times at which a game ends with nobody asking.

use super::{Change, Event, Millis, Seat, Session};

#[derive(Clone, Copy, Debug)]
struct Deadline {
    at: Millis,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    /// This seat's clock reaches zero.
    Flag(Seat),
}

impl Session {
    pub fn deadline_at(&self) -> Option<Millis> {
        self.deadline().map(|deadline| deadline.at)
    }

    /// The game's end, if a deadline has passed by `now`. It comes before any command.
    pub fn overdue(&self, now: Millis) -> Option<Change> {
        let Deadline { at, kind } = self.deadline().filter(|deadline| deadline.at <= now)?;
        let event = match kind {
            Kind::Flag(seat) => Event::Timeout { seat },
        };
        Some(Change::unasked(at, event))
    }

    fn deadline(&self) -> Option<Deadline> {
        let seat = self.running()?;
        let at = self.state.changed_at + self.state.clock.as_ref()?.remaining(seat);
        Some(Deadline { at, kind: Kind::Flag(seat) })
    }
}
