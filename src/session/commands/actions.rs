//! The events that each action comes to, if the game allows it.

use super::{Action, Admission, Refusal, Ruling};
use crate::{
    engine::{Attempt, Due, MoveError, Opening, OpeningError},
    session::{
        identity::{Applicant, GameId, Holder},
        journal::{Event, Occupant, Proposal, Seat},
        state::Session,
        time::Millis,
    },
};

type Events = Result<Vec<Event>, Refusal>;

/// How long an opponent must have been gone for their game to be claimed.
const CLAIM_AFTER: Millis = 30_000;
const GAME_OVER: Refusal = Refusal::Illegal(MoveError::GameOver);

impl Session {
    /// `seat` is the caller's own, or in an open game the one that it names.
    pub fn events(&self, action: &Action, seat: Option<Seat>, at: Millis) -> Events {
        match *action {
            Action::Join(admission, ref applicant) => self.join(admission, applicant),
            Action::Abort => self.check_abort().map(|()| vec![Event::Abort { seat }]),
            Action::Adjudicate(ruling) => self.adjudicate(ruling),
            Action::Undo { .. } | Action::Rematch { .. } if self.is_binding() => {
                Err(Refusal::OfficialGame)
            }
            _ if self.open_seats() > 0 && self.is_final() => Err(GAME_OVER),
            _ if self.open_seats() > 0 => Err(Refusal::WaitingForPlayers),
            Action::Rematch { accept, next } => self.offer_rematch(seat, accept, next),
            _ if self.is_final() => Err(GAME_OVER),
            Action::Undo { accept: false } => Ok(self.decline(Proposal::Undo)),
            Action::Undo { accept: true } => self.undo(seat, at),
            _ if self.is_over() => Err(GAME_OVER),
            Action::Claim { gone_since } => self.claim(seat, gone_since, at),
            Action::Move { row, col } => self.play(seat, row, col),
            Action::Pass => self.pass(seat),
            Action::Choose(choice) => {
                self.opening_step(seat, |opening| opening.choose(choice), Event::Choice(choice))
            }
            Action::Declare(count) => self.opening_step(
                seat,
                |opening| opening.declare(count),
                Event::Declaration { count: count as u8 },
            ),
            Action::OfferFifths(ref points) => self.opening_step(
                seat,
                |opening| opening.offer(&self.game, points),
                Event::fifths(points),
            ),
            Action::Draw { accept: false } => {
                seat.map(|named| self.actor(Some(named))).transpose()?;
                Ok(self.decline(Proposal::Draw))
            }
            Action::Draw { accept: true } => {
                Ok(self.offer(Proposal::Draw, self.actor(seat)?, vec![Event::Agreement {}]))
            }
            Action::Resign if self.game.rules().players() > 2 => {
                self.seating().ok_or(Refusal::ResignationNeedsTwo)?;
                Ok(vec![Event::Abort { seat }])
            }
            Action::Resign => Ok(vec![Event::Resignation { seat: self.actor(seat)? }]),
        }
    }

    fn actor(&self, named: Option<Seat>) -> Result<Seat, MoveError> {
        let seat = named.or(self.to_act()).ok_or(MoveError::PlayerNeeded)?;
        let player = self.player_in(seat);
        self.game.rules().has_player(player).then_some(seat).ok_or(MoveError::NoSuchPlayer(player))
    }

    fn join(&self, admission: Admission, applicant: &Applicant) -> Events {
        let seats = &self
            .seating()
            .ok_or(if let Admission::Challenge = admission {
                Refusal::InviteNeeded
            } else {
                Refusal::InvalidInvite
            })?
            .seats;
        let dice = match admission {
            Admission::Invite(invite) if seats.invite != Some(invite) => {
                return Err(Refusal::InvalidInvite);
            }
            Admission::Challenge
                if !self.terms.as_ref().is_some_and(|terms| terms.is_challenge) =>
            {
                return Err(Refusal::InviteNeeded);
            }
            Admission::Challenge => match &applicant.holder {
                Holder::User(user) => {
                    seats.kept_for(user).map(|_| 0).ok_or(Refusal::NotYourChallenge)?
                }
                Holder::Token(_) => return Err(Refusal::NotYourChallenge),
            },
            Admission::Invite(_) | Admission::Code => 0,
            Admission::Queue(dice) => dice as usize,
        };
        if seats.held_by(&applicant.holder.clone().into()).is_some() {
            return Ok(Vec::new());
        }
        let place = dice.checked_rem(self.open_seats());
        let seat = place.and_then(|place| self.free_seats().nth(place)).ok_or(Refusal::GameFull)?;
        if self.is_final() || (self.is_over() && matches!(applicant.holder, Holder::User(_))) {
            return Err(GAME_OVER);
        }
        Ok(vec![Event::Join(Occupant::new(seat, applicant.clone()))])
    }

    fn play(&self, seat: Option<Seat>, row: Option<i64>, col: i64) -> Events {
        let opening = self.opening_under_way();
        let player = match opening.zip(opening.and_then(|opening| opening.due())) {
            // One seat may place the stones of both colours.
            Some((opening, Due::Stone { .. } | Due::Pick)) => {
                self.check_turn(opening, seat).map(|()| None)?
            }
            Some((_, other)) => return Err(OpeningError::NotDue(other).into()),
            None => seat.map(|seat| self.player_in(seat)),
        };
        let stone = self.game.check(Attempt { row, col, player })?;
        opening.map_or(Ok(()), |opening| opening.check(&self.game, stone.point))?;
        Ok(vec![Event::Move(stone.into())])
    }

