//! The webhooks that a change causes.

use super::effects::Transition;
use crate::{
    session::{GameId, View},
    store::Commit,
    webhooks::{Milestone, WEBHOOK},
};

/// Which webhooks are wanted, and how their bodies are written.
pub struct Announcer {
    pub wanted: Vec<Milestone>,
    pub body: fn(Milestone, GameId, View) -> Option<String>,
}

pub(super) fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { games, id, at, before, ref after, session } = transition;
    let is_reached = |milestone: &Milestone| match milestone {
        Milestone::Started => after.is_full && !before.is_full && !before.is_over,
        Milestone::Turn => after.turn.is_some() && after.turn != before.turn,
        Milestone::Ended => transition.has_ended(),
    };
    let Announcer { wanted, body } = &games.announcer;
    let reached = wanted.iter().copied().filter(is_reached);
    for body in reached.filter_map(|milestone| body(milestone, id, session.view(at))) {
        commit.add_job(WEBHOOK, Some(id), at, body);
    }
}
