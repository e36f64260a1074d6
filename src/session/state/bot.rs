//! What a game's bot has to do. Its turn is taken in the change that brings it about.

use super::Session;
use crate::{
    engine::{Game, Opening},
    search::Level,
    session::{
        journal::{Bot, Change, CorruptJournal, Event, Seat},
        time::Millis,
    },
};

/// A bot spends at most this fraction of its clock on a stone, and half of the increment.
const CLOCK_SHARE: Millis = 25;

pub struct BotTurn {
    pub game: Game,
    pub level: Level,
    /// The opening, if it is one of its steps that is due.
    pub opening: Option<Opening>,
    /// How long it can afford to think, if there is a clock.
    pub time: Option<Millis>,
}

impl Session {
    /// The bot, with the colour that it plays now.
    pub fn bot(&self) -> Option<Bot> {
        self.state.bot.map(|bot| Bot { player: self.swapped(bot.player), ..bot })
    }

    pub fn bots_seat(&self) -> Option<Seat> {
        self.state.bot.map(|bot| Seat::starting_as(bot.player))
    }

    pub fn bot_turn(&self) -> Option<BotTurn> {
        let seat = self.bots_seat().filter(|&seat| self.to_act() == Some(seat))?;
        let time = self.state.clock.as_ref().map(|clock| {
            let left = clock.remaining(seat);
            (left / CLOCK_SHARE + clock.control.increment_ms / 2).min(left / 2)
        });
        Some(BotTurn {
            game: self.game.clone(),
            level: self.state.bot?.level,
            opening: self.opening_under_way(),
            time,
        })
    }

    /// What the bot would have to do after a change. The session is left as it was.
    pub fn bot_turn_after(&mut self, change: &Change) -> Result<Option<BotTurn>, CorruptJournal> {
        self.preview(change, Self::bot_turn)
    }

    /// Adds to a change what the bot has done by `now`. Its thinking is no part of anyone else's turn.
    pub fn add_bots_events(&self, change: &mut Change, events: Vec<Event>, now: Millis) {
        let thought = (now - change.at).max(0);
        change.events.extend(events);
        change.at += thought;
        if self.state.clock.is_some() {
            *change.bot_ms.get_or_insert(0) += thought;
        }
    }
}
