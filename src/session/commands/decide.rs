//! Judges a command, with the checks in the order that the manual promises. Nothing here changes the session.

use super::{Action, Command, Expected, Refusal};
use crate::session::{
    identity::Caller,
    journal::{Change, Event, IdempotencyRecord, Seat},
    state::{Seating, Session},
    time::Millis,
};

const MAX_CHANGES: u32 = 2_000_000;

#[derive(Debug)]
pub enum Decision {
    Change(Change),
    /// The command is accepted, and changes nothing.
    Nothing,
    /// The command's key has been accepted before.
    Replay,
}

impl Session {
    pub fn decide(&self, command: &Command, now: Millis) -> Result<Decision, Refusal> {
        let seat = match command.action {
            Action::Join(..) | Action::Adjudicate(_) => None,
            // This is how a challenge is declined.
            Action::Abort if let Some(seat) = self.seat_kept_for(&command.caller) => Some(seat),
            _ => self.authorize(&command.caller)?,
        };
        let record = IdempotencyRecord::of(command, seat);
        let is_replay = match record
            .and_then(|record| Some(self.idempotency.request_of(record.key)? == record.request))
        {
            Some(false) => Err(Refusal::KeyReused),
            is_known => Ok(is_known.is_some()),
        };
        // Before the player is checked: after a swap, a retry still names its seat's old colour.
        if let Ok(true) = is_replay {
            return Ok(Decision::Replay);
        }
        self.check_player(command, seat)?;
        is_replay?;
        self.check_expected(&command.expected)?;

        // Replicas' clocks differ a little, but a game's time never runs backwards.
        let at = now.max(self.state.changed_at);
        let actor = seat.or(command.player.map(|named| self.seat_of(named)));
        let events = self.events(&command.action, actor, at)?;
        // A key must be stored if its request could do something when it is sent again.
        let is_settled = self.seating().is_some_and(|seating| seating.rematch.is_some());
        if events.is_empty() && (record.is_none() || is_settled) {
            return Ok(Decision::Nothing);
        }
        if self.state.version.max(self.state.changes) >= MAX_CHANGES && !command.action.only_ends()
        {
            return Err(Refusal::MoveLimit);
        }
        let settles_nothing =
            events.iter().all(|event| matches!(event, Event::Offer { .. } | Event::Decline { .. }));
        if settles_nothing
            && self.seating().zip(seat).is_some_and(|(seating, seat)| !seating.may_idle(seat))
        {
            return Err(Refusal::TooManyOffers);
        }
        Ok(Decision::Change(Change { at, events, by: seat, bot_ms: None, idempotency: record }))
    }

    /// The seat that a caller holds. An open game has none, and needs no credential.
    pub fn authorize(&self, caller: &Caller) -> Result<Option<Seat>, Refusal> {
        let seat = |seating: &Seating| seating.seats.held_by(caller).ok_or(Refusal::Unauthorized);
        self.seating().map(seat).transpose()
    }

    fn seat_kept_for(&self, caller: &Caller) -> Option<Seat> {
        self.seating()?.seats.kept_for(caller.user.as_ref()?)
    }

    pub fn may_delete(&self, caller: &Caller, expected: &Expected) -> Result<(), Refusal> {
        let seat = self.authorize(caller)?;
        self.check_expected(expected)?;
        if seat.is_some() && self.open_seats() == 0 { Err(Refusal::GameInPlay) } else { Ok(()) }
    }

    /// Checks that the caller may act for the player that they name.
    fn check_player(&self, command: &Command, seat: Option<Seat>) -> Result<(), Refusal> {
        let Some(named) = command.player else { return Ok(()) };
        let is_move = matches!(command.action, Action::Move { .. } | Action::Pass);
        let is_allowed = match seat {
            // In an open game, a move named for the bot is simply out of turn.
            None => is_move || self.state.bot.is_none_or(|bot| bot.player != named),
            Some(seat) => {
                let places_both_colours = is_move && self.opening_under_way().is_some();
                self.player_in(seat) == named
                    || (places_both_colours && self.game.next() == Some(named))
            }
        };
        is_allowed.then_some(()).ok_or(Refusal::NotYourSeat)
    }

    pub fn check_expected(&self, expected: &Expected) -> Result<(), Refusal> {
        // Time given back for an outage raises the version, but must not make a request stale.
        let versions = u64::from(self.state.acted_version)..=self.state.version.into();
        let has_current = |tagged: &Vec<u64>| tagged.iter().any(|tag| versions.contains(tag));
        if !expected.tagged.as_ref().is_none_or(has_current) {
            return Err(Refusal::PreconditionFailed);
        }
        let is_current = expected.version.is_none_or(|expected| versions.contains(&expected))
            && expected.position.is_none_or(|expected| expected == u64::from(self.state.position));
        is_current.then_some(()).ok_or(Refusal::StaleVersion)
    }
}
