//! The webhooks of the `memory` store, in a queue of bounded length.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    session::{GameId, Millis},
    store::{Backlog, Settlement, Webhook, WebhookId},
};

const MAX_WEBHOOKS: usize = 10_000;

#[derive(Default)]
pub struct Outbox {
    rows: BTreeMap<WebhookId, Row>,
    by_due_time: BTreeSet<(Millis, WebhookId)>,
    by_game: BTreeSet<(GameId, WebhookId)>,
}

struct Row {
    game: GameId,
    due_at: Millis,
    webhook: Webhook,
}

impl Outbox {
    pub fn add(&mut self, game: GameId, at: Millis, body: String) {
        if let Some(&oldest) = self.rows.keys().next().filter(|_| self.rows.len() >= MAX_WEBHOOKS) {
            tracing::error!(
                "gave up on webhook {oldest}: `--store memory` holds only {MAX_WEBHOOKS}"
            );
            self.remove(oldest);
        }
        self.insert(Row {
            game,
            due_at: at,
            webhook: Webhook { id: WebhookId::new(at), body, attempts: 0 },
        });
    }

    pub fn take(&mut self, now: Millis, until: Millis, limit: usize) -> Vec<Webhook> {
        let due = self.by_due_time.iter().take_while(|&&(due_at, _)| due_at <= now).take(limit);
        let ids = Vec::from_iter(due.map(|&(_, id)| id));
        let take = |id| {
            let mut row = Row { due_at: until, ..self.remove(id)? };
            row.webhook.attempts += 1;
            let webhook = row.webhook.clone();
            self.insert(row);
            Some(webhook)
        };
        ids.into_iter().filter_map(take).collect()
    }

    pub fn settle(&mut self, (id, due_at): Settlement) {
        if let Some((row, due_at)) = self.remove(id).zip(due_at) {
            self.insert(Row { due_at, ..row });
        }
    }

    pub fn backlog(&self) -> Backlog {
        Backlog { count: self.rows.len() as i64, oldest: self.rows.keys().next().copied() }
    }

    /// One of a game's webhooks, if it has any.
    pub fn any_of(&self, game: GameId) -> Option<WebhookId> {
        let next = self.by_game.range((game, WebhookId::first_at(0))..).next();
        next.filter(|&&(owner, _)| owner == game).map(|&(_, id)| id)
    }

    fn insert(&mut self, row: Row) {
        self.by_due_time.insert((row.due_at, row.webhook.id));
        self.by_game.insert((row.game, row.webhook.id));
        self.rows.insert(row.webhook.id, row);
    }

    fn remove(&mut self, id: WebhookId) -> Option<Row> {
        let row = self.rows.remove(&id)?;
        self.by_due_time.remove(&(row.due_at, id));
        self.by_game.remove(&(row.game, id));
        Some(row)
    }
}
