//! The webhooks that a change causes.

use serde_json::json;

use super::effects::Transition;
use crate::{
    session::{Change, GameId, Millis, Participant, Session, UserId, View},
    store::{Commit, sql},
    webhooks::{Milestone, WEBHOOK},
};

/// Which webhooks are wanted, and how their bodies are written.
pub struct Announcer {
    pub wanted: Vec<Milestone>,
    pub body: fn(Milestone, GameId, View) -> Option<String>,
    pub erasure_body: fn(&UserId, Millis) -> Option<String>,
}

pub(super) fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { games, id, at, before, ref after, session } = transition;
    let is_reached = |milestone: &Milestone| match milestone {
        Milestone::Started => after.is_full && !before.is_full && !before.is_over,
        Milestone::Turn => after.turn.is_some() && after.turn != before.turn,
        Milestone::Ended => transition.has_ended(),
        Milestone::Challenge => transition.is_a_welcome_challenge(),
        Milestone::Offer => after.offers > before.offers,
        Milestone::UserErased => false,
    };
    let Announcer { wanted, body, .. } = &games.announcer;
    let reached = wanted.iter().copied().filter(is_reached);
    for body in reached.filter_map(|milestone| body(milestone, id, session.view(at))) {
        commit.add_job(WEBHOOK, Some(id), at, body);
    }
}

/// Makes a game's unsent webhooks name its people as they are after a change that hands seats over.
pub(super) fn rename(id: GameId, session: &mut Session, change: &Change) -> Commit {
    // These are pieces of the bodies as they are written.
    let mentions = |session: &Session| {
        let seat = |Participant { user, name, .. }| {
            format!(r#""user":{},"name":{}"#, json!(user), json!(name))
        };
        let challenge = format!(r#""challenge":{}"#, json!(session.challenged()));
        Vec::from_iter(session.participants().into_iter().map(seat).chain([challenge]))
    };
    let (before, after) =
        (mentions(session), session.preview(change, mentions).unwrap_or_default());
    let changed = before.into_iter().zip(after).filter(|(before, after)| before != after);
    Commit::of(changed.map(|(before, after)| {
        sql!(
            "UPDATE inarow_jobs SET body = replace(body, $2, $3) WHERE game = $1",
            id,
            before,
            after
        )
    }))
}