    fn pass(&self, seat: Option<Seat>) -> Events {
        match self.opening().and_then(|opening| opening.due()) {
            Some(due) if self.game.rules().passes() => Err(OpeningError::NotDue(due).into()),
            _ => Ok(vec![Event::Pass {
                player: self.game.check_pass(seat.map(|seat| self.player_in(seat)))?,
            }]),
        }
    }

    /// A step of the opening that places no stone. The wrong step is refused before the wrong turn.
    fn opening_step(
        &self,
        seat: Option<Seat>,
        step: impl FnOnce(Opening) -> Result<Opening, OpeningError>,
        event: Event,
    ) -> Events {
        let opening = self.opening().ok_or(OpeningError::Done)?;
        let outcome = step(opening);
        if !matches!(outcome, Err(OpeningError::NotDue(_))) {
            self.check_turn(opening, seat)?;
        }
        Ok(outcome.map(|_| vec![event])?)
    }

    fn check_turn(&self, opening: Opening, seat: Option<Seat>) -> Result<(), MoveError> {
        let other = opening.actor().filter(|&actor| Some(self.seat_of(actor)) != seat);
        other.map_or(Ok(()), |actor| Err(MoveError::NotYourTurn(actor)))
    }

    fn claim(&self, seat: Option<Seat>, gone_since: Option<Millis>, at: Millis) -> Events {
        let absent =
            self.to_act().filter(|&absent| Some(absent) != seat).ok_or(Refusal::CannotClaim)?;
        let occupant = self
            .seating()
            .filter(|seating| seating.have_all_moved())
            .and_then(|seating| seating.seats.occupant(absent));
        // They may have come back to act since their presence was read.
        let gone_since =
            gone_since.zip(occupant).map(|(since, occupant)| since.max(occupant.acted_at));
        let is_due = self.is_fast()
            && !self.is_official()
            && self.game.rules().players() == 2
            && gone_since.is_some_and(|since| at >= since + CLAIM_AFTER);
        is_due.then(|| vec![self.out_of_time(absent)]).ok_or(Refusal::CannotClaim)
    }

    pub(super) fn check_abort(&self) -> Result<(), Refusal> {
        match self.seating() {
            None => Err(Refusal::NeedsSeats),
            Some(_) if self.is_binding() => Err(Refusal::OfficialGame),
            Some(_) if self.is_over() => Err(GAME_OVER),
            Some(seating) if seating.have_all_moved() => Err(Refusal::TooLateToAbort),
            Some(_) => Ok(()),
        }
    }

    fn adjudicate(&self, ruling: Ruling) -> Events {
        Ok(vec![match ruling {
            _ if self.is_over() => return Err(GAME_OVER),
            Ruling::Winner(player) => {
                Event::Adjudication { winner: Some(self.actor(Some(self.seat_of(player)))?) }
            }
            Ruling::Draw => Event::Adjudication { winner: None },
            Ruling::Abort => Event::Abort { seat: None },
        }])
    }

    fn offer_rematch(&self, seat: Option<Seat>, accept: bool, game: GameId) -> Events {
        let (seating, seat) = self.seating().zip(seat).ok_or(Refusal::NeedsSeats)?;
        if !self.is_over() {
            return Err(Refusal::TooEarlyForRematch);
        }
        let agreed = vec![Event::Rematch { game }];
        Ok(match seating.rematch {
            Some(_) => Vec::new(),
            None if !accept => self.decline(Proposal::Rematch),
            None if self.state.bot.is_some() => agreed,
            None => self.offer(Proposal::Rematch, seat, agreed),
        })
    }

    /// `seat` is none in an open game, where nobody's consent is needed.
    fn undo(&self, seat: Option<Seat>, at: Millis) -> Events {
        let person = self.bot().map(|bot| bot.player.opponent());
        let first_to_ask = self.state.offers.first_to_ask_undo().or(seat);
        let asker = person.or(first_to_ask.map(|seat| self.player_in(seat)));
        let mut newest_first =
            (self.fixed_stones()..self.game.ply()).rev().map(|index| self.game.ply_at(index));
        let later = newest_first.position(|ply| asker.is_none_or(|asker| ply.player() == asker));
        // When both kinds of undo have the same result, store the one that older replicas can read.
        let is_low = self.clock_at(at).is_some_and(|clock| clock.is_low());
        let event = if is_low { Event::GentleUndo {} } else { Event::Undo {} };
        let take_back = vec![event; 1 + later.ok_or(Refusal::NothingToUndo)?];
        Ok(match seat {
            // A bot accepts every undo.
            Some(seat) if self.state.bot.is_none() => self.offer(Proposal::Undo, seat, take_back),
            _ => take_back,
        })
    }

    /// Records an offer, or gives the `agreed` events if everyone else has already offered.
    fn offer(&self, of: Proposal, seat: Seat, agreed: Vec<Event>) -> Vec<Event> {
        let offered = self.state.offers.of(of);
        if offered.contains(seat) {
            Vec::new()
        } else if offered.count() + 1 == u32::from(self.game.rules().players()) {
            agreed
        } else {
            vec![Event::Offer { of, seat }]
        }
    }

    fn decline(&self, of: Proposal) -> Vec<Event> {
        Vec::from_iter((self.state.offers.of(of).count() > 0).then_some(Event::Decline { of }))
    }
}
