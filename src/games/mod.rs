//! The live games. Each has its own lock, so games never wait on one another.

mod id;

use std::sync::Arc;

use dashmap::DashMap;
pub use id::GameId;
use tokio::sync::Mutex;

use crate::{
    engine::Move,
    session::{Command, Event, Refusal, Session, View},
};

#[derive(Default)]
pub struct Games {
    live: DashMap<GameId, Arc<Mutex<Session>>>,
}

#[derive(Debug)]
pub enum GameError {
    NotFound,
    Refused { why: Refusal, version: u32 },
}

impl Games {
    pub fn create(&self, session: Session) -> (GameId, View) {
        let (id, view) = (GameId::random(), session.view());
        self.live.insert(id, Arc::new(Mutex::new(session)));
        (id, view)
    }

    pub async fn read<T>(
        &self,
        id: GameId,
        read: impl FnOnce(&Session) -> T,
    ) -> Result<T, GameError> {
        Ok(read(&*self.find(id)?.lock().await))
    }

    /// Carries out a command, and gives the game and the moves that it made.
    pub async fn act(&self, id: GameId, command: Command) -> Result<(View, Vec<Move>), GameError> {
        let mut session = self.find(id)?.lock_owned().await;
        let version = session.version();
        let refused = |why| GameError::Refused { why, version };
        let event = session.decide(command).map_err(refused)?;
        session.apply(event).map_err(refused)?;
        let played = if let Event::Placed(stone) = event { vec![stone] } else { Vec::new() };
        Ok((session.view(), played))
    }

    pub fn delete(&self, id: GameId) -> Result<(), GameError> {
        self.live.remove(&id).map(drop).ok_or(GameError::NotFound)
    }

    fn find(&self, id: GameId) -> Result<Arc<Mutex<Session>>, GameError> {
        self.live.get(&id).map(|session| Arc::clone(&session)).ok_or(GameError::NotFound)
    }
}
