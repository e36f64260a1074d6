//! Builds a session from its journal. Nothing here depends on the present time.

use super::{Clock, IdempotencyRecords, Offers, Phase, Seating, Session, State};
use crate::{
    engine::{Game, Opening, OpeningError, Player, Ply, Point},
    notation::{End, GameResult},
    session::{
        journal::{Change, CorruptJournal, Event, GameCreated, Occupant, Proposal, Seat},
        time::Millis,
    },
};

impl Session {
    pub fn start(created: &GameCreated) -> Result<Self, CorruptJournal> {
        let mut game = Game::new(created.rules.try_into().map_err(CorruptJournal::new)?);
        for &ply in &created.initial_moves {
            game.replay(ply.into()).map_err(CorruptJournal::new)?;
        }
        let plies = game.ply();
        let mut opening = created.terms.opening.map(|rule| Opening::new(rule.0));
        // A bot may have opened.
        if let Some(opening) = &mut opening {
            (0..plies).for_each(|_| _ = opening.place());
            if let Some(count) = created.declared {
                *opening = opening.declare(count.into()).map_err(CorruptJournal::new)?;
            }
        }
        let seating = created.seats.clone().map(|seats| Seating::new(seats, opening, created.at));
        let mut session = Self {
            created_at: created.at,
            setup: created.setup().len() as u32,
            setup_moves: if seating.is_some() { created.setup().into() } else { Box::default() },
            terms: (!created.terms.is_empty()).then(|| Box::new(created.terms.clone())),
            game,
            state: State {
                phase: Phase::Waiting,
                version: plies as u32,
                acted_version: plies as u32,
                position: plies as u32,
                final_version: None,
                changes: 0,
                changed_at: created.at,
                updated_at: created.at,
                grace_ends_at: 0,
                ended_by: None,
                offers: Offers::default(),
                seating: seating.map(Box::new),
                clock: created.clock.map(|control| Box::new(Clock::new(control, plies))),
                bot: created.bot,
            },
            move_times: Vec::new(),
            idempotency: IdempotencyRecords::default(),
        };
        session.settle_phase();
        session.start_official_clock(created.at);
        session.note_the_end();
        Ok(session)
    }

    pub fn apply(&mut self, change: &Change) -> Result<(), CorruptJournal> {
        self.advance(change)?;
        for event in &change.events {
            match event {
                Event::Move(_) | Event::Pass { .. } => self.move_times.push(change.at),
                Event::Undo {} | Event::GentleUndo {} => _ = self.move_times.pop(),
                _ => {}
            }
        }
        if let Some(record) = change.idempotency {
            self.idempotency.keep(record);
        }
        Ok(())
    }

    /// Looks at the session as it would be after a change, and then puts it back as it was.
    pub fn preview<T>(
        &mut self,
        change: &Change,
        look: impl FnOnce(&Self) -> T,
    ) -> Result<T, CorruptJournal> {
        let is_undo = |event: &&Event| matches!(event, Event::Undo {} | Event::GentleUndo {});
        let undos = change.events.iter().filter(is_undo).count();
        let kept = self.game.ply().saturating_sub(undos);
        let taken_back =
            Vec::from_iter((kept..self.game.ply()).map(|index| self.game.ply_at(index)));
        let state = self.state.clone();
        let seen = self.advance(change).map(|()| look(self));

        self.state = state;
        while self.game.ply() > kept {
            self.game.take_back();
        }
        for ply in taken_back {
            self.game.replay(ply).map_err(CorruptJournal::new)?;
        }
        seen
    }

    fn advance(&mut self, change: &Change) -> Result<(), CorruptJournal> {
        let bot = self.bots_seat();
        if let (Some(mut charged), Some(clock)) =
            (self.clock_at(change.at - change.uncharged_ms()), &mut self.state.clock)
        {
            // A busy server is not the bot's fault, so a bot never loses on time.
            if let Some((bot, thought)) = bot.zip(change.bot_ms) {
                let time = thought - charged.control.delay_ms;
                charged.charge(bot, time.min(charged.remaining(bot) - 1).max(0));
            }
            **clock = charged;
        }
        for event in &change.events {
            self.state.version += 1;
            if !matches!(event, Event::Outage { .. } | Event::Handover { .. }) {
                self.state.acted_version = self.state.version;
            }
            self.state.updated_at = change.at;
            self.apply_event(event, change.at)?;
        }
        self.note_the_end();
        if let (Some(seating), Some(by)) = (&mut self.state.seating, change.by) {
            seating.count_request(by, change);
        }
        self.state.changes += 1;
        self.state.changed_at = change.at;
        Ok(())
    }

