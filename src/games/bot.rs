//! A bot's moves. Each is stored with the move that it answers, so loading never needs a search.

use super::{GameError, Games};
use crate::{
    engine::{Game, Move, MoveError},
    notation::Stone,
    search::Pool,
    session::{Bot, Change, Event, Refusal, Session},
};

impl Games {
    pub fn searchers(&self) -> &Pool {
        &self.searchers
    }

    /// Adds the bot's reply to a change that places a stone.
    pub(super) async fn add_reply(
        &'static self,
        session: &Session,
        change: &mut Change,
    ) -> Result<(), GameError> {
        let (Some(bot), Some(stone)) = (session.bot(), change.moves().next()) else {
            return Ok(());
        };
        let mut game = session.game().clone();
        game.play(Move::from(stone)).map_err(|why| refusal(why, session.version()))?;
        change.events.extend(self.bot_move(game, bot, session.version()).await?.map(Event::Move));
        Ok(())
    }

    /// The bot's move, if it is its turn.
    pub(super) async fn bot_move(
        &'static self,
        game: Game,
        bot: Bot,
        version: u32,
    ) -> Result<Option<Stone>, GameError> {
        if game.next() != Some(bot.player.0) {
            return Ok(None);
        }
        let stone = self.searchers.run(move |searcher| {
            game.check(searcher.choose(&game, bot.level).ok_or(MoveError::SearchLimit)?)
        });
        Ok(Some(Stone::from(&stone.await?.map_err(|why| refusal(why, version))?)))
    }
}

fn refusal(why: MoveError, version: u32) -> GameError {
    GameError::Refused { why: Refusal::Illegal(why), version }
}
