//! Random users act on a server and on a plain model of the rules, and the two must agree.

mod game;
mod people;

use std::{
    collections::{BTreeSet, HashMap},
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use self::{
    game::{Action, Game, Outcome, Settings},
    people::Feed,
};
use crate::harness::{Client, Reply, Server, Store, User, millis, now, on_stores};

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

    /// Lets the deadlines pass that are this near.
    fn wait_out_deadlines(&mut self, margin: i64) -> Option<()> {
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
    fn weather(&mut self, restart: impl FnOnce() -> Vec<Client>) -> Option<()> {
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

    fn deadlines(&self) -> impl Iterator<Item = i64> {
        self.games.iter().filter_map(|known| known.game.deadline())
    }

    fn in_time(&self, reply: Reply) -> Option<Reply> {
        self.deadlines().all(|deadline| deadline > now()).then_some(reply)
    }

    fn recent_game(&mut self) -> usize {
        self.random.random_range(self.games.len().saturating_sub(4)..self.games.len())
    }

    fn host(&mut self, user: &User, settings: Settings) -> Option<()> {
        let mut body = body(settings);
        body["access"] = "seats".into();
        self.add(
            user,
            settings,
            user.post("/games", body).has(json!({"seat": {"player": 1, "token": null}})),
        );
        Some(())
    }

    fn add(&mut self, user: &User, settings: Settings, reply: Reply) {
        assert!(self.games.iter().all(|known| known.path != reply.path()));
        let mut seats = vec![None; settings.players];
        seats[seat(&reply)] = Some(user.user.clone());
        let (path, invite) = (reply.path(), reply.json["invite"].clone());
        let mut game = Game::new(settings, reply.json["source"] == "match", seats, time(&reply));
        game.challenged = reply.json["challenge"].as_str().map(String::from);
        self.games.push(Known { path, invite, game });
        self.compare(self.games.len() - 1, Ok(()), reply);
    }

    fn ask_for_a_match(&mut self, user: &User, settings: Settings) -> Option<()> {
        // An abort counts once its game has been ended, which a read makes sure of.
        self.in_time(user.get("/me/games?status=playing&limit=100"))?;
        let reply = self.in_time(user.post("/match", body(settings)))?;
        let find = |fits: &dyn Fn(&Game) -> bool| {
            let is_queued = |game: &Game| {
                game.is_quick_match && game.settings == settings && game.play.end.is_none()
            };
            self.games.iter().position(|known| is_queued(&known.game) && fits(&known.game))
        };
        let own = find(&|game| {
            game.seat_of(&user.user).is_some() && !game.play.moved.contains(&user.user)
        });
        let aborts = self.games.iter().filter(|known| known.game.aborter() == Some(&user.user));
        if own.is_none() && aborts.count() >= 5 {
            reply.refused(429, "rate_limited");
            return Some(());
        }
        let is_welcome = |game: &Game| {
            game.seats.iter().flatten().all(|other| !self.are_at_odds(&user.user, other))
        };
        let waiting = find(&|game| game.is_waiting() && is_welcome(game));
        if own.is_none() && waiting != find(&Game::is_waiting) {
            self.seen.insert("passed over".into());
        }
        match own.or(waiting) {
            Some(index) => {
                self.seen.insert(if own.is_some() { "matched again" } else { "matched" }.into());
                let outcome =
                    self.games[index].game.join(&user.user, Some(seat(&reply)), time(&reply));
                assert_eq!(self.games[index].game.seat_of(&user.user), Some(seat(&reply)));
                let game = self.games[index].game.clone();
                if own.is_none() && game.is_fast() && !game.is_waiting() {
                    for other in &mut self.games {
                        if game
                            .seats
                            .iter()
                            .flatten()
                            .filter(|user| other.game.withdraw(user))
                            .count()
                            > 0
                        {
                            self.seen.insert("withdrawn".into());
                        }
                    }
                }
                self.compare(index, outcome, reply);
            }
            None => self.add(user, settings, reply),
        }
        Some(())
    }

    fn join(&mut self, user: &User) -> Option<()> {
        let index = self.recent_game();
        let Known { path, invite, game } = &self.games[index];
        let is_challenge = game.challenged.is_some();
        if invite.is_string() || is_challenge {
            let reply = self.in_time(user.act(path, "join", json!({"invite": invite})))?;
            let outcome = self.games[index].game.join(&user.user, None, time(&reply));
            self.seen.insert(
                outcome.err().unwrap_or(if is_challenge { "accepted" } else { "joined" }).into(),
            );
            self.compare(index, outcome, reply);
        }
        Some(())
    }

    fn list(&mut self, user: &User) -> Option<()> {
        for (query, kinds) in
            [("", &[false, true][..]), ("&status=playing", &[false]), ("&status=over", &[true])]
        {
            let page = self.in_time(user.get(&format!("/me/games?limit=100{query}")))?.json;
            let is_listed = |known: &&Known| {
                known.game.seat_of(&user.user).is_some()
                    && kinds.contains(&known.game.play.end.is_some())
            };
            let expected = Vec::from_iter(self.games.iter().rev().filter(is_listed));
            let listed = page["games"].as_array().unwrap();
            assert_eq!(listed.len(), expected.len());
            listed.iter().zip(expected).for_each(|(shown, known)| assert_shows(shown, known));
        }
        let open = self.games.iter().rev().filter(|known| self.awaits(user, &known.game));
        assert_eq!(user.games("status=challenged"), Vec::from_iter(open.map(|known| &*known.path)));
        let all = self.in_time(self.servers[0].admin().get("/admin/games?limit=10"))?.json;
        for (shown, known) in all["games"].as_array()?.iter().zip(self.games.iter().rev()) {
            assert_shows(shown, known);
        }
        Some(())
    }

    fn act(&mut self, anyone: User) -> Option<()> {
        let index = self.recent_game();
        let (game, random) = (&self.games[index].game, &mut self.random);
        let (size, accept) = (game.settings.size, random.random_bool(0.85));
        let action = match random.random_range(0..40) {
            20.. if game.challenged.is_some() && game.is_waiting() => Action::Abort,
            10.. if game.play.end.is_some() => Action::Offer("rematch", accept),
            0 => Action::Abort,
            1 => Action::Resign,
            2 => Action::Offer("rematch", accept),
            3 => Action::Claim,
            4..7 => Action::Offer("draw", accept),
            7..13 => Action::Offer("undo", accept),
            roll if roll == 13
                || (roll < 35 && game.step().is_some_and(|step| step.starts_with("choose"))) =>
            {
                Action::Choose(["black", "white", "place_two"].choose(random)?)
            }
            _ => Action::Move(random.random_range(0..size), random.random_range(0..size)),
        };
        let is_turn =
            matches!(action, Action::Move(..) | Action::Choose(_)) && random.random_bool(0.9);
        let holder = if is_turn { &game.seats[game.next()] } else { game.seats.choose(random)? };
        let holder = holder.as_ref().or(game.challenged.as_ref());
        let seated = self.users.iter().find(|user| Some(&user.user) == holder);
        let user = seated.filter(|_| random.random_bool(0.95)).cloned().unwrap_or(anyone);
        let (route, body) = match action {
            Action::Move(row, col) => ("move", json!({"row": row, "col": col})),
            Action::Choose(choice) => ("choose", json!({"choice": choice})),
            Action::Offer(what, accept) => (what, json!({"accept": accept})),
            Action::Resign => ("resign", json!({})),
            Action::Abort => ("abort", json!({})),
            Action::Claim => ("claim", json!({})),
        };
        let reply = self.in_time(user.act(&self.games[index].path, route, body))?;

        let game = &mut self.games[index].game;
        let before = game.clone();
        let outcome = game.act(&user.user, action, time(&reply));
        let is_undone =
            game.fields()["move_count"].as_u64() < before.fields()["move_count"].as_u64();
        let is_rematch = game.play.has_rematch && !before.play.has_rematch;
        let sights = [
            outcome.err(),
            game.play.end.map(|end| end.0),
            is_undone.then_some("undone"),
            game.play.is_swapped.then_some("swapped"),
            is_rematch.then_some("rematch"),
            (outcome.is_ok() && game.seat_of(&user.user).is_none()).then_some("declined"),
        ];
        self.seen.extend(sights.into_iter().flatten().map(String::from));
        if is_rematch {
            let path = format!("/games/{}", reply.json["rematch"].as_str().unwrap());
            let game = game.rematch(time(&reply));
            self.games.push(Known { path, invite: Value::Null, game });
        }
        self.compare(index, outcome, reply);
        Some(())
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

fn seat(reply: &Reply) -> usize {
    reply.json["seat"]["player"].as_u64().unwrap() as usize - 1
}

/// When the server says that it made a change. A refusal has no time, and needs none.
fn time(reply: &Reply) -> i64 {
    reply.json.get("updated_at").map_or(0, millis)
}
