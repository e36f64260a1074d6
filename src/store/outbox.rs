//! Webhooks that wait to be sent.

use std::fmt;

use crate::session::Millis;

/// How long a webhook is tried for. Until then, its game does not expire.
pub const WEBHOOK_LIFETIME: Millis = 3 * 24 * 60 * 60 * 1000;

/// The time at which it was made and then random bits, so that the oldest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WebhookId(pub(super) [u8; 16]);

impl WebhookId {
    const RANDOM_BITS: u32 = 80;

    pub(super) fn new(at: Millis) -> Self {
        let random = rand::random::<u128>() >> (128 - Self::RANDOM_BITS);
        Self(((at as u128) << Self::RANDOM_BITS | random).to_be_bytes())
    }

    /// Comes before the id of every webhook made at this time or later.
    pub(super) fn first_at(at: Millis) -> Self {
        Self(((at.max(0) as u128) << Self::RANDOM_BITS).to_be_bytes())
    }

    pub fn created_at(self) -> Millis {
        (u128::from_be_bytes(self.0) >> Self::RANDOM_BITS) as Millis
    }
}

impl fmt::Display for WebhookId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "msg_{:032x}", u128::from_be_bytes(self.0))
    }
}

#[derive(Clone)]
pub struct Webhook {
    pub id: WebhookId,
    pub body: String,
    /// How often it has been taken to be sent, this time included.
    pub attempts: u32,
}

/// When a webhook is due again, or none if it is done with.
pub type Settlement = (WebhookId, Option<Millis>);

pub struct Backlog {
    pub count: i64,
    pub oldest: Option<WebhookId>,
}
