//! A bot's moves. Each is stored with the move that it answers, so loading never needs a search.

use super::GameError;
use crate::{
    engine::{Move, MoveError},
    search::Level,
    search_pool::{Job, SearchPool},
    session::Session,
};

/// The move of the game's bot, if it has one whose turn it is once `after` has been played.
pub(super) async fn reply(
    searchers: &'static SearchPool,
    session: &Session,
    after: Option<Move>,
) -> Result<Option<Move>, GameError> {
    let Some(bot) = session.bot() else { return Ok(None) };
    let mut game = Box::new(session.game().clone());
    let refused = |why| GameError::refused(why, session);
    after.map(|stone| game.play(stone)).transpose().map_err(refused)?;
    if game.next() != Some(bot.player) {
        return Ok(None);
    }
    let job = if bot.level.is_quick(game.rules()) { Job::QuickBot } else { Job::Bot };
    // Boxed, so that moves in other games do not carry its size.
    let stone = Box::pin(searchers.run(job, Level::MAX_THOUGHT, move |searcher, mut budget| {
        game.check(searcher.choose(&game, bot.level, &mut budget).ok_or(MoveError::SearchLimit)?)
    }));
    Ok(Some(stone.await?.map_err(refused)?))
}
