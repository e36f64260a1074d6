//! The webhooks that a change causes.

use serde_json::json;

use super::effects::Transition;
use crate::{
    session::{Change, GameId, Millis, Name, Participant, Session, UserId, View},
    store::{Commit, sql},
    tournament::{Entrant, Stage, Tournament},
    webhooks::{Milestone, WEBHOOK},
};

/// Which webhooks are wanted, and how their bodies are written.
pub struct Announcer {
    pub wanted: Vec<Milestone>,
    pub body: fn(Milestone, GameId, View) -> Option<String>,
    pub erasure_body: fn(&UserId, Millis) -> Option<String>,
    pub tournament_body: fn(Milestone, &Tournament, Millis) -> Option<String>,
}

pub(super) fn follow(transition: &Transition<'_>, commit: &mut Commit) {
    let &Transition { games, id, at, before, ref after, session } = transition;
    let is_reached = |milestone: &Milestone| match milestone {
        Milestone::Started => after.is_full && !before.is_full && !before.is_over,
        Milestone::Turn => after.turn.is_some() && after.turn != before.turn,
        Milestone::Ended => transition.has_ended(),
        Milestone::Challenge => transition.is_a_welcome_challenge(),
        Milestone::Offer => after.offers > before.offers,
        Milestone::UserErased | Milestone::TournamentRound | Milestone::TournamentFinished => false,
    };
    let Announcer { wanted, body, .. } = &games.announcer;
    let reached = wanted.iter().copied().filter(is_reached);
    for body in reached.filter_map(|milestone| body(milestone, id, session.view(at))) {
        commit.add_job(WEBHOOK, Some(id), at, body);
    }
}

/// Makes a game's unsent webhooks name its people as they are after a change that hands seats over.
pub(super) fn rename(id: GameId, session: &mut Session, change: &Change) -> Commit {
    let mentions = |session: &Session| {
        let seat = |Participant { user, name, .. }| mention(user.as_ref(), name.as_ref());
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

/// Adds a tournament's webhooks, and makes those that are unsent name its people as they are now.
pub(super) fn follow_tournament(
    announcer: &Announcer,
    [before, after]: [&Tournament; 2],
    at: Millis,
    commit: &mut Commit,
) {
    let mentions = |tournament: &Tournament| {
        let entrant = |Entrant { user, name, .. }: &Entrant| mention(user.as_ref(), name.as_ref());
        let organiser = format!(r#""organiser":{}"#, json!(tournament.organiser));
        Vec::from_iter([organiser].into_iter().chain(tournament.entrants.iter().map(entrant)))
    };
    let is_handed_over = before.organiser != after.organiser || !before.users().eq(after.users());
    if before.stage != Stage::Open && is_handed_over {
        let pairs = mentions(before).into_iter().zip(mentions(after));
        commit.statements.extend(pairs.filter(|(old, new)| old != new).map(|(old, new)| {
            sql!(
                "UPDATE inarow_jobs SET body = replace(body, $2, $3) WHERE game IS NULL AND kind = $4 AND body LIKE $1",
                format!("%{}%", after.id), old, new, WEBHOOK.0
            )
        }));
    }
    let is_finished = |tournament: &Tournament| matches!(tournament.stage, Stage::Finished { .. });
    let milestones = [
        (Milestone::TournamentRound, after.shown_rounds().len() > before.shown_rounds().len()),
        (Milestone::TournamentFinished, is_finished(after) && !is_finished(before)),
    ];
    for (milestone, is_reached) in milestones {
        if is_reached
            && announcer.wanted.contains(&milestone)
            && let Some(body) = (announcer.tournament_body)(milestone, after, at)
        {
            commit.add_job(WEBHOOK, None, at, body);
        }
    }
}

/// A piece of a body, as it is written.
fn mention(user: Option<&UserId>, name: Option<&Name>) -> String {
    format!(r#""user":{},"name":{}"#, json!(user), json!(name))
}
