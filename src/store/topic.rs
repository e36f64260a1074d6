//! What can be watched.

use crate::session::{GameId, Hash, TournamentId};

#[derive(Clone, Copy)]
pub enum Topic {
    /// A game's journal.
    Game(GameId),
    /// Who is at a game, and what they say.
    Table(GameId),
    /// Which games a user has, by the key of their id.
    Feed(Hash),
    /// Whether a user's stream is open, by the same key.
    Online(Hash),
    Tournament(TournamentId),
}

impl Topic {
    pub fn game(self) -> Option<GameId> {
        if let Self::Game(id) = self { Some(id) } else { None }
    }

    /// The key for watchers and notifications. It is a hash, since any database role can listen and ids are secret.
    pub fn key(self) -> Hash {
        match self {
            Self::Game(id) => Hash::of(id.0),
            Self::Table(id) => Hash::of([b"table", &id.0[..]].concat()),
            Self::Feed(user) => Hash::of([b"feed", user.as_bytes()].concat()),
            Self::Online(user) => Hash::of([b"online", user.as_bytes()].concat()),
            Self::Tournament(id) => Hash::of([b"tournament", &id.0[..]].concat()),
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
