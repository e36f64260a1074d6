//! Starting a game.

use super::{GameError, Games, MAX_RACES, bot, guard::GameGuard};
use crate::{
    session::{self, Effect, GameCreated, GameId, JoinCode, Requester, Session, View},
    store::{JournalEntry, Write},
};

pub struct Created {
    pub id: GameId,
    pub view: View,
    pub code: Option<JoinCode>,
}

/// A game that is not stored yet. It is locked, so that whoever learns its id from the store waits for it.
pub(super) struct PendingGame {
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
        wants_code: bool,
        requester: &Requester,
    ) -> Result<Created, GameError> {
        let id = GameId::random();
        let (game, entry) = self.prepare(id, created, session, requester).await?;
        // A code may be in use, and then another is drawn.
        for _ in 0..if wants_code { MAX_RACES } else { 1 } {
            let (mut entry, code) = (entry.clone(), wants_code.then(JoinCode::random));
            let expires_at = entry.at + JoinCode::LIFETIME;
            entry
                .effects
                .extend(code.iter().map(|code| Effect::Code { hash: code.hash(), expires_at }));
            if self.store.write(Write::Commit(vec![entry])).await? {
                return Ok(Created { id, view: game.install(), code });
            }
        }
        Err(GameError::Contended)
    }

    /// The game that a join code leads to.
    pub async fn with_code(&self, code: &JoinCode) -> Result<Option<GameId>, GameError> {
        Ok(self.store.game_with_code(code.hash(), session::now()).await?)
    }

    /// A new game and its entry, which includes the stones of a bot that plays first.
    pub(super) async fn prepare(
        &'static self,
        id: GameId,
        mut created: GameCreated,
        mut session: Session,
        requester: &Requester,
    ) -> Result<(PendingGame, JournalEntry), GameError> {
        if self.store.is_nearly_full() {
            return Err(GameError::DiskFull);
        }
        self.make_room_for_a_game(session.bytes()).await?;
        if session.bot().is_some() {
            Box::pin(bot::begin(&self.searchers, requester, &mut session, &mut created)).await?;
            self.make_room_for_a_game(session.bytes()).await?;
        }
        let (text, effects) =
            (self.text_of(&created)?, session.effects_of_creation(self.announce(id)));
        let entry = JournalEntry { id, after: None, text, at: created.at, effects };
        Ok((PendingGame { guard: self.lock(id).await, session }, entry))
    }
}
