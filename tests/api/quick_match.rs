//! Quick match.

use std::{collections::HashMap, sync::Barrier, thread};

use serde_json::{Value, json};

use crate::{
    harness::{
        Client, SECRET_FLAGS, Server, Store, User, eventually, millis, now, on_stores, signed_in,
    },
    replicas::replicas,
};

on_stores!([memory, sqlite, postgres]: strangers_who_want_the_same_game_meet, a_user_waits_in_five_queues_at_most);
on_stores!([memory, sqlite, postgres]: five_aborts_keep_a_user_out, thirty_aborts_keep_the_guests_of_an_address_out);
on_stores!([memory, sqlite]: a_crowd_on_one_server_is_paired_off);
on_stores!([sqlite, postgres]: a_game_that_has_waited_a_minute_is_aborted);
on_stores!([postgres]: a_crowd_on_two_replicas_is_paired_off);

fn strangers_who_want_the_same_game_meet(store: &Store) {
    let server = store.serve();
    let [ada, bo, cy] = [(); 3].map(|()| User::guest(&server));
    let wish = json!({"rules": "connect-four", "name": "Ada"});
    let waiting = ada
        .post("/match", wish.clone())
        .has(json!({"open_seats": 1, "first_move_ms": 30_000, "move_ms": 120_000}));
    assert_eq!(millis(&waiting.json["deadline"]) - millis(&waiting.json["created_at"]), 60_000);
    let same = json!({"id": waiting.json["id"], "seat": waiting.json["seat"]});
    ada.post("/match", wish.clone()).has(same.clone()).has(json!({"open_seats": 1}));
    let clocked = json!({"rules": "connect-four", "clock": {"initial_ms": 60_000}});
    cy.post("/match", clocked).has(json!({"open_seats": 1, "move_ms": null}));

    let spelled_out = json!({"rules": waiting.json["rules"], "move_ms": 120_000, "name": "Bo"});
    bo.post("/match", spelled_out).has(json!({"id": waiting.json["id"], "open_seats": 0}));
    ada.post("/match", wish.clone()).has(same);
    let (first, second) =
        if waiting.json["seat"]["player"] == 1 { (&ada, &bo) } else { (&bo, &ada) };
    first.play(&waiting.path(), 5, 3);
    assert_ne!(first.post("/match", wish.clone()).path(), waiting.path());
    assert_eq!(second.post("/match", wish).path(), waiting.path());
}

fn a_user_waits_in_five_queues_at_most(store: &Store) {
    let server = store.serve();
    let [ada, bo] = [(); 2].map(|()| User::guest(&server));
    let ask = |guest: &User, size: u32| {
        guest.post("/match", json!({"rules": {"size": size}, "move_ms": 86_400_000}))
    };
    let games = [3, 4, 5, 6, 7].map(|size| ask(&ada, size).path());
    ask(&ada, 8).refused(429, "rate_limited");
    assert_eq!(ask(&ada, 3).path(), games[0]);
    ask(&bo, 9);
    ask(&ada, 9).has(json!({"open_seats": 0}));
    ada.act(&games[0], "abort", json!({})).has(json!({"status": "aborted"}));
    ask(&ada, 8).has(json!({"open_seats": 1}));
    ask(&bo, 3).has(json!({"open_seats": 1}));
}

fn a_game_that_has_waited_a_minute_is_aborted(store: &Store) {
    let server = store.serve();
    let waiting = User::guest(&server).post("/match", json!({}));
    drop(server);
    let at = millis(&waiting.json["created_at"]);
    let earlier = at - 60_000;
    store.execute(&format!("UPDATE {{games}} SET origin = replace(origin, '{at}', '{earlier}'), changed_at = {earlier}, alarm = {}", now()));
    let server = store.serve();
    eventually(|| store.query("SELECT 'one' FROM {waiting}").is_empty());
    server.get(&waiting.path()).has(json!({"end": "aborted", "ended_by": null, "deadline": null}));
    assert_ne!(User::guest(&server).post("/match", json!({})).path(), waiting.path());
}

fn a_crowd_on_one_server_is_paired_off(store: &Store) {
    let server = store.serve();
    pair_off([&server, &server]);
}

