//! Starting a game.

use super::{GameError, Games, MAX_RACES, bot, codes, guard::GameGuard};
use crate::{
    session::{CorruptJournal, GameCreated, GameId, JoinCode, Requester, Session, View},
    store::Commit,
};

pub struct Created {
    pub id: GameId,
    pub view: View,
    pub code: Option<JoinCode>,
}

/// A game that is not stored yet. It is locked, so that whoever learns its id from the store waits for it.
pub(super) struct PendingGame {
    guard: GameGuard,
    created: GameCreated,
    session: Session,
}

impl PendingGame {
    pub fn add_to(&self, commit: &mut Commit) -> Result<(), CorruptJournal> {
        self.guard.games.add_creation(commit, self.guard.id, &self.created, &self.session)
    }

    /// Puts the game in memory and unlocks it. It must have been committed.
    pub fn install(mut self) -> View {
        let view = self.session.view(self.session.changed_at());
        self.guard.install(self.session);
        view
    }
}

impl Games {
    /// Stores a new game, whose `session` has been started from `created`. `add` puts more in its commit.
    pub async fn create(
        &'static self,
        created: GameCreated,
        session: Session,
        wants_code: bool,
        add: impl Fn(GameId, &mut Commit),
        requester: &Requester,
    ) -> Result<Created, GameError> {
        let id = GameId::random();
        let game = self.prepare(id, created, session, requester).await?;
        // A code may be in use, and then another is drawn.
        for _ in 0..if wants_code { MAX_RACES } else { 1 } {
            let (mut commit, code) = (Commit::default(), wants_code.then(JoinCode::random));
            game.add_to(&mut commit)?;
            commit
                .statements
                .extend(code.iter().map(|code| codes::assign(code, id, game.created.at)));
            add(id, &mut commit);
            if self.store.commit(commit).await? {
                return Ok(Created { id, view: game.install(), code });
            }
            for user in game.session.participants().into_iter().filter_map(|seat| seat.user) {
                self.check_may_sit(&user).await?;
            }
        }
        Err(GameError::Contended)
    }

    /// A new game, with its players' ratings, or the stones of a bot that plays first.
    pub(super) async fn prepare(
        &'static self,
        id: GameId,
        mut created: GameCreated,
        mut session: Session,
        requester: &Requester,
    ) -> Result<PendingGame, GameError> {
        if self.store.is_nearly_full() {
            return Err(GameError::DiskFull);
        }
        if let Some(preset) = created.rated_in() {
            Box::pin(self.rate_seats(&mut created, preset)).await?;
            session = Session::start(&created)?;
        }
        self.make_room_for_a_game(session.bytes()).await?;
        if session.bot().is_some() {
            Box::pin(bot::begin(&self.searchers, requester, &mut session, &mut created)).await?;
            self.make_room_for_a_game(session.bytes()).await?;
        }
        Ok(PendingGame { guard: self.lock(id).await, created, session })
    }
}
