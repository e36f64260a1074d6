//! What follows from a change, for the store to write in the same transaction.

use super::{Change, CorruptJournal, Hash, Millis, Phase, Session, UserId};
use crate::notation::End;

/// A user has a claim on a quick match until they move in it or it ends. While it lasts, asking the
/// same queue again gives that game.
///
/// An effect that says what it needs makes the whole commit fail without it.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The game's next deadline is now this one, or there is none.
    Deadline(Option<Millis>),
    /// The game joins a user's list. With a claim, it needs the user to have no other in that queue.
    Seated {
        user: UserId,
        created_at: Millis,
        claim: Option<Hash>,
        address: Option<Hash>,
    },
    ClaimEnded(UserId),
    /// The user has aborted a quick match that had started, or missed their first move in it.
    Aborted(UserId),
    /// The game is over, in every list that has it.
    Ended,
    /// The game waits in this queue. It needs no other to be waiting there.
    Waiting(Hash),
    StoppedWaiting,
    /// A join code leads to the game. It needs any other use of that code to have expired.
    Code {
        hash: Hash,
        expires_at: Millis,
    },
    /// A webhook with this body is to be sent.
    Webhook(String),
}

/// What a webhook can tell of a seated game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Milestone {
    /// The last seat is taken.
    #[strum(serialize = "game.started")]
    Started,
    /// A turn or a Swap2 step begins.
    #[strum(serialize = "game.turn")]
    Turn,
    #[strum(serialize = "game.ended")]
    Ended,
}

/// Gives the body of the webhook for a milestone that a session has just reached, if one is wanted.
pub trait Announce: Fn(Milestone, &Session) -> Option<String> {}

impl<F: Fn(Milestone, &Session) -> Option<String>> Announce for F {}

/// What the store knows of a game, apart from its journal. Effects are the differences between two.
#[derive(Default)]
struct Summary {
    deadline: Option<Millis>,
    /// In the order that they sat down, each with the queue of their claim.
    users: Vec<(UserId, Option<Hash>)>,
    waits_in: Option<Hash>,
    /// These three are only for seated games.
    is_full: bool,
    turn: Option<u32>,
    is_over: bool,
}

impl Session {
    /// The effects of this game's coming to be.
    pub fn effects_of_creation(&self, announce: impl Announce) -> Vec<Effect> {
        self.effects_since(&Summary::default(), announce)
    }

    /// The effects that a change would have. The session is left as it was.
    pub fn effects_of(
        &mut self,
        change: &Change,
        announce: impl Announce,
    ) -> Result<Vec<Effect>, CorruptJournal> {
        if self.seating().is_none() && self.state.clock.is_none() {
            return Ok(Vec::new());
        }
        let before = self.summary();
        self.preview(change, |after| after.effects_since(&before, announce))
    }

    /// Users come before the queue, so that transactions lock their rows in one order.
    fn effects_since(&self, before: &Summary, announce: impl Announce) -> Vec<Effect> {
        let now = self.summary();
        let mut effects = Vec::new();
        if now.deadline != before.deadline {
            effects.push(Effect::Deadline(now.deadline));
        }
        let (has_users, has_ended) = (!now.users.is_empty(), now.is_over && !before.is_over);
        for (index, (user, claim)) in now.users.into_iter().enumerate() {
            match before.users.get(index) {
                None => {
                    let address = claim.and(self.address_of(&user));
                    effects.push(Effect::Seated {
                        user,
                        created_at: self.created_at,
                        claim,
                        address,
                    });
                }
                Some((_, Some(_))) if claim.is_none() => effects.push(Effect::ClaimEnded(user)),
                Some(_) => {}
            }
        }
        if has_ended && has_users {
            effects.extend(self.quick_match_aborter().map(Effect::Aborted));
            effects.push(Effect::Ended);
        }
        if now.waits_in != before.waits_in {
            effects.push(now.waits_in.map_or(Effect::StoppedWaiting, Effect::Waiting));
        }
        let milestones = [
            (now.is_full && !before.is_full && !before.is_over).then_some(Milestone::Started),
            (now.turn.is_some() && now.turn != before.turn).then_some(Milestone::Turn),
            has_ended.then_some(Milestone::Ended),
        ];
        let bodies =
            milestones.into_iter().flatten().filter_map(|milestone| announce(milestone, self));
        effects.extend(bodies.map(Effect::Webhook));
        effects
    }

    fn address_of(&self, user: &UserId) -> Option<Hash> {
        let taken = &self.seating()?.seats.taken;
        taken.iter().find(|occupant| occupant.user.as_ref() == Some(user))?.address
    }

    /// Who has called off a quick match that had started, before everyone had had a turn.
    fn quick_match_aborter(&self) -> Option<UserId> {
        let (seating, _) = self.seating().zip(self.terms.as_ref()?.queue)?;
        let is_early = seating.past_first_turn.count() < self.game.rules().players().into();
        let counts = self.result()?.end == Some(End::Aborted) && self.open_seats() == 0 && is_early;
        seating.seats.occupant(self.state.ended_by.filter(|_| counts)?)?.user.clone()
    }

    fn summary(&self) -> Summary {
        let queue = self.terms.as_ref().and_then(|terms| terms.queue).filter(|_| !self.is_over());
        let users = Vec::from_iter(self.seating().into_iter().flat_map(|seating| {
            seating.seats.taken.iter().filter_map(move |occupant| {
                Some((
                    occupant.user.clone()?,
                    queue.filter(|_| !seating.moved.contains(occupant.seat)),
                ))
            })
        }));
        Summary {
            deadline: self.deadline_at(),
            is_full: self.seating().is_some() && self.open_seats() == 0,
            turn: self.to_act().and(self.seating()).map(|seating| seating.turn),
            is_over: self.seating().is_some() && self.is_over(),
            users,
            waits_in: queue.filter(|_| self.state.phase == Phase::Waiting),
        }
    }
}