fn a_crowd_on_two_replicas_is_paired_off(store: &Store) {
    let servers: [Server; 2] = replicas(&store.url());
    pair_off([&servers[0], &servers[1]]);
    assert_eq!(store.query("SELECT origin FROM {games}").len(), 100);
}

/// 200 users ask at the same moment, and some of them ask both servers at once.
fn pair_off(servers: [&Client; 2]) {
    let users = Vec::from_iter((0..200).map(|index| User::guest(servers[index % 2])));
    let impatient = Vec::from_iter((0..40).map(|index| users[index].on(servers[1 - index % 2])));
    let start = Barrier::new(users.len() + impatient.len());
    let ask = |guest: &User| {
        start.wait();
        let game = guest
            .post("/match", json!({"first_move_ms": 3_600_000, "move_ms": 3_600_000}))
            .has(json!({}));
        (game.path(), guest.user.clone(), game.json)
    };
    let answers: Vec<(String, String, Value)> = thread::scope(|scope| {
        let asking =
            Vec::from_iter(users.iter().chain(&impatient).map(|guest| scope.spawn(|| ask(guest))));
        asking.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let games = HashMap::<_, _>::from_iter(
        answers.iter().map(|(path, ..)| (path, servers[0].get(path).json)),
    );
    assert_eq!(games.len(), 100);
    for (path, user, answer) in &answers {
        let (players, seat) =
            (&games[path]["players"], answer["seat"]["player"].as_u64().unwrap() as usize);
        assert!(players[seat - 1]["user"] == *user && players[2 - seat]["user"].is_string());
    }
    assert!(users.iter().all(|user| user.games("").len() == 1));
    let first_comers =
        answers.iter().map(|(.., answer)| answer).filter(|answer| answer["open_seats"] == 1);
    assert!(
        [1, 2]
            .iter()
            .all(|seat| first_comers.clone().any(|answer| answer["seat"]["player"] == *seat))
    );
}

/// Starts a quick match of these two.
fn meet(first: &Client, second: &Client, wish: &Value) -> String {
    let game = first.post("/match", wish.clone()).path();
    assert_eq!(second.post("/match", wish.clone()).path(), game);
    game
}

fn five_aborts_keep_a_user_out(store: &Store) {
    let server = store.serve();
    let [ada, bo] = [(); 2].map(|()| User::guest(&server));
    // Leaving the queue does not count, and nor does being left.
    for _ in 0..6 {
        ada.act(&ada.post("/match", json!({})).path(), "abort", json!({})).has(json!({}));
    }
    for _ in 0..4 {
        ada.act(&meet(&ada, &bo, &json!({})), "abort", json!({})).has(json!({}));
    }
    let game = meet(&ada, &bo, &json!({"first_move_ms": 1000}));
    bo.act(&game, "move", json!({"row": 0, "col": 0}));
    assert_eq!(server.events(&game).last().unwrap()["end"], "aborted");

    let other = matches!(store, Store::Postgres { .. }).then(|| store.serve());
    let refusal = ada
        .on(other.as_ref().unwrap_or(&server))
        .post("/match", json!({}))
        .refused(429, "rate_limited");
    assert!((500..=600).contains(&refusal.header("retry-after").parse().unwrap()));
    bo.post("/match", json!({})).has(json!({"open_seats": 1}));
    if !matches!(store, Store::Memory) {
        store.execute("UPDATE {seats} SET aborted_at = aborted_at - 600000");
        ada.post("/match", json!({})).has(json!({"open_seats": 0}));
    }
}

fn thirty_aborts_keep_the_guests_of_an_address_out(store: &Store) {
    let server = store.serve_with(&[&SECRET_FLAGS[..], &["--trusted-proxy", "127.0.0.1"]].concat());
    let [there, elsewhere] =
        ["192.0.2.1", "192.0.2.2"].map(|address| server.header("x-forwarded-for", address));
    let victim = User::guest(&elsewhere);
    for _ in 0..30 {
        let guest = User::guest(&there);
        guest.act(&meet(&guest, &victim, &json!({})), "abort", json!({})).has(json!({}));
    }
    User::guest(&there).post("/match", json!({})).refused(429, "rate_limited");
    meet(&signed_in(&there, "ada"), &victim, &json!({}));
}
