//! How time passes in the model: deadlines, and outages of the servers.

use std::{thread, time::Duration};

use super::{Known, World, connect};
use crate::harness::{Client, Reply, millis, now};

impl World<'_> {
    /// Lets the deadlines pass that are this near.
    pub fn wait_out_deadlines(&mut self, margin: i64) -> Option<()> {
        while self.deadlines().any(|deadline| deadline < now() + margin) {
            thread::sleep(Duration::from_millis(5));
            for Known { game, .. } in &mut self.games {
                if game.deadline().is_some_and(|deadline| deadline < now()) {
                    game.miss_deadline();
                    self.seen.insert(format!("missed: {}", game.play.end?.0));
                }
            }
        }
        Some(())
    }

    /// Stops every server and starts them again. Nobody may lose more than two seconds by it.
    pub fn weather(&mut self, restart: impl FnOnce() -> Vec<Client>) -> Option<()> {
        self.wait_out_deadlines(200)?;
        self.users.clone().iter().try_for_each(|user| self.list(user))?;
        let stopped_at = now();
        let servers = restart();
        for (user, server) in self.users.iter_mut().zip(servers.iter().cycle()) {
            *user = connect(user, server);
        }
        self.servers.clone_from(&servers);
        self.feeds.clear();
        for Known { path, game, .. } in &mut self.games {
            let Some(deadline) = game.deadline() else { continue };
            let shown = servers[0].get(path).json;
            if shown["game_over"] == true || shown["version"] == game.fields()["version"] {
                // A restart too short to count may let a deadline pass.
                let lost = if shown["game_over"] == true { deadline } else { now() } - stopped_at;
                assert!(lost < 2500, "{shown}");
                continue;
            }
            let (resumed_at, put_off) = (millis(&shown["updated_at"]), millis(&shown["deadline"]));
            let outage = resumed_at - stopped_at;
            // The five seconds of grace hide how much a short limit got.
            let given = if put_off == resumed_at + 5000 { outage } else { put_off - deadline };
            assert!((given - outage).abs() <= 2000, "{given} ms for an outage of {outage}");
            game.give_back(given.min(put_off - deadline), resumed_at);
            self.seen.insert("given back".into());
        }
        Some(())
    }

    fn deadlines(&self) -> impl Iterator<Item = i64> {
        self.games.iter().filter_map(|known| known.game.deadline())
    }

    pub fn in_time(&self, reply: Reply) -> Option<Reply> {
        self.deadlines().all(|deadline| deadline > now()).then_some(reply)
    }
}
