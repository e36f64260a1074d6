//! Deadlines: the times at which a game ends without a request.

use super::{Phase, Session};
use crate::session::{
    journal::{Change, Event, Seat},
    time::Millis,
};

/// How long a quick match waits for its players.
const QUEUE_WAIT: Millis = 60_000;

#[derive(Clone, Copy, Debug)]
struct Deadline {
    at: Millis,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    /// A quick match or a challenge has found no opponent.
    Wait,
    /// This seat has not finished its first turn.
    FirstTurn(Seat),
    /// This seat has not finished a later one.
    Turn(Seat),
    /// This seat's clock reaches zero.
    Flag(Seat),
}

impl Session {
    pub fn deadline_at(&self) -> Option<Millis> {
        self.deadline().map(|deadline| deadline.at)
    }

    /// When a limit other than the clock ends the game.
    pub fn limit_at(&self) -> Option<Millis> {
        self.limit().map(|deadline| deadline.at)
    }

    /// When the running clock reaches zero.
    pub fn flag_at(&self) -> Option<Millis> {
        self.flag().map(|deadline| deadline.at)
    }

    /// The game's end, if a deadline has passed by `now`. It comes before any command.
    pub fn overdue(&self, now: Millis) -> Option<Change> {
        let Deadline { at, kind } = self.deadline().filter(|deadline| deadline.at <= now)?;
        let event = match kind {
            Kind::Wait => Event::Abort { seat: None },
            Kind::FirstTurn(seat) | Kind::Flag(seat) if self.is_official() => {
                self.out_of_time(seat)
            }
            Kind::FirstTurn(seat) => Event::Abort { seat: Some(seat) },
            // Whoever asked for the rematch or challenge may have left before it began.
            Kind::Flag(seat) if self.is_absent_since_asking(seat) => {
                Event::Abort { seat: Some(seat) }
            }
            Kind::Turn(seat) | Kind::Flag(seat) => self.out_of_time(seat),
        };
        Some(Change::unasked(at, [event]))
    }

    pub fn out_of_time(&self, seat: Seat) -> Event {
        if self.game.is_draw_inevitable() {
            Event::TimeoutDraw { seat }
        } else if self.game.rules().players() > 2 {
            Event::Abort { seat: Some(seat) }
        } else {
            Event::Timeout { seat }
        }
    }

    fn deadline(&self) -> Option<Deadline> {
        self.limit().into_iter().chain(self.flag()).min_by_key(|deadline| deadline.at)
    }

    fn limit(&self) -> Option<Deadline> {
        let (terms, seating) = (self.terms.as_ref()?, self.seating()?);
        let (at, kind) = if self.state.phase == Phase::Waiting {
            (
                seating.waiting_since + terms.wait_ms.or(terms.queue.and(Some(QUEUE_WAIT)))?,
                Kind::Wait,
            )
        } else {
            let seat = self.to_act()?;
            let begin_ms = terms.begin_ms.filter(|_| self.running().is_none());
            let (limit, kind) = if seating.past_first_turn.contains(seat) && begin_ms.is_none() {
                (terms.move_ms, Kind::Turn(seat))
            } else {
                let limits = [terms.move_ms, terms.first_move_ms, begin_ms];
                (limits.into_iter().flatten().min(), Kind::FirstTurn(seat))
            };
            (seating.turn_started_at + limit?, kind)
        };
        Some(Deadline { at: at.max(self.state.grace_ends_at), kind })
    }

    /// When the running clock reaches zero, after any delay and any grace for an outage.
    fn flag(&self) -> Option<Deadline> {
        let (seat, clock) = (self.running()?, self.state.clock.as_ref()?);
        let at = self.state.changed_at.max(clock.delay_ends_at) + clock.remaining(seat);
        Some(Deadline { at: at.max(self.state.grace_ends_at), kind: Kind::Flag(seat) })
    }

    fn is_absent_since_asking(&self, seat: Seat) -> bool {
        self.terms.as_ref().is_some_and(|terms| terms.is_rematch || terms.is_challenge)
            && self.seating().is_some_and(|seating| !seating.moved.contains(seat))
    }
}
