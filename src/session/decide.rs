//! Judges a command, with the checks in the order that the manual promises. Nothing here changes the session.

use super::{
    Action, Change, Command, Event, Hash, Millis, Proposal, Refusal, Seat, Session,
    receipt::Receipt,
};
use crate::{
    engine::{Attempt, MoveError, Player},
    notation::{PlayerNumber, Stone},
};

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
            seat.is_some_and(|seat| seat != named)
                || self.bot.is_some_and(|bot| bot.player.0 == named)
        };
        // In an open game, a move named for the bot is simply out of turn.
        let is_open_move = seat.is_none() && matches!(command.action, Action::Move { .. });
        if command.player.is_some_and(is_anothers) && !is_open_move {
            return Err(Refusal::NotYourSeat);
        }
        let receipt = Receipt::of(command, seat);
        if let Some(receipt) = receipt
            && self.receipts.has(receipt)?
        {
            return Ok(Decision::Replay);
        }
        if command.version.is_some_and(|version| version != u64::from(self.version)) {
            return Err(Refusal::StaleVersion);
        }

        let events = self.events(command.action, seat.or(command.player))?;
        if events.is_empty() && receipt.is_none() {
            return Ok(Decision::Nothing);
        }
        if self.version.max(self.changes) >= MAX_CHANGES
            && !matches!(command.action, Action::Resign)
        {
            return Err(Refusal::MoveLimit);
        }
        let settles_nothing =
            events.iter().all(|event| matches!(event, Event::Offer { .. } | Event::Decline { .. }));
        if settles_nothing
            && self.seats.as_ref().zip(seat).is_some_and(|(seats, seat)| !seats.may_idle(seat))
        {
            return Err(Refusal::TooManyOffers);
        }
        // Replicas' clocks differ a little, but a game's time never runs backwards.
        Ok(Decision::Change(Change {
            at: now.max(self.changed_at),
            events,
            by: seat.map(PlayerNumber),
            receipt,
        }))
    }

    /// The seat that a token holds. An open game has none, and needs no token.
    pub fn authorize(&self, token: Option<Hash>) -> Result<Option<Player>, Refusal> {
        let seat = |_| token.and_then(|token| self.seat_of(token)).ok_or(Refusal::Unauthorized);
        self.seats.as_ref().map(seat).transpose()
    }

    pub fn may_delete(&self, token: Option<Hash>) -> Result<(), Refusal> {
        match self.authorize(token)? {
            Some(_) if self.open_seats() == 0 => Err(Refusal::GameInPlay),
            _ => Ok(()),
        }
    }

    /// The timeout, if a flag has fallen by `now`. It comes before any command.
    pub fn overdue(&self, now: Millis) -> Option<Change> {
        let at = self.flag_at().filter(|&at| at <= now)?;
        Some(Change {
            at,
            events: vec![Event::Timeout { player: PlayerNumber(self.running()?) }],
            by: None,
            receipt: None,
        })
    }

    fn events(&self, action: Action, player: Option<Player>) -> Result<Vec<Event>, Refusal> {
        let is_closed =
            if let Action::Undo { .. } = action { self.is_final() } else { self.is_over() };
        match action {
            Action::Join { invite, token } => self.join(invite, token),
            _ if self.open_seats() > 0 => Err(Refusal::WaitingForPlayers),
            _ if is_closed => Err(MoveError::GameOver.into()),
            Action::Move { row, col } => {
                Ok(vec![Event::Move(Stone::from(&self.game.check(Attempt {
                    row,
                    col,
                    player,
                })?))])
            }
            Action::Undo { accept: false } => Ok(self.decline(Proposal::Undo)),
            Action::Draw { accept: false } => {
                player.map(|named| self.actor(Some(named))).transpose()?;
                Ok(self.decline(Proposal::Draw))
            }
            Action::Undo { accept: true } => self.undo(player),
            Action::Draw { accept: true } => {
                Ok(self.offer(Proposal::Draw, self.actor(player)?, || vec![Event::Agreement {}]))
            }
            Action::Resign if self.game.rules().players() > 2 => Err(Refusal::ResignationNeedsTwo),
            Action::Resign => {
                Ok(vec![Event::Resignation { player: PlayerNumber(self.actor(player)?) }])
            }
        }
    }

    fn actor(&self, named: Option<Player>) -> Result<Player, MoveError> {
        let player = named.or(self.game.next()).ok_or(MoveError::PlayerNeeded)?;
        if self.game.rules().has_player(player) {
            Ok(player)
        } else {
            Err(MoveError::NoSuchPlayer(player))
        }
    }

    fn join(&self, invite: Hash, token: Hash) -> Result<Vec<Event>, Refusal> {
        let seats = self
            .seats
            .as_ref()
            .filter(|seats| seats.admits(invite))
            .ok_or(Refusal::InvalidInvite)?;
        if seats.held_by(token).is_some() {
            return Ok(Vec::new());
        }
        let player = seats.free(self.game.rules()).next().ok_or(Refusal::GameFull)?;
        Ok(vec![Event::Join(Seat { player: PlayerNumber(player), token })])
    }

    /// `seat` is none in an open game, where nobody's consent is needed.
    fn undo(&self, seat: Option<Player>) -> Result<Vec<Event>, Refusal> {
        let person = self.bot.map(|bot| bot.player.0.opponent());
        let asker = person.or(self.offers.first_to_ask_undo()).or(seat);
        let mut newest_first = self.game.moves().iter().rev();
        let later = newest_first.position(|stone| asker.is_none_or(|asker| stone.player == asker));
        let stones = 1 + later.ok_or(Refusal::NothingToUndo)?;
        let take_back = || vec![Event::Undo {}; stones];
        // A bot accepts every undo.
        Ok(seat
            .filter(|_| self.bot.is_none())
            .map_or_else(take_back, |seat| self.offer(Proposal::Undo, seat, take_back)))
    }

    /// The last player to offer something brings about what was `agreed`.
    fn offer(
        &self,
        of: Proposal,
        player: Player,
        agreed: impl FnOnce() -> Vec<Event>,
    ) -> Vec<Event> {
        if self.offers.has(of, player) {
            Vec::new()
        } else if self.offers.count(of) + 1 == u32::from(self.game.rules().players()) {
            agreed()
        } else {
            vec![Event::Offer { of, player: PlayerNumber(player) }]
        }
    }

    fn decline(&self, of: Proposal) -> Vec<Event> {
        Vec::from_iter((self.offers.count(of) > 0).then_some(Event::Decline { of }))
    }
}
