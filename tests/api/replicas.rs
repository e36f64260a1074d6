//! Several servers on one PostgreSQL.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
    thread,
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use crate::harness::{
    Client, Proxy, SECRET_FLAGS, Server, Store, eventually, on_stores, signed_in,
};

on_stores!([postgres]:
    every_replica_sees_what_another_acknowledged,
    of_racing_moves_on_one_version_exactly_one_wins,
    racing_replicas_keep_one_history_through_failures,
    a_replica_follows_a_database_restored_from_backup,
    a_list_of_games_is_current_after_one_read,
);

/// Replicas that start together, on an empty database.
pub fn replicas<const N: usize>(url: &str) -> [Server; N] {
    thread::scope(|scope| {
        [(); N]
            .map(|()| scope.spawn(|| Server::with(&["--store", url])))
            .map(|server| server.join().unwrap())
    })
}

fn a_list_of_games_is_current_after_one_read(store: &Store) {
    let proxy = Proxy::to(store);
    // The proxy could not read an encrypted query.
    let servers = [store.url(), format!("{}?sslmode=disable", proxy.url)]
        .map(|url| Server::with(&[&["--store", &url], &SECRET_FLAGS[..]].concat()));
    let [[ada, far_ada], [bob, _]] =
        ["ada", "bob"].map(|user| servers.each_ref().map(|server| signed_in(server, user)));
    let new_game = |_| {
        let made = ada.post("/games", json!({"access": "seats", "rules": {"size": 20, "k": 20}}));
        bob.act(&made.path(), "join", json!({"invite": made.json["invite"]})).has(json!({}));
        made.path()
    };
    let games = Vec::from_iter((0..20).map(new_game));
    let move_counts = || {
        let listed = far_ada.get("/me/games").json["games"].take();
        Vec::from_iter(listed.as_array().unwrap().iter().map(|game| game["move_count"].clone()))
    };
    assert_eq!((move_counts(), proxy.take_journal_reads()), (vec![json!(0); 20], 1));
    games.iter().for_each(|game| _ = ada.play(game, 0, 0));
    assert_eq!((move_counts(), proxy.take_journal_reads()), (vec![json!(1); 20], 1));

    // More than that read takes from any one game.
    for ply in 1..300 {
        [&ada, &bob][ply as usize % 2].play(&games[19], ply / 19, ply % 19);
    }
    assert_eq!(move_counts()[..2], [300, 1]);
}

fn every_replica_sees_what_another_acknowledged(store: &Store) {
    let [one, two] = replicas(&store.url());
    let game = one.create(json!({}));
    let (play, undo) = (format!("{game}/move"), format!("{game}/undo"));
    two.post(&play, json!({"row": 0, "col": 0})).has(json!({"version": 1}));
    one.post(&play, json!({"row": 0, "col": 0})).refused(409, "cell_occupied");
    one.post(&undo, json!({})).has(json!({"version": 2}));
    // The second replica's copy still has this cell taken.
    two.header("idempotency-key", "k")
        .post(&play, json!({"row": 0, "col": 0}))
        .has(json!({"version": 3}));
    let replay = one.header("idempotency-key", "k").post(&play, json!({"row": 0, "col": 0}));
    assert_eq!(replay.has(json!({"version": 3})).header("idempotent-replayed"), "true");
    one.post(&play, json!({"row": 1, "col": 1}));
    two.get(&game).has(json!({"version": 4}));

    assert_eq!(one.send("DELETE", &game, b"").status, 204);
    two.post(&play, json!({"row": 2, "col": 2})).refused(404, "not_found");
    assert!(store.query("SELECT body FROM {changes}").is_empty());
}

fn of_racing_moves_on_one_version_exactly_one_wins(store: &Store) {
    let servers: [_; 3] = replicas(&store.url());
    let path = servers[0].create(json!({"rules": {"size": 100}})) + "/move";
    for version in 0..50 {
        let mut statuses = thread::scope(|scope| {
            let (servers, path) = (&servers, &path);
            let race = |col: usize| {
                scope.spawn(move || {
                    servers[col].post(path, json!({"row": version, "col": col, "version": version}))
                })
            };
            [0, 1, 2].map(race).map(|racer| racer.join().unwrap().status)
        });
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 409, 409]);
    }
}

