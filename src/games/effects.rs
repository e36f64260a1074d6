//! What follows from a change, for the store to write in the same commit.

use super::{
    Games, announcements, matching,
    ratings::{ledger, live},
    tournaments::results,
    users::{challenges, feed, lists},
};
use crate::{
    session::{Change, CorruptJournal, GameCreated, GameId, Millis, Session, Stored, Summary},
    store::{Commit, JournalEntry, Tip},
};

/// Each feature that follows games adds its statements. Commits lock their rows in this order.
const FOLLOWERS: &[fn(&Transition<'_>, &mut Commit)] = &[
    lists::follow,
    challenges::follow,
    matching::follow,
    live::follow,
    ledger::follow,
    results::follow,
    feed::follow,
    announcements::follow,
];

/// A game's creation, or a change to it. None is made for a change to an open game with no clock.
pub(super) struct Transition<'a> {
    pub games: &'a Games,
    pub id: GameId,
    pub at: Millis,
    pub before: &'a Summary,
    pub after: Summary,
    /// The session with the change applied.
    pub session: &'a Session,
}

impl Transition<'_> {
    pub fn is_a_welcome_challenge(&self) -> bool {
        !self.before.is_seated && self.after.challenged.is_some() && !self.after.is_unwelcome
    }

    pub fn has_ended(&self) -> bool {
        self.after.is_over && !self.before.is_over
    }
}

impl Games {
    /// Adds to a commit a new game, whose `session` has been started from `created`.
    pub(super) fn add_creation(
        &self,
        commit: &mut Commit,
        id: GameId,
        created: &GameCreated,
        session: &Session,
    ) -> Result<(), CorruptJournal> {
        let deadline = self.add_effects(commit, id, &Summary::default(), session);
        commit.entries.push(JournalEntry {
            id,
            after: None,
            text: self.text_of(created)?,
            at: created.at,
            deadline,
        });
        Ok(())
    }

    /// Adds a change to a commit. The session is left as it was.
    pub(super) fn add_change(
        &self,
        commit: &mut Commit,
        id: GameId,
        change: &Change,
        session: &mut Session,
    ) -> Result<(), CorruptJournal> {
        let mut deadline = None;
        if !session.is_plain() {
            let before = session.summary();
            deadline =
                session.preview(change, |after| self.add_effects(commit, id, &before, after))?;
        }
        let after = Some(Tip::from(&*session));
        commit.entries.push(JournalEntry {
            id,
            after,
            text: self.text_of(change)?,
            at: change.at,
            deadline,
        });
        Ok(())
    }

    /// Gives the game's deadline, if that has changed.
    fn add_effects(
        &self,
        commit: &mut Commit,
        id: GameId,
        before: &Summary,
        session: &Session,
    ) -> Option<Option<Millis>> {
        let transition = Transition {
            games: self,
            id,
            at: session.changed_at(),
            before,
            after: session.summary(),
            session,
        };
        FOLLOWERS.iter().for_each(|follow| follow(&transition, commit));
        Some(transition.after.deadline).filter(|&deadline| deadline != before.deadline)
    }

    fn text_of(&self, stored: &impl Stored) -> Result<String, CorruptJournal> {
        if self.store.is_durable() { stored.to_text() } else { Ok(String::new()) }
    }
}
