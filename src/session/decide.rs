//! Judges a command, with the checks in the order that the manual promises. Nothing here changes the session.

use super::{
    Action, Change, Command, Event, Hash, IdempotencyRecord, Millis, Occupant, Proposal, Refusal,
    Seat, Session,
};
use crate::engine::{Attempt, MoveError};

const MAX_CHANGES: u32 = 2_000_000;

#[derive(Debug)]
pub enum Decision {
    Change(Change),
    /// The command is accepted, and asks for what already holds.
    Nothing,
    /// The command's key has been accepted before.
    Replay,
}

impl Session {
    pub fn decide(&self, command: &Command, now: Millis) -> Result<Decision, Refusal> {
        let seat = match command.action {
            Action::Join { .. } => None,
            _ => self.authorize(command.token)?,
        };
        let is_anothers = |named| {
            seat.is_some_and(|seat| self.player_in(seat) != named)
                || self.state.bot.is_some_and(|bot| bot.player == named)
        };
        // In an open game, a move named for the bot is simply out of turn.
        let is_open_move = seat.is_none() && matches!(command.action, Action::Move { .. });
        if command.player.is_some_and(is_anothers) && !is_open_move {
            return Err(Refusal::NotYourSeat);
        }
        let record = IdempotencyRecord::of(command, seat);
        if let Some(record) = record
            && self.idempotency.has(record)?
        {
            return Ok(Decision::Replay);
        }
        if command.version.is_some_and(|version| version != u64::from(self.state.version)) {
            return Err(Refusal::StaleVersion);
        }

        let events =
            self.events(command.action, seat.or(command.player.map(|named| self.seat_of(named))))?;
        if events.is_empty() && record.is_none() {
            return Ok(Decision::Nothing);
        }
        if self.state.version.max(self.state.changes) >= MAX_CHANGES
            && !matches!(command.action, Action::Resign)
        {
            return Err(Refusal::MoveLimit);
        }
        let settles_nothing =
            events.iter().all(|event| matches!(event, Event::Offer { .. } | Event::Decline { .. }));
        if settles_nothing
            && self
                .state
                .seats
                .as_ref()
                .zip(seat)
                .is_some_and(|(seats, seat)| !seats.may_idle(seat))
        {
            return Err(Refusal::TooManyOffers);
        }
        // Replicas' clocks differ a little, but a game's time never runs backwards.
        Ok(Decision::Change(Change {
            at: now.max(self.state.changed_at),
            events,
            by: seat,
            idempotency: record,
        }))
    }

    /// The seat that a token holds. An open game has none, and needs no token.
    pub fn authorize(&self, token: Option<Hash>) -> Result<Option<Seat>, Refusal> {
        let Some(seats) = &self.state.seats else { return Ok(None) };
        token.and_then(|token| seats.held_by(token)).map(Some).ok_or(Refusal::Unauthorized)
    }

    pub fn may_delete(&self, token: Option<Hash>) -> Result<(), Refusal> {
        match self.authorize(token)? {
            Some(_) if self.open_seats() == 0 => Err(Refusal::GameInPlay),
            _ => Ok(()),
        }
    }

    /// `seat` is the caller's own, or in an open game the one that it names.
    fn events(&self, action: Action, seat: Option<Seat>) -> Result<Vec<Event>, Refusal> {
        let is_closed =
            if let Action::Undo { .. } = action { self.is_final() } else { self.is_over() };
        match action {
            Action::Join { invite, token } => self.join(invite, token),
            _ if self.open_seats() > 0 => Err(Refusal::WaitingForPlayers),
            _ if is_closed => Err(MoveError::GameOver.into()),
            Action::Move { row, col } => {
                let player = seat.map(|seat| self.player_in(seat));
                Ok(vec![Event::Move(self.game.check(Attempt { row, col, player })?.into())])
            }
            Action::Undo { accept: false } => Ok(self.decline(Proposal::Undo)),
            Action::Draw { accept: false } => {
                seat.map(|named| self.actor(Some(named))).transpose()?;
                Ok(self.decline(Proposal::Draw))
            }
            Action::Undo { accept: true } => self.undo(seat),
            Action::Draw { accept: true } => {
                Ok(self.offer(Proposal::Draw, self.actor(seat)?, || vec![Event::Agreement {}]))
            }
            Action::Resign if self.game.rules().players() > 2 => Err(Refusal::ResignationNeedsTwo),
            Action::Resign => Ok(vec![Event::Resignation { seat: self.actor(seat)? }]),
        }
    }

    fn actor(&self, named: Option<Seat>) -> Result<Seat, MoveError> {
        let seat = named.or(self.to_act()).ok_or(MoveError::PlayerNeeded)?;
        let player = self.player_in(seat);
        self.game.rules().has_player(player).then_some(seat).ok_or(MoveError::NoSuchPlayer(player))
    }

    fn join(&self, invite: Hash, token: Hash) -> Result<Vec<Event>, Refusal> {
        let seats = self
            .state
            .seats
            .as_ref()
            .filter(|seats| seats.admits(invite))
            .ok_or(Refusal::InvalidInvite)?;
        if seats.held_by(token).is_some() {
            return Ok(Vec::new());
        }
        let seat = seats.free(self.game.rules()).next().ok_or(Refusal::GameFull)?;
        Ok(vec![Event::Join(Occupant { seat, token })])
    }

    /// `seat` is none in an open game, where nobody's consent is needed.
    fn undo(&self, seat: Option<Seat>) -> Result<Vec<Event>, Refusal> {
        let person = self.state.bot.map(|bot| bot.player.opponent());
        let asker = person.or(self
            .state
            .offers
            .first_to_ask_undo()
            .or(seat)
            .map(|seat| self.player_in(seat)));
        let mut newest_first = self.game.moves().iter().rev();
        let later = newest_first.position(|stone| asker.is_none_or(|asker| stone.player == asker));
        let stones = 1 + later.ok_or(Refusal::NothingToUndo)?;
        let take_back = || vec![Event::Undo {}; stones];
        // A bot accepts every undo.
        Ok(seat
            .filter(|_| self.state.bot.is_none())
            .map_or_else(take_back, |seat| self.offer(Proposal::Undo, seat, take_back)))
    }

    /// The last player to offer something brings about what was `agreed`.
    fn offer(&self, of: Proposal, seat: Seat, agreed: impl FnOnce() -> Vec<Event>) -> Vec<Event> {
        if self.state.offers.has(of, seat) {
            Vec::new()
        } else if self.state.offers.count(of) + 1 == u32::from(self.game.rules().players()) {
            agreed()
        } else {
            vec![Event::Offer { of, seat }]
        }
    }

    fn decline(&self, of: Proposal) -> Vec<Event> {
        Vec::from_iter((self.state.offers.count(of) > 0).then_some(Event::Decline { of }))
    }
}
