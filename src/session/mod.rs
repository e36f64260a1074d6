//! One game's life as plain code. A command is judged and becomes a change, which is stored
//! and only then applied.

mod command;
mod decide;
mod journal;
mod receipt;
mod view;

use std::time::{SystemTime, UNIX_EPOCH};

pub use command::{Action, Command, Refusal};
pub use decide::Decision;
pub use journal::{Change, Damaged, Event, Origin, Stored};
pub use receipt::IdempotencyKey;
use receipt::Receipts;
pub use view::View;

use crate::engine::{Game, Move};

/// Milliseconds since the Unix epoch.
pub type Millis = i64;

pub fn now() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Millis)
}

/// The state that a game's origin and its changes add up to.
#[derive(Debug)]
pub struct Session {
    game: Game,
    version: u32,
    changes: u32,
    changed_at: Millis,
    receipts: Receipts,
}

impl Session {
    pub fn start(origin: &Origin) -> Result<Self, Damaged> {
        let mut session = Self {
            game: Game::new(origin.rules.0),
            version: 0,
            changes: 0,
            changed_at: origin.at,
            receipts: Receipts::default(),
        };
        origin.opening.iter().try_for_each(|&stone| session.apply_event(&Event::Move(stone)))?;
        Ok(session)
    }

    pub fn apply(&mut self, change: &Change) -> Result<(), Damaged> {
        change.events.iter().try_for_each(|event| self.apply_event(event))?;
        if let Some(receipt) = change.receipt {
            self.receipts.keep(receipt);
        }
        self.changes += 1;
        self.changed_at = change.at;
        Ok(())
    }

    fn apply_event(&mut self, event: &Event) -> Result<(), Damaged> {
        match *event {
            Event::Move(stone) => _ = self.game.play(Move::from(stone)).map_err(Damaged::new)?,
            Event::Undo {} => {
                _ = self.game.undo().ok_or_else(|| Damaged::new("an undo of nothing"))?
            }
        }
        self.version += 1;
        Ok(())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// How many changes have been applied, which is the next one's place in the journal.
    pub fn changes(&self) -> u32 {
        self.changes
    }

    pub fn changed_at(&self) -> Millis {
        self.changed_at
    }

    /// An estimate of the memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.game.heap_bytes() + self.receipts.heap_bytes()
    }
}
