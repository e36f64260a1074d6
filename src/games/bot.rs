//! A bot's moves. Each is stored with the move that it answers, so loading never needs a search.

use super::{GameError, Games};
use crate::{
    engine::{Move, MoveError},
    notation::Stone,
    search::Pool,
    session::Session,
};

impl Games {
    pub fn searchers(&self) -> &Pool {
        &self.searchers
    }

    /// The move of the game's bot, if it has one whose turn it is once `after` has been played.
    pub(super) async fn bot_move(
        &'static self,
        session: &Session,
        after: Option<Stone>,
    ) -> Result<Option<Stone>, GameError> {
        let Some(bot) = session.bot() else { return Ok(None) };
        let mut game = Box::new(session.game().clone());
        let refused = |why| GameError::refused(why, session);
        after.map(|stone| game.play(Move::from(stone))).transpose().map_err(refused)?;
        if game.next() != Some(bot.player.0) {
            return Ok(None);
        }
        // Boxed, so that moves in other games do not carry its size.
        let stone = Box::pin(self.searchers.run(move |searcher| {
            game.check(searcher.choose(&game, bot.level).ok_or(MoveError::SearchLimit)?)
        }));
        Ok(Some(Stone::from(&stone.await?.map_err(refused)?)))
    }
}
