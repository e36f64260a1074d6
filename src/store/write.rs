//! What is written to a store, and read back.

use super::Span;
use crate::session::{Effect, GameId, Hash, Millis, Session};

/// The writes that name a tip, or a number of changes, succeed only if the game stands there.
pub enum Write {
    /// All of the entries, of one game or several, or none.
    Commit(Vec<JournalEntry>),
    /// With no number, wherever the game stands.
    Delete(GameId, Option<u32>),
    /// Corrects the time at which [`Store::due`](super::Store::due) finds a game.
    Reschedule(GameId, u32, Option<Millis>),
    /// Starts a span of uptime, or extends one whose last beat is still at this time.
    Beat(Span, Option<Millis>),
    /// Proves that the store takes writes.
    Probe,
}

impl Write {
    pub(super) fn has_webhook(&self) -> bool {
        let Self::Commit(entries) = self else { return false };
        entries
            .iter()
            .flat_map(|entry| &entry.effects)
            .any(|effect| matches!(effect, Effect::Webhook(_)))
    }
}

/// A game's creation or one change to it, with what follows from that.
#[derive(Clone)]
pub struct JournalEntry {
    pub id: GameId,
    /// None for a new game.
    pub after: Option<Tip>,
    /// Empty where the store is not durable.
    pub text: String,
    pub at: Millis,
    pub effects: Vec<Effect>,
}

/// Where a journal ends. After a restore or a failover, a different journal can have the same
/// length, so the time of the last change is compared too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tip {
    pub changes: u32,
    pub changed_at: Millis,
}

impl From<&Session> for Tip {
    fn from(session: &Session) -> Self {
        Self { changes: session.changes(), changed_at: session.changed_at() }
    }
}

/// How many changes a game has, unless it is gone.
#[derive(Clone, Copy)]
pub struct Head {
    pub topic: Hash,
    pub changes: Option<u32>,
}

/// Part of a game's journal.
pub struct Page {
    /// Present when the page was asked for from the beginning.
    pub created: Option<String>,
    /// Up to [`PAGE`](super::PAGE) changes, in order.
    pub changes: Vec<String>,
}
