//! What a game's bot has to do. Its turn is taken in the change that brings it about.

use super::{Bot, Change, Choice, CorruptJournal, Event, Millis, Seat, Session, Step};
use crate::{
    engine::{Game, Player},
    search::Level,
};

/// A bot spends at most this fraction of its clock on a stone, and half of the increment.
const CLOCK_SHARE: Millis = 25;

pub struct BotTurn {
    pub game: Game,
    pub level: Level,
    pub task: BotTask,
    /// How long it can afford to think, if there is a clock.
    pub time: Option<Millis>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BotTask {
    PlaceStone,
    /// Swap2's first three stones.
    Open,
    PickColour,
}

impl From<Player> for Choice {
    fn from(colour: Player) -> Self {
        if colour == Player::FIRST { Self::Black } else { Self::White }
    }
}

impl Session {
    /// The bot, with the colour that it plays now.
    pub fn bot(&self) -> Option<Bot> {
        self.state.bot.map(|bot| Bot { player: self.swapped(bot.player), ..bot })
    }

    pub(super) fn bots_seat(&self) -> Option<Seat> {
        self.state.bot.map(|bot| Seat::starting_as(bot.player))
    }

    pub fn bot_turn(&self) -> Option<BotTurn> {
        let seat = self.bots_seat().filter(|&seat| self.to_act() == Some(seat))?;
        let task = match self.swap2().map(|swap2| swap2.step) {
            Some(Step::PlaceThree) => BotTask::Open,
            Some(Step::Choose | Step::ChooseAgain) => BotTask::PickColour,
            Some(Step::PlaceTwo | Step::Done) | None => BotTask::PlaceStone,
        };
        let time = self.state.clock.as_ref().map(|clock| {
            let left = clock.remaining(seat);
            (left / CLOCK_SHARE + clock.control.increment_ms / 2).min(left / 2)
        });
        Some(BotTurn { game: self.game.clone(), level: self.state.bot?.level, task, time })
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
