//! Random users act on a server and on a plain model of the rules, and the two must agree.

mod clock;
mod game;
mod people;
mod play;

use std::{
    collections::{BTreeSet, HashMap},
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use self::{
    game::{Game, Outcome, Settings},
    people::Feed,
};
use crate::harness::{Client, Reply, Server, Store, User, millis, on_stores};

on_stores!([memory, sqlite, postgres]: the_server_does_as_the_model_does);

/// The test goes on until it has seen each of these.
const SIGHTS: [&str; 23] = [
    "line",
    "agreement",
    "resignation",
    "aborted",
    "missed: aborted",
    "missed: timeout",
    "matched",
    "matched again",
    "joined",
    "undone",
    "swapped",
    "rematch",
    "wrong_step",
    "game_in_play",
    "cannot_claim",
    "accepted",
    "declined",
    "passed over",
    "withdrawn",
    "linked",
    "deleted",
    "banned",
    "said",
];

fn the_server_does_as_the_model_does(store: &Store) {
    let start = || store.serve_users(&["--trusted-proxy", "127.0.0.1"]).0;
    let mut servers = start();
    let (mut seen, is_durable) = (BTreeSet::new(), !matches!(store, Store::Memory));
    for seed in 0..200 {
        let mut world = World::new(seed, &servers, &mut seen);
        for step in 1..=600 {
            if step % 200 == 0 && is_durable {
                let pause = Duration::from_millis(if step == 400 { 2500 } else { 0 });
                let restart = || {
                    servers.clear();
                    thread::sleep(pause);
                    servers = start();
                    servers.iter().map(|server| Client::clone(server)).collect()
                };
                if world.weather(restart).is_none() {
                    break;
                }
            }
            if world.step().is_none() {
                break;
            }
        }
        let has_seen_all = SIGHTS.iter().all(|&sight| seen.contains(sight));
        if seed >= 2 && has_seen_all && (seen.contains("given back") || !is_durable) {
            return;
        }
    }
    panic!("it saw only {seen:?}");
}

/// The user on one of the servers, from an address of their own.
fn connect(user: &User, server: &Client) -> User {
    let [high, low] = rand::random::<[u16; 2]>();
    user.on(&server.header("x-forwarded-for", &format!("2001:db8:{high:x}:{low:x}::")))
}

struct Known {
    path: String,
    invite: Value,
    game: Game,
}

struct World<'a> {
    random: StdRng,
    servers: Vec<Client>,
    users: [User; 4],
    /// By user. Each is opened when it is first needed.
    feeds: HashMap<String, Feed>,
    /// Who blocks whom.
    blocks: BTreeSet<(String, String)>,
    queues: [Settings; 5],
    /// Oldest first.
    games: Vec<Known>,
    seen: &'a mut BTreeSet<String>,
}

impl<'a> World<'a> {
    fn new(seed: u64, servers: &[Server], seen: &'a mut BTreeSet<String>) -> Self {
        // Each world has queues of its own.
        let (long, fast) = (3_600_000 + seed as i64, 500_000 + seed as i64);
        let plain = Settings {
            size: 3,
            k: 3,
            players: 2,
            is_swap2: false,
            first_move_ms: long,
            move_ms: long,
        };
        let queues = [
            plain,
            Settings { move_ms: 700, ..plain },
            Settings { first_move_ms: 300, move_ms: fast, ..plain },
            Settings { size: 4, players: 3, move_ms: fast, ..plain },
            Settings { size: 4, k: 4, is_swap2: true, move_ms: fast, ..plain },
        ];
        let users = [0, 1, 2, 3]
            .map(|index| connect(&User::guest(&servers[0]), &servers[index % servers.len()]));
        let servers = servers.iter().map(|server| Client::clone(server)).collect();
        let (feeds, blocks, games) = Default::default();
        Self {
            random: StdRng::seed_from_u64(seed),
            servers,
            users,
            feeds,
            blocks,
            queues,
            games,
            seen,
        }
    }

    /// Gives nothing if a deadline fell during a request, since either answer is then right.
    fn step(&mut self) -> Option<()> {
        self.wait_out_deadlines(50)?;
        // The manual gives no order to games of the same millisecond.
        thread::sleep(Duration::from_millis(1));
        self.open_feeds();
        let user = self.users.choose(&mut self.random)?.clone();
        let settings = *self.queues.choose(&mut self.random)?;
        match self.random.random_range(0..44) {
            _ if self.games.is_empty() => self.host(&user, settings),
            0 => self.host(&user, settings),
            1..4 => self.ask_for_a_match(&user, settings),
            4..7 => self.join(&user),
            7 => self.list(&user),
            8 => self.challenge(&user, self.queues[0]),
            9 => self.hear(&user),
            10 => self.say(&user),
            11 => self.manage_account(&user),
            _ => self.act(user),
        }
    }

    #[track_caller]
    fn compare(&self, index: usize, outcome: Outcome, reply: Reply) {
        let known = &self.games[index];
        assert_eq!(reply.json["code"].as_str(), outcome.err(), "{}\n{:?}", reply.text, known.game);
        if outcome.is_ok() {
            assert_shows(&reply.json, known);
        }
    }
}

#[track_caller]
fn assert_shows(shown: &Value, Known { path, game, .. }: &Known) {
    assert!(path.ends_with(shown["id"].as_str().unwrap()), "{shown}\n{game:?}");
    for (name, value) in game.fields().as_object().unwrap() {
        let field = shown.pointer(&format!("/{name}")).unwrap_or_default();
        assert_eq!(field, value, "`{name}` in {shown}\n{game:?}");
    }
    assert_eq!(shown["deadline"].is_string().then(|| millis(&shown["deadline"])), game.deadline());
    assert_eq!(shown["rematch"].is_string(), game.play.has_rematch);
}

fn body(Settings { size, k, players, is_swap2, first_move_ms, move_ms }: Settings) -> Value {
    let rules = json!({"size": size, "k": k, "players": players});
    json!({"rules": rules, "opening": is_swap2.then_some("swap2"), "first_move_ms": first_move_ms, "move_ms": move_ms})
}

/// When the server says that it made a change. A refusal has no time, and needs none.
fn time(reply: &Reply) -> i64 {
    reply.json.get("updated_at").map_or(0, millis)
}