/// Sends random moves and undos until `goal` are acknowledged in all, and gives its own answers.
fn race(
    seed: u64,
    clients: &[Client],
    games: &[String],
    count: &AtomicUsize,
    goal: usize,
) -> Vec<Value> {
    let (mut random, mut answers) = (StdRng::seed_from_u64(seed), Vec::new());
    for _ in 0..100 * goal {
        if count.load(SeqCst) >= goal {
            break;
        }
        let (client, game) =
            (&clients[random.random_range(0..3)], &games[random.random_range(0..games.len())]);
        let (route, body) = match random.random_range(0..10) {
            col @ 0..7 => ("move", json!({"col": col})),
            _ => ("undo", json!({})),
        };
        match client.try_send("POST", &format!("{game}/{route}"), body.to_string().as_bytes()) {
            Ok(reply) if reply.status == 200 => {
                answers.push(reply.json);
                count.fetch_add(1, SeqCst);
            }
            Ok(reply) => assert!(matches!(reply.status, 409 | 503), "{}", reply.text),
            Err(_) => {}
        }
    }
    answers
}

fn racing_replicas_keep_one_history_through_failures(store: &Store) {
    let proxy = Proxy::to(store);
    let mut servers: [_; 3] = replicas(&proxy.url);
    let clients = servers.each_ref().map(|server| Client::clone(server));
    let games = [(); 4].map(|()| clients[0].create(json!({"rules": "connect-four"})));
    let count = AtomicUsize::new(0);
    let answers: Vec<_> = thread::scope(|scope| {
        let (clients, games, count) = (&clients, &games, &count);
        let racers = Vec::from_iter(
            (0..9).map(|seed| scope.spawn(move || race(seed, clients, games, count, 1200))),
        );
        for stage in 1..6 {
            eventually(|| count.load(SeqCst) >= 200 * stage);
            if stage == 2 { servers[0].kill() } else { proxy.cut() }
        }
        racers.into_iter().flat_map(|racer| racer.join().unwrap()).collect()
    });

    // Each journal is replayed on a server of its own, which refuses any illegal step.
    let (referee, mut checked) = (Server::start(), 0);
    for game in &games {
        let id = &game["/games/".len()..];
        let base64 = id.replace('-', "+").replace('_', "/");
        let journal = store.query(&format!(
            "SELECT body FROM {{changes}} WHERE game = decode('{base64}==', 'base64') ORDER BY seq"
        ));
        let copy = referee.create(json!({"rules": "connect-four"}));
        let boards = Vec::from_iter(journal.iter().map(|change| {
            let change: Value = serde_json::from_str(change).unwrap();
            let (route, body) = change["events"][0].as_object().unwrap().iter().next().unwrap();
            referee.post(&format!("{copy}/{route}"), body.clone()).has(json!({})).json["board"]
                .take()
        }));
        let mut versions = HashSet::new();
        for answer in answers.iter().filter(|answer| answer["id"] == id) {
            let version = answer["version"].as_u64().unwrap() as usize;
            assert!(versions.insert(version), "version {version} was acknowledged twice");
            assert_eq!(answer["board"], boards[version - 1]);
            checked += 1;
        }
        for survivor in &clients[1..] {
            eventually(|| survivor.get(game).status == 200);
            survivor.get(game).has(json!({"version": boards.len(), "board": boards.last()}));
        }
    }
    assert!(checked >= 1200);
}

fn a_replica_follows_a_database_restored_from_backup(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"moves": "a1"}));
    server.post(&format!("{game}/move"), json!({"row": 0, "col": 0})).has(json!({"version": 2}));
    store.execute("DELETE FROM {changes}; UPDATE {games} SET changes = 0, changed_at = (origin::json->>'at')::bigint");
    // The journal grows as long as the first replica's copy, but with another move.
    store
        .serve()
        .post(&format!("{game}/move"), json!({"row": 1, "col": 1}))
        .has(json!({"version": 2}));
    server.post(&format!("{game}/move"), json!({"row": 1, "col": 1})).refused(409, "cell_occupied");
    server.post(&format!("{game}/move"), json!({"row": 0, "col": 0})).has(json!({"version": 3}));
}
