//! What can be watched.

use crate::session::{GameId, Hash};

#[derive(Clone, Copy)]
pub enum Topic {
    Game(GameId),
}

impl Topic {
    /// The key for watchers and notifications. It is a hash, since any database role can listen and ids are secret.
    pub fn key(self) -> Hash {
        match self {
            Self::Game(id) => Hash::of(id.0),
        }
    }
}

/// That a topic has changed, perhaps on another replica.
#[derive(Clone, Copy)]
pub struct Notice {
    pub key: Hash,
    /// How many changes it has had. None tells its watchers to read it themselves.
    pub changes: Option<u32>,
}

impl Notice {
    pub(super) fn of_game(id: GameId, changes: Option<u32>) -> Self {
        Self { key: Topic::Game(id).key(), changes }
    }
}
