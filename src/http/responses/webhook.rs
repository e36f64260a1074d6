//! What a webhook says.

use serde::Serialize;

use super::{GameBody, Time};
use crate::{
    notation::Word,
    session::{GameId, Millis, UserId, View},
    webhooks::Milestone,
};

#[derive(Serialize)]
struct WebhookBody<T> {
    r#type: Word<Milestone>,
    timestamp: Time,
    data: T,
}

pub fn webhook_body(milestone: Milestone, id: GameId, view: View) -> Option<String> {
    let body = WebhookBody {
        r#type: Word(milestone),
        timestamp: Time(view.updated_at),
        data: GameBody::new(id, view),
    };
    serde_json::to_string(&body).ok()
}

pub fn erasure_body(user: &UserId, at: Millis) -> Option<String> {
    let data = serde_json::json!({ "user": user });
    serde_json::to_string(&WebhookBody {
        r#type: Word(Milestone::UserErased),
        timestamp: Time(at),
        data,
    })
    .ok()
}
