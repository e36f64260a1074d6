//! Starting a game.

use super::{GameError, Games, bot, guard::GameGuard};
use crate::{
    search_pool::SearchPool,
    session::{GameCreated, Session, View},
    store::{GameId, JournalEntry, Write},
};

/// A game that is not stored yet. It is locked, so that whoever learns its id from the store waits for it.
pub(super) struct PendingGame {
    pub id: GameId,
    guard: GameGuard,
    session: Session,
}

impl PendingGame {
    /// Puts the game in memory and unlocks it. Its entry must have been committed.
    pub fn install(mut self) -> View {
        let view = self.session.view(self.session.changed_at());
        self.guard.install(self.session);
        view
    }
}

impl Games {
    /// Stores a new game, whose `session` has been started from `created`.
    pub async fn create(
        &'static self,
        created: GameCreated,
        session: Session,
        searchers: &'static SearchPool,
    ) -> Result<(GameId, View), GameError> {
        let (game, entry) = self.prepare(GameId::random(), created, session, searchers).await?;
        self.store.write(Write::Commit(vec![entry])).await?;
        Ok((game.id, game.install()))
    }

    /// A new game and its entry, which includes the move of a bot that plays first.
    pub(super) async fn prepare(
        &'static self,
        id: GameId,
        mut created: GameCreated,
        mut session: Session,
        searchers: &'static SearchPool,
    ) -> Result<(PendingGame, JournalEntry), GameError> {
        self.make_room_for_a_game().await?;
        if let Some(stone) = bot::reply(searchers, &session, None).await? {
            created.initial_moves.push(stone.into());
            session = Session::start(&created)?;
            self.make_room_for_a_game().await?;
        }
        let (text, effects) = (self.text_of(&created)?, session.effects_of_creation());
        let entry = JournalEntry { id, after: None, text, at: created.at, effects };
        Ok((PendingGame { id, guard: self.lock(id).await, session }, entry))
    }
}
