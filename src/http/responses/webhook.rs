//! What a webhook says.

use serde::Serialize;

use super::{GameBody, Time};
use crate::{
    notation::Word,
    session::{GameId, View},
    webhooks::Milestone,
};

#[derive(Serialize)]
struct WebhookBody {
    r#type: Word<Milestone>,
    timestamp: Time,
    data: GameBody,
}

pub fn webhook_body(milestone: Milestone, id: GameId, view: View) -> Option<String> {
    let body = WebhookBody {
        r#type: Word(milestone),
        timestamp: Time(view.updated_at),
        data: GameBody::new(id, view),
    };
    serde_json::to_string(&body).ok()
}
