//! What the model's users do apart from playing.

use std::collections::HashMap;

use rand::{RngExt, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{Game, Known, Settings, World, assert_shows, body, connect};
use crate::harness::{Events, User, now};

/// A user's stream, and the last that it has said of each game.
pub struct Feed {
    events: Events,
    told: HashMap<String, Value>,
}

impl World<'_> {
    pub fn are_at_odds(&self, one: &str, other: &str) -> bool {
        [(one, other), (other, one)]
            .iter()
            .any(|&(a, b)| self.blocks.contains(&(a.into(), b.into())))
    }

    /// Whether a game is a challenge that this user is shown.
    pub fn awaits(&self, user: &User, game: &Game) -> bool {
        let is_open = game.is_waiting() && game.play.end.is_none();
        let is_blocked = |host: &String| self.blocks.contains(&(user.user.clone(), host.clone()));
        is_open
            && game.challenged.as_ref() == Some(&user.user)
            && !game.seats.iter().flatten().any(is_blocked)
    }

    pub fn open_feeds(&mut self) {
        for user in &self.users {
            let open = || Feed { events: user.feed(), told: HashMap::new() };
            self.feeds.entry(user.user.clone()).or_insert_with(open);
        }
    }

    /// A stream must come to show each unfinished game as it is, and never a stranger's.
    pub fn hear(&mut self, user: &User) -> Option<()> {
        let Feed { events, told } = self.feeds.get_mut(&user.user)?;
        let is_theirs = |game: &Game| game.seat_of(&user.user).is_some() && game.play.end.is_none();
        for known in self.games.iter().filter(|known| is_theirs(&known.game)) {
            let version = known.game.fields()["version"].as_u64();
            while told.get(&known.path).and_then(|game| game["version"].as_u64()) < version {
                let game = events.next_of("game");
                told.insert(format!("/games/{}", game["id"].as_str()?), game);
            }
            known.game.deadline().is_none_or(|deadline| deadline > now()).then_some(())?;
            assert_shows(&told[&known.path], known);
        }
        let is_known = |path| {
            self.games.iter().any(|known| known.path == path && known.game.involves(&user.user))
        };
        assert!(told.keys().map(String::as_str).all(is_known));
        Some(())
    }

    fn someone_but(&mut self, user: &User) -> Option<User> {
        let others = Vec::from_iter(self.users.iter().filter(|other| other.user != user.user));
        others.choose(&mut self.random).copied().cloned()
    }

    pub fn challenge(&mut self, user: &User, settings: Settings) -> Option<()> {
        let mut body = body(settings);
        body["challenge"] = self.someone_but(user)?.user.into();
        let reply = user.post("/games", body.clone()).has(json!({"challenge": body["challenge"]}));
        self.add(user, settings, reply);
        Some(())
    }

    pub fn say(&mut self, user: &User) -> Option<()> {
        let index = self.recent_game();
        let Known { path, game, .. } = &self.games[index];
        let say = || user.act(path, "say", json!({"phrase": "hello"})).status;
        let Some(seat) = game.seat_of(&user.user) else {
            assert_eq!(say(), 401);
            return Some(());
        };
        if say() == 204 {
            assert_eq!(say(), 429);
            self.seen.insert("said".into());
        }
        assert_eq!(
            self.servers.last()?.get(&format!("{path}/presence")).json["connected"][seat],
            true
        );
        Some(())
    }

    pub fn manage_account(&mut self, user: &User) -> Option<()> {
        let other = self.someone_but(user)?;
        match self.random.random_range(0..6) {
            0 => self.delete(user)?,
            1 if user.user.starts_with("guest:") => self.link(user)?,
            2 => self.ban_for_a_moment(user)?,
            _ => self.block(user, &other),
        }
        Some(())
    }

    /// Unblocking two who wait would bring them together at a time that the model cannot know.
    fn block(&mut self, user: &User, other: &User) {
        let pair = (user.user.clone(), other.user.clone());
        let is_queued =
            |game: &Game| game.is_quick_match && game.is_waiting() && game.play.end.is_none();
        let waits = self
            .games
            .iter()
            .any(|known| is_queued(&known.game) && known.game.involves(&user.user));
        if !waits && self.blocks.remove(&pair) {
            user.delete(&format!("/me/blocks/{}", other.user)).done();
        } else {
            user.block(other);
            self.blocks.insert(pair);
        }
        let blocked = self.blocks.iter().filter(|(blocker, _)| *blocker == user.user);
        user.get("/me/blocks")
            .has(json!({"users": Vec::from_iter(blocked.map(|(_, blocked)| blocked))}));
    }

    fn ban_for_a_moment(&mut self, user: &User) -> Option<()> {
        let (admin, ban) = (self.servers[0].admin(), format!("/admin/users/{}/ban", user.user));
        self.in_time(admin.put(&ban))?.done();
        self.games.iter_mut().for_each(|known| _ = known.game.end_wait_of(&user.user));
        user.post("/games", json!({"access": "seats"})).refused(403, "banned");
        admin.delete(&ban).done();
        self.seen.insert("banned".into());
        Some(())
    }

    fn link(&mut self, guest: &User) -> Option<()> {
        let user = User::signed_in(&self.servers[0], &guest.user.replace("guest:", "user-"));
        self.in_time(user.link(guest))?.done();
        for known in self.games.iter_mut().filter(|known| known.game.involves(&guest.user)) {
            known.game.rename(&guest.user, &user.user);
        }
        let rename = |id: &String| if *id == guest.user { &user.user } else { id }.clone();
        self.blocks = self
            .blocks
            .iter()
            .map(|(blocker, blocked)| (rename(blocker), rename(blocked)))
            .collect();
        self.replace(guest, &user, "linked")
    }

    fn delete(&mut self, user: &User) -> Option<()> {
        self.in_time(user.delete("/me"))?.done();
        for known in self.games.iter_mut().filter(|known| known.game.involves(&user.user)) {
            known.game.delete(&user.user);
        }
        self.blocks.retain(|(blocker, blocked)| ![blocker, blocked].contains(&&user.user));
        self.replace(user, &User::guest(&self.servers[0]), "deleted")
    }

    fn replace(&mut self, old: &User, new: &User, sight: &str) -> Option<()> {
        self.feeds.remove(&old.user)?.events.wait_for_end();
        let index = self.users.iter().position(|user| user.user == old.user)?;
        self.users[index] = connect(new, &self.servers[index % self.servers.len()]);
        self.seen.insert(sight.into());
        Some(())
    }
}