    fn apply_event(&mut self, event: &Event, at: Millis) -> Result<(), CorruptJournal> {
        match *event {
            Event::Move(stone) => self.add_ply(Ply::Stone(stone.into()), at)?,
            Event::Pass { player } => self.add_ply(Ply::Pass(player), at)?,
            Event::Undo {} => self.take_back(false, at)?,
            Event::GentleUndo {} => self.take_back(true, at)?,
            Event::Choice(choice) => self.take_step(|opening, _| opening.choose(choice), at)?,
            Event::Declaration { count } => {
                self.take_step(|opening, _| opening.declare(count.into()), at)?
            }
            Event::Fifths { ref points } => {
                let points = Vec::from_iter(points.iter().map(|&[row, col]| Point::new(row, col)));
                self.take_step(|opening, game| opening.offer(game, &points), at)?;
            }
            Event::Join(ref occupant) => {
                let seating = self.seating_mut()?;
                seating.seats.taken.push(Occupant { seated_at: at, ..occupant.clone() });
                seating.start_turn(at);
                self.settle_phase();
                self.start_official_clock(at);
            }
            Event::Offer { of, seat } => self.state.offers.add(of, seat),
            Event::Decline { of } => self.state.offers.clear(of),
            Event::Resignation { seat } => self.end(End::Resignation, self.rival(seat), Some(seat)),
            Event::Timeout { seat } => self.end(End::Timeout, self.rival(seat), Some(seat)),
            Event::TimeoutDraw { seat } => self.end(End::Timeout, None, Some(seat)),
            Event::Agreement {} => self.end(End::Agreement, None, None),
            Event::Abort { seat } => self.end(End::Aborted, None, seat),
            Event::Adjudication { winner } => {
                self.end(End::Adjudication, winner.map(|seat| self.player_in(seat)), None)
            }
            Event::Rematch { game } => {
                self.seating_mut()?.rematch = Some(game);
                self.state.offers.clear(Proposal::Rematch);
            }
            Event::Handover { seat, ref user, token } => {
                self.seating_mut()?.seats.hand_over(seat, user.clone(), token)
            }
            Event::Moved { game } => {
                self.seating_mut()?.moved_to = Some(game);
                self.end(End::Aborted, None, None);
            }
            Event::Outage { ms } => self.give_back(ms, at),
        }
        Ok(())
    }

    fn add_ply(&mut self, played: Ply, at: Millis) -> Result<(), CorruptJournal> {
        let seat = self.next_seat().unwrap_or(self.seat_of(played.player()));
        let (rules, ply) = (*self.game.rules(), self.game.ply());
        self.game.replay(played).map_err(CorruptJournal::new)?;
        let opening = self.state.seating.as_mut().and_then(|seating| seating.opening.as_mut());
        let opening = opening.filter(|opening| opening.actor().is_some());
        if opening.map_or(rules.mover(ply) != rules.mover(ply + 1), Opening::place) {
            self.finish_turn(seat, at);
        }
        if let Some(clock) = &mut self.state.clock {
            clock.start(at);
        }
        self.state.offers.after_move(seat);
        self.state.position = self.state.version;
        self.settle_phase();
        Ok(())
    }

    fn take_back(&mut self, is_gentle: bool, at: Millis) -> Result<(), CorruptJournal> {
        let ply = self.game.take_back().ok_or_else(|| CorruptJournal::new("an undo of nothing"))?;
        let seat = self.seat_of(ply.player());
        if let Some(clock) = &mut self.state.clock {
            clock.after_undo(self.game.rules(), seat, self.game.ply(), is_gentle);
        }
        self.start_turn(at);
        self.state.offers = Offers::default();
        self.state.position = self.state.version;
        self.settle_phase();
        Ok(())
    }

    /// A step of the opening that places no stone.
    fn take_step(
        &mut self,
        step: impl FnOnce(Opening, &Game) -> Result<Opening, OpeningError>,
        at: Millis,
    ) -> Result<(), CorruptJournal> {
        let (seat, opening) = self
            .to_act()
            .zip(self.opening())
            .ok_or_else(|| CorruptJournal::new(OpeningError::Done))?;
        self.seating_mut()?.opening = Some(step(opening, &self.game).map_err(CorruptJournal::new)?);
        self.finish_turn(seat, at);
        Ok(())
    }

    /// Any other clock waits for the first move.
    fn start_official_clock(&mut self, at: Millis) {
        if self.is_official() && self.state.phase == Phase::InPlay {
            self.state.clock.iter_mut().for_each(|clock| clock.start(at));
        }
    }

    fn finish_turn(&mut self, seat: Seat, at: Millis) {
        if let Some(clock) = &mut self.state.clock {
            clock.earn_increment(seat);
        }
        if let Some(seating) = &mut self.state.seating {
            seating.past_first_turn.insert(seat);
        }
        self.start_turn(at);
    }

    fn start_turn(&mut self, at: Millis) {
        self.state.clock.iter_mut().for_each(|clock| clock.start_turn(at));
        self.state.seating.iter_mut().for_each(|seating| seating.start_turn(at));
    }

    fn rival(&self, seat: Seat) -> Option<Player> {
        Some(self.player_in(seat).opponent())
    }

    /// Ends the game other than by a stone.
    fn end(&mut self, end: End, winner: Option<Player>, by: Option<Seat>) {
        self.state.phase = Phase::Over(GameResult { winner, end: Some(end) });
        self.state.ended_by = by;
    }

    /// Works out the phase from the stones and the seats.
    fn settle_phase(&mut self) {
        self.state.phase = match self.game.outcome() {
            Some(outcome) => Phase::Over(outcome.into()),
            None if self.open_seats() > 0 => Phase::Waiting,
            None => Phase::InPlay,
        };
    }

    fn note_the_end(&mut self) {
        if self.is_over() {
            self.state.offers.clear(Proposal::Draw);
            self.state.offers.clear(Proposal::Undo);
        }
        if self.is_final() {
            self.state.final_version.get_or_insert(self.state.version);
        }
    }

    fn seating_mut(&mut self) -> Result<&mut Seating, CorruptJournal> {
        let seating = self.state.seating.as_deref_mut();
        seating.ok_or_else(|| CorruptJournal::new("an open game has an event for seats"))
    }
}
