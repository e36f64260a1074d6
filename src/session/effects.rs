//! What follows from a change, for the store to write in the same transaction.

use super::{Change, CorruptJournal, Millis, Session};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The game's next deadline is now this one, or there is none.
    Deadline(Option<Millis>),
}

/// What the store knows of a game, apart from its journal. Effects are the differences between two.
#[derive(Default)]
struct Summary {
    deadline: Option<Millis>,
}

impl Summary {
    fn effects_since(self, before: &Self) -> Vec<Effect> {
        Vec::from_iter(
            (self.deadline != before.deadline).then_some(Effect::Deadline(self.deadline)),
        )
    }
}

impl Session {
    /// The effects of this game's coming to be.
    pub fn effects_of_creation(&self) -> Vec<Effect> {
        self.summary().effects_since(&Summary::default())
    }

    /// The effects that a change would have. The session is left as it was.
    pub fn effects_of(&mut self, change: &Change) -> Result<Vec<Effect>, CorruptJournal> {
        let before = self.summary();
        self.preview(change, |after| after.summary().effects_since(&before))
    }

    fn summary(&self) -> Summary {
        Summary { deadline: self.deadline_at() }
    }
}
