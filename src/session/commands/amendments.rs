//! Changes that the server makes to a game because of something outside it. Each gives nothing where
//! there is nothing to do.

use rand::seq::SliceRandom;

use crate::session::{
    identity::{Caller, GameId, Hash, UserId},
    journal::{Change, Event, Occupant, Proposal, Seat},
    state::{Phase, Session},
    time::Millis,
};

impl Session {
    /// Aborts an unfinished game, with nobody to blame.
    pub fn abandonment(&self, now: Millis) -> Option<Change> {
        (!self.is_over()).then(|| self.amendment(now, [Event::Abort { seat: None }]))
    }

    pub fn end_of_wait(&self, now: Millis) -> Option<Change> {
        self.abandonment(now).filter(|_| self.state.phase == Phase::Waiting)
    }

    pub fn lapse_of_rematch(&self, now: Millis) -> Option<Change> {
        let is_offered = self.state.offers.of(Proposal::Rematch).count() > 0;
        is_offered.then(|| self.amendment(now, [Event::Decline { of: Proposal::Rematch }]))
    }

    /// The changes to this waiting game and to `other`, whose id is given, that move all its users there.
    pub fn merger(&self, id: GameId, other: &Self, now: Millis) -> Option<[Change; 2]> {
        let (movers, seats) = (&self.seating()?.seats.taken, &other.seating()?.seats);
        let mut free = Vec::from_iter(other.free_seats());
        free.shuffle(&mut rand::rng());
        let is_there = |mover: &Occupant| {
            seats.held_by(&Caller { token: None, user: mover.user.clone() }).is_some()
        };
        let both_wait = [self, other].iter().all(|session| session.state.phase == Phase::Waiting);
        let joins = movers
            .iter()
            .zip(&free)
            .map(|(mover, &seat)| Event::Join(Occupant { seat, ..mover.clone() }));
        (both_wait && movers.len() <= free.len() && !movers.iter().any(is_there)).then(|| {
            [
                self.amendment(now, [Event::Moved { game: id }]),
                other.amendment(now, Vec::from_iter(joins)),
            ]
        })
    }

    /// Gives a guest's seat, or the one that is kept for them, to a user. The guest's `token` still acts in it.
    pub fn link(&self, guest: &UserId, token: Hash, user: &UserId) -> Option<Change> {
        let seats = &self.seating()?.seats;
        let held_by =
            |user: &UserId| seats.held_by(&Caller { token: None, user: Some(user.clone()) });
        let seat = held_by(guest).or(seats.kept_for(guest))?;
        // A user has at most one seat in a game.
        let user =
            Some(user.clone()).filter(|user| held_by(user).or(seats.kept_for(user)).is_none());
        let is_for_nobody = user.is_none() && held_by(guest).is_none() && !self.is_over();
        let handover = Event::Handover { seat, user, token: Some(token) };
        let events =
            [handover].into_iter().chain(is_for_nobody.then_some(Event::Abort { seat: None }));
        // No time passes, so that a finished game is kept no longer for this.
        Some(self.amendment(0, Vec::from_iter(events)))
    }

    /// Takes a user out of the game, and ends it if need be. `tokens` are those of their linked
    /// guests. It also gives the seats, which the earlier entries must forget.
    pub fn erasure(
        &self,
        user: &UserId,
        tokens: &[Hash],
        now: Millis,
    ) -> Option<(Change, Vec<Seat>)> {
        let all = &self.seating()?.seats;
        let is_theirs = |occupant: &&Occupant| {
            occupant.user.as_ref() == Some(user)
                || occupant.token.is_some_and(|token| tokens.contains(&token))
        };
        let mut seats =
            Vec::from_iter(all.taken.iter().filter(is_theirs).map(|occupant| occupant.seat));
        seats.extend(all.kept_for(user).filter(|seat| !seats.contains(seat)));
        let seat = *seats.first()?;
        let ending = match self.check_abort() {
            _ if self.is_over() => {
                self.lapse_of_rematch(now).and_then(|mut lapse| lapse.events.pop())
            }
            Err(_) if self.game.rules().players() == 2 => Some(Event::Resignation { seat }),
            _ => Some(Event::Abort { seat: Some(seat) }),
        };
        let handovers = seats.iter().map(|&seat| Event::Handover { seat, user: None, token: None });
        let at = if self.is_over() { 0 } else { now };
        let change = self.amendment(at, Vec::from_iter(handovers.chain(ending)));
        // The first entry may still name their own guest as the one that they challenged.
        if self.terms.as_ref().is_some_and(|terms| terms.is_challenge) && all.challenged.is_none() {
            seats.extend(self.free_seats());
        }
        Some((change, seats))
    }

    fn amendment(&self, at: Millis, events: impl Into<Vec<Event>>) -> Change {
        Change::unasked(at.max(self.state.changed_at), events)
    }
}
