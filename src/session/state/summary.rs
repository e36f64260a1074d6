//! The facts about a game that the tables beside the journal are kept in step with.

use super::{Phase, Session};
use crate::{
    notation::End,
    session::{
        identity::{Hash, Name, UserId},
        journal::{Proposal, Seat},
        time::Millis,
    },
};

/// The default stands for a game not yet created. Only seated games set more than the deadline.
#[derive(Default)]
pub struct Summary {
    pub deadline: Option<Millis>,
    /// In the order that they sat down.
    pub users: Vec<SeatedUser>,
    pub is_seated: bool,
    pub is_fast: bool,
    pub challenged: Option<UserId>,
    pub is_unwelcome: bool,
    /// How many offers stand, of every kind.
    pub offers: u32,
    /// The queue of a quick match.
    pub queue: Option<Hash>,
    pub is_waiting: bool,
    pub is_full: bool,
    /// It differs from one turn to the next.
    pub turn: Option<u32>,
    pub is_over: bool,
    /// Who has aborted a game that had started, before everyone had had a turn.
    pub aborter: Option<UserId>,
}

pub struct SeatedUser {
    pub seat: Seat,
    pub offers_a_rematch: bool,
    pub user: UserId,
    pub name: Option<Name>,
    /// The queue of a quick match, until they move in it or it ends.
    pub claim: Option<Hash>,
    pub address: Option<Hash>,
}

impl Summary {
    pub fn user_in(&self, seat: Seat) -> Option<&SeatedUser> {
        self.users.iter().find(|user| user.seat == seat)
    }
}

impl Session {
    /// Whether its summary is always the default one.
    pub fn is_plain(&self) -> bool {
        self.seating().is_none() && self.state.clock.is_none()
    }

    pub fn summary(&self) -> Summary {
        let deadline = self.deadline_at();
        let Some(seating) = self.seating() else {
            return Summary { deadline, ..Summary::default() };
        };
        let (queue, is_over) = (self.terms.as_ref().and_then(|terms| terms.queue), self.is_over());
        let users = seating.seats.taken.iter().filter_map(|occupant| {
            let claim = queue.filter(|_| !is_over && !seating.moved.contains(occupant.seat));
            Some(SeatedUser {
                seat: occupant.seat,
                offers_a_rematch: self.state.offers.of(Proposal::Rematch).contains(occupant.seat),
                user: occupant.user.clone()?,
                name: occupant.name.clone(),
                claim,
                address: claim.and(occupant.address),
            })
        });
        let is_full = self.open_seats() == 0;
        let is_early = seating.past_first_turn.count() < self.game.rules().players().into();
        let is_aborted = self.result().is_some_and(|result| result.end == Some(End::Aborted));
        let aborter = self.state.ended_by.filter(|_| is_aborted && is_full && is_early);
        Summary {
            deadline,
            users: users.collect(),
            is_seated: true,
            is_fast: self.is_fast(),
            challenged: seating.seats.challenged.clone(),
            is_unwelcome: self.terms.as_ref().is_some_and(|terms| terms.is_unwelcome),
            offers: [Proposal::Draw, Proposal::Undo, Proposal::Rematch]
                .map(|of| self.state.offers.of(of).count())
                .iter()
                .sum(),
            queue,
            is_waiting: self.state.phase == Phase::Waiting,
            is_full,
            turn: self.to_act().and(Some(seating.turn)),
            is_over,
            aborter: aborter.and_then(|seat| seating.seats.occupant(seat)?.user.clone()),
        }
    }
}
