//! The lists, queues and codes of the `memory` store.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::outbox::Outbox;
use crate::{
    session::{Effect, GameId, Hash, Millis, UserId},
    store::{JournalEntry, Listed, Place, QueueState, Span},
};

#[derive(Default)]
pub struct Tables {
    /// By user, and by whether the game is over.
    lists: HashMap<(UserId, bool), BTreeMap<Place, GameId>>,
    /// By user, and then by queue.
    claims: HashMap<UserId, BTreeMap<Hash, GameId>>,
    waiting: HashMap<Hash, GameId>,
    /// With the time at which each expires.
    codes: HashMap<Hash, (GameId, Millis)>,
    keys: HashMap<GameId, Keys>,
    seats_taken: i64,
    /// The times of the latest aborts, oldest first, by the hash of a user's id or of an address.
    aborts: HashMap<Hash, Vec<Millis>>,
    pub uptime: BTreeMap<i64, Span>,
    pub outbox: Outbox,
}

/// Where the other tables point to a game.
#[derive(Default)]
struct Keys {
    seats: Vec<(UserId, Place)>,
    addresses: Vec<(UserId, Hash)>,
    queue: Option<Hash>,
    code: Option<Hash>,
}

impl Tables {
    pub fn commit(&mut self, entries: Vec<JournalEntry>) -> bool {
        let is_possible =
            |entry: &JournalEntry| entry.effects.iter().all(|effect| self.allows(effect, entry.at));
        if !entries.iter().all(is_possible) {
            return false;
        }
        for entry in entries {
            entry.effects.into_iter().for_each(|effect| self.apply(entry.id, entry.at, effect));
        }
        true
    }

    pub fn remove(&mut self, id: GameId) {
        while let Some(webhook) = self.outbox.any_of(id) {
            self.outbox.settle((webhook, None));
        }
        self.stop_waiting(id);
        let Some(Keys { seats, queue, code, .. }) = self.keys.remove(&id) else { return };
        for (user, place) in seats {
            for is_over in [false, true] {
                remove_nested(&mut self.lists, &(user.clone(), is_over), &place, id);
            }
            if let Some(queue) = queue {
                remove_nested(&mut self.claims, &user, &queue, id);
            }
        }
        // An expired code may have passed to another game.
        if let Some(code) =
            code.filter(|code| self.codes.get(code).is_some_and(|&(game, _)| game == id))
        {
            self.codes.remove(&code);
        }
    }

    pub fn games_of(
        &self,
        user: &UserId,
        is_over: bool,
        before: Place,
    ) -> impl Iterator<Item = Listed> {
        let list = self.lists.get(&(user.clone(), is_over));
        list.into_iter()
            .flat_map(move |list| list.range(..before).rev())
            .map(|(&place, &id)| Listed { id, place })
    }

    pub fn queue(&self, queue: Hash, user: &UserId, address: Option<Hash>) -> QueueState {
        let nth_abort =
            |key, count: u32| self.aborts.get(&key?)?.iter().rev().nth(count as usize - 1).copied();
        let claims = self.claims.get(user);
        let waits =
            claims.into_iter().flatten().filter(|&(queue, id)| self.waiting.get(queue) == Some(id));
        QueueState {
            claimed: claims.and_then(|claims| claims.get(&queue)).copied(),
            waiting: self.waiting.get(&queue).copied(),
            users_waits: waits.count() as u32,
            nth_abort_at: nth_abort(Some(Hash::of(user.as_str())), QueueState::USERS_ABORTS)
                .max(nth_abort(address, QueueState::ADDRESS_ABORTS)),
        }
    }

    pub fn game_with_code(&self, code: Hash, now: Millis) -> Option<GameId> {
        self.codes.get(&code).filter(|&&(_, expires_at)| expires_at > now).map(|&(id, _)| id)
    }

    fn stop_waiting(&mut self, id: GameId) {
        let queue = self.keys.get(&id).and_then(|keys| keys.queue);
        if let Some(queue) = queue.filter(|queue| self.waiting.get(queue) == Some(&id)) {
            self.waiting.remove(&queue);
        }
    }

    fn allows(&self, effect: &Effect, now: Millis) -> bool {
        match *effect {
            Effect::Seated { ref user, claim: Some(queue), .. } => {
                self.queue(queue, user, None).claimed.is_none()
            }
            Effect::Waiting(queue) => !self.waiting.contains_key(&queue),
            Effect::Code { hash, .. } => self.game_with_code(hash, now).is_none(),
            _ => true,
        }
    }

    fn apply(&mut self, id: GameId, at: Millis, effect: Effect) {
        match effect {
            Effect::Deadline(_) => {}
            Effect::Aborted(user) => {
                let addresses = self.keys.get(&id).into_iter().flat_map(|keys| &keys.addresses);
                let address =
                    addresses.filter(|(seated, _)| *seated == user).map(|&(_, address)| address);
                self.aborts
                    .retain(|_, times| times.last().is_some_and(|last| at - last < 3_600_000));
                for key in address.chain([Hash::of(user.as_str())]) {
                    self.aborts.entry(key).or_default().push(at);
                }
            }
            Effect::Seated { user, created_at, claim, address } => {
                self.seats_taken += 1;
                let (keys, place) = (
                    self.keys.entry(id).or_default(),
                    Place { created_at, number: self.seats_taken },
                );
                if let Some(queue) = claim {
                    keys.queue = claim;
                    self.claims.entry(user.clone()).or_default().insert(queue, id);
                }
                self.lists.entry((user.clone(), false)).or_default().insert(place, id);
                keys.addresses.extend(address.map(|address| (user.clone(), address)));
                keys.seats.push((user, place));
            }
            Effect::ClaimEnded(user) => {
                if let Some(queue) = self.keys.get(&id).and_then(|keys| keys.queue) {
                    remove_nested(&mut self.claims, &user, &queue, id);
                }
            }
            Effect::Ended => {
                for (user, place) in self.keys.get(&id).into_iter().flat_map(|keys| &keys.seats) {
                    remove_nested(&mut self.lists, &(user.clone(), false), place, id);
                    self.lists.entry((user.clone(), true)).or_default().insert(*place, id);
                }
            }
            Effect::Waiting(queue) => _ = self.waiting.insert(queue, id),
            Effect::StoppedWaiting => self.stop_waiting(id),
            Effect::Webhook(body) => self.outbox.add(id, at, body),
            Effect::Code { hash, expires_at } => {
                self.keys.entry(id).or_default().code = Some(hash);
                self.codes.insert(hash, (id, expires_at));
            }
        }
    }
}

/// Removes an entry if it points to this game, and its inner map if that leaves it empty.
fn remove_nested<Outer: Eq + std::hash::Hash, Inner: Ord>(
    maps: &mut HashMap<Outer, BTreeMap<Inner, GameId>>,
    outer: &Outer,
    inner: &Inner,
    id: GameId,
) {
    if let Some(map) = maps.get_mut(outer).filter(|map| map.get(inner) == Some(&id)) {
        map.remove(inner);
        if map.is_empty() {
            maps.remove(outer);
        }
    }
}
