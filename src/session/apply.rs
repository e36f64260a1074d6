//! Builds a session from its journal. Nothing here depends on the present time.

use super::{Change, Clock, Damaged, Event, Offers, Origin, Receipts, Session};
use crate::{
    engine::{Game, Move, Player},
    notation::{End, GameResult, Stone},
};

impl Session {
    pub fn start(origin: &Origin) -> Result<Self, Damaged> {
        let mut session = Self {
            game: Game::new(origin.rules.0),
            version: 0,
            changes: 0,
            changed_at: origin.at,
            ending: None,
            offers: Offers::default(),
            receipts: Receipts::default(),
            bot: origin.bot,
            seats: origin.seats.clone().map(Box::new),
            clock: origin.clock.map(|control| Box::new(Clock::new(control, origin.opening.len()))),
        };
        origin.opening.iter().try_for_each(|&stone| session.extend_opening(stone))?;
        Ok(session)
    }

    /// Plays a stone that belongs to the origin, before any change.
    pub fn extend_opening(&mut self, stone: Stone) -> Result<(), Damaged> {
        self.game.play(Move::from(stone)).map_err(Damaged::new)?;
        self.version += 1;
        Ok(())
    }

    pub fn apply(&mut self, change: &Change) -> Result<(), Damaged> {
        if let (Some(charged), Some(clock)) = (self.clock_at(change.at), &mut self.clock) {
            **clock = charged;
        }
        for &event in &change.events {
            self.apply_event(event)?;
            self.version += 1;
        }
        if self.is_over() {
            self.offers = Offers::default();
        }
        if let (Some(seats), Some(by)) = (&mut self.seats, change.by) {
            seats.count_request(by.0, change.moves().next().is_some());
        }
        if let Some(receipt) = change.receipt {
            self.receipts.keep(receipt);
        }
        self.changes += 1;
        self.changed_at = change.at;
        Ok(())
    }

    fn apply_event(&mut self, event: Event) -> Result<(), Damaged> {
        let plies = self.game.moves().len();
        match event {
            Event::Move(stone) => {
                let stone = self.game.play(Move::from(stone)).map_err(Damaged::new)?;
                self.offers.after_move(stone.player);
                if let Some(clock) = &mut self.clock {
                    clock.after_move(self.game.rules(), stone.player, plies);
                }
            }
            Event::Undo {} => {
                let stone = self.game.undo().ok_or_else(|| Damaged::new("an undo of nothing"))?;
                self.offers = Offers::default();
                if let Some(clock) = &mut self.clock {
                    clock.after_undo(self.game.rules(), stone.player, plies - 1);
                }
            }
            Event::Join(seat) => {
                self.seats.as_mut().ok_or_else(|| Damaged::new("a join with no seats"))?.take(seat)
            }
            Event::Offer { of, player } => self.offers.add(of, player.0),
            Event::Decline { of } => self.offers.clear(of),
            Event::Resignation { player } => self.end(End::Resignation, Some(player.0.opponent())),
            Event::Timeout { player } => self.end(End::Timeout, Some(player.0.opponent())),
            Event::Agreement {} => self.end(End::Agreement, None),
        }
        Ok(())
    }

    fn end(&mut self, end: End, winner: Option<Player>) {
        self.ending = Some(GameResult { winner, end: Some(end) });
    }
}
