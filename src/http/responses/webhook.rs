//! What a webhook says.

use serde::Serialize;

use super::{GameBody, Time, TournamentBody};
use crate::{
    notation::Word,
    session::{GameId, Millis, UserId, View},
    tournament::Tournament,
    webhooks::Milestone,
};

#[derive(Serialize)]
struct WebhookBody<T> {
    r#type: Word<Milestone>,
    timestamp: Time,
    data: T,
}

fn body(milestone: Milestone, at: Millis, data: impl Serialize) -> Option<String> {
    serde_json::to_string(&WebhookBody { r#type: Word(milestone), timestamp: Time(at), data }).ok()
}

pub fn webhook_body(milestone: Milestone, id: GameId, view: View) -> Option<String> {
    body(milestone, view.updated_at, GameBody::new(id, view))
}

pub fn erasure_body(user: &UserId, at: Millis) -> Option<String> {
    body(Milestone::UserErased, at, serde_json::json!({ "user": user }))
}

pub fn tournament_webhook_body(
    milestone: Milestone,
    tournament: &Tournament,
    at: Millis,
) -> Option<String> {
    body(milestone, at, TournamentBody::new(tournament))
}
