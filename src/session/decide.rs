//! Judges a command. Nothing here changes the session.

use super::{Action, Change, Command, Event, Millis, Refusal, Session, receipt::Receipt};
use crate::{engine::Attempt, notation::Stone};

const MAX_CHANGES: u32 = 2_000_000;

#[derive(Debug)]
pub enum Decision {
    Change(Change),
    /// The command's key has been accepted before.
    Replay,
}

impl Session {
    pub fn decide(&self, command: &Command, now: Millis) -> Result<Decision, Refusal> {
        let receipt = Receipt::of(command);
        if let Some(receipt) = receipt
            && self.receipts.has(receipt)?
        {
            return Ok(Decision::Replay);
        }
        if command.version.is_some_and(|version| version != u64::from(self.version)) {
            return Err(Refusal::StaleVersion);
        }
        let event = match command.action {
            Action::Move { row, col } => Event::Move(Stone::from(&self.game.check(Attempt {
                row,
                col,
                player: command.player,
            })?)),
            Action::Undo if self.game.moves().is_empty() => return Err(Refusal::NothingToUndo),
            Action::Undo => Event::Undo {},
        };
        if self.version >= MAX_CHANGES {
            return Err(Refusal::MoveLimit);
        }
        // Replicas' clocks differ a little, but a game's time never runs backwards.
        Ok(Decision::Change(Change { at: now.max(self.changed_at), events: vec![event], receipt }))
    }
}
