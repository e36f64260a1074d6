//! Builds a session from its journal. Nothing here depends on the present time.

use super::{
    Change, Clock, CorruptJournal, Event, GameCreated, IdempotencyRecords, Offers, Phase, Seat,
    Session, State,
};
use crate::{
    engine::{Game, Move},
    notation::{End, GameResult},
};

impl Session {
    pub fn start(created: &GameCreated) -> Result<Self, CorruptJournal> {
        let mut game = Game::new(created.rules.try_into().map_err(CorruptJournal::new)?);
        for &stone in &created.initial_moves {
            game.play(Move::from(stone)).map_err(CorruptJournal::new)?;
        }
        let stones = game.moves().len();
        let state = State {
            phase: Phase::Waiting,
            version: stones as u32,
            changes: 0,
            changed_at: created.at,
            offers: Offers::default(),
            seats: created.seats.clone().map(Box::new),
            clock: created.clock.map(|control| Box::new(Clock::new(control, stones))),
            bot: created.bot,
        };
        let mut session = Self { game, state, idempotency: IdempotencyRecords::default() };
        session.state.phase = session.phase_by_stones_and_seats();
        Ok(session)
    }

    pub fn apply(&mut self, change: &Change) -> Result<(), CorruptJournal> {
        self.advance(change)?;
        if let Some(record) = change.idempotency {
            self.idempotency.keep(record);
        }
        Ok(())
    }

    /// Looks at the session as it would be after a change, and then puts it back as it was.
    pub(super) fn preview<T>(
        &mut self,
        change: &Change,
        look: impl FnOnce(&Self) -> T,
    ) -> Result<T, CorruptJournal> {
        let undos = change.events.iter().filter(|event| matches!(event, Event::Undo {})).count();
        let kept = self.game.moves().len().saturating_sub(undos);
        let (state, taken_back) = (self.state.clone(), self.game.moves()[kept..].to_vec());
        let seen = self.advance(change).map(|()| look(self));

        self.state = state;
        while self.game.moves().len() > kept {
            self.game.undo();
        }
        for stone in taken_back {
            self.game.play(stone).map_err(CorruptJournal::new)?;
        }
        seen
    }

    fn advance(&mut self, change: &Change) -> Result<(), CorruptJournal> {
        if let (Some(charged), Some(clock)) = (self.clock_at(change.at), &mut self.state.clock) {
            **clock = charged;
        }
        for event in &change.events {
            self.state.phase = match self.apply_event(event)? {
                Some(result) => Phase::Over(result),
                None => self.phase_by_stones_and_seats(),
            };
            self.state.version += 1;
        }
        if self.is_over() {
            self.state.offers = Offers::default();
        }
        if let (Some(seats), Some(by)) = (&mut self.state.seats, change.by) {
            seats.count_request(by, change.moves().next().is_some());
        }
        self.state.changes += 1;
        self.state.changed_at = change.at;
        Ok(())
    }

    /// Gives the result, if the event ends the game other than by a stone.
    fn apply_event(&mut self, event: &Event) -> Result<Option<GameResult>, CorruptJournal> {
        match *event {
            Event::Move(stone) => self.place(stone.into())?,
            Event::Undo {} => self.take_back()?,
            Event::Join(ref occupant) => {
                let seats = self.state.seats.as_mut();
                seats
                    .ok_or_else(|| CorruptJournal::new("a join with no seats"))?
                    .take(occupant.clone());
            }
            Event::Offer { of, seat } => self.state.offers.add(of, seat),
            Event::Decline { of } => self.state.offers.clear(of),
            Event::Resignation { seat } => return Ok(Some(self.lost_by(seat, End::Resignation))),
            Event::Timeout { seat } => return Ok(Some(self.lost_by(seat, End::Timeout))),
            Event::Agreement {} => {
                return Ok(Some(GameResult { winner: None, end: Some(End::Agreement) }));
            }
        }
        Ok(None)
    }

    fn place(&mut self, stone: Move) -> Result<(), CorruptJournal> {
        let (seat, ply) = (self.seat_of(stone.player), self.game.moves().len());
        self.game.play(stone).map_err(CorruptJournal::new)?;
        self.state.offers.after_move(seat);
        if let Some(clock) = &mut self.state.clock {
            clock.after_move(self.game.rules(), seat, ply);
        }
        Ok(())
    }

    fn take_back(&mut self) -> Result<(), CorruptJournal> {
        let stone = self.game.undo().ok_or_else(|| CorruptJournal::new("an undo of nothing"))?;
        let seat = self.seat_of(stone.player);
        self.state.offers = Offers::default();
        if let Some(clock) = &mut self.state.clock {
            clock.after_undo(self.game.rules(), seat, self.game.moves().len());
        }
        Ok(())
    }

    fn lost_by(&self, seat: Seat, end: End) -> GameResult {
        GameResult { winner: Some(self.player_in(seat).opponent()), end: Some(end) }
    }

    fn phase_by_stones_and_seats(&self) -> Phase {
        match self.game.outcome() {
            Some(outcome) => Phase::Over(outcome.into()),
            None if self.open_seats() > 0 => Phase::Waiting,
            None => Phase::InPlay,
        }
    }
}
