//! Clocks. Increments here dwarf the time that a test takes.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    harness::{Client, Server, Store, eventually, on_stores},
    replicas::replicas,
};

on_stores!([memory, sqlite, postgres]: a_turn_earns_the_increment_and_an_undo_takes_it_away, a_flag_falls_with_no_request);
on_stores!([sqlite, postgres]: a_flag_falls_across_a_restart);
on_stores!([postgres]: a_flag_falls_once_across_replicas);

const HOUR: i64 = 3_600_000;

fn remaining(game: &Value) -> [i64; 2] {
    [0, 1].map(|player| game["clock"]["remaining_ms"][player].as_i64().unwrap())
}

/// A game in which the second player's clock is running.
fn ticking(server: &Client, initial_ms: i64) -> String {
    let game = server.create(json!({"clock": {"initial_ms": initial_ms}}));
    server.post(&format!("{game}/move"), json!({"row": 0, "col": 0})).has(json!({"version": 1}));
    game
}

fn timeouts(store: &Store) -> usize {
    store.query("SELECT body FROM {changes} WHERE body LIKE '%timeout%'").len()
}

#[track_caller]
fn assert_lost_on_time(server: &Client, game: &str) {
    let end = server.get(game).has(json!({"version": 2, "winner": 1, "end": "timeout"})).json;
    assert_eq!((remaining(&end)[1], &end["clock"]["running"]), (0, &Value::Null));
    server.post(&format!("{game}/move"), json!({"row": 1, "col": 1})).refused(409, "game_over");
    server.post(&format!("{game}/undo"), json!({})).refused(409, "game_over");
}

fn a_turn_earns_the_increment_and_an_undo_takes_it_away(store: &Store) {
    let server = store.serve();
    let game = server
        .create(json!({"moves": "a1b1", "clock": {"initial_ms": HOUR, "increment_ms": HOUR}}));
    let post = |route, body| server.post(&format!("{game}/{route}"), body).has(json!({})).json;
    let waiting = post("undo", json!({}));
    assert_eq!((remaining(&waiting), &waiting["clock"]["running"]), ([HOUR; 2], &Value::Null));
    let started = post("move", json!({"row": 0, "col": 0}));
    assert_eq!((remaining(&started), &started["clock"]["running"]), ([HOUR, 2 * HOUR], &json!(1)));

    thread::sleep(Duration::from_millis(50));
    let [earned, _] = remaining(&post("move", json!({"row": 1, "col": 1})));
    assert!((HOUR..=2 * HOUR - 50).contains(&earned));
    assert_eq!(remaining(&post("undo", json!({})))[0], earned - HOUR);

    let tag = server.get(&game).header("etag").to_owned();
    assert_eq!(server.header("if-none-match", &tag).get(&game).status, 200);
}

fn a_flag_falls_with_no_request(store: &Store) {
    let server = store.serve();
    let game = ticking(&server, 300);
    assert_eq!(server.events(&game).last().unwrap()["end"], "timeout");
    assert_lost_on_time(&server, &game);
}

fn a_flag_falls_across_a_restart(store: &Store) {
    let server = store.serve();
    let (short, long) = (ticking(&server, 1500), ticking(&server, HOUR));
    let before = remaining(&server.get(&long).json);
    drop(server);
    let server = store.serve();
    eventually(|| timeouts(store) == 1);
    assert_lost_on_time(&server, &short);
    let after = remaining(&server.get(&long).json);
    assert!(after[0] == HOUR && (1..before[1]).contains(&after[1]), "{before:?} {after:?}");
    eventually(|| store.query("SELECT origin FROM {games} WHERE alarm IS NOT NULL").len() == 1);
}

fn a_flag_falls_once_across_replicas(store: &Store) {
    let [mut first, others @ ..]: [Server; 3] = replicas(&store.url());
    let games = [(); 10].map(|()| ticking(&first, 1500));
    first.kill();
    let streams = others.each_ref().map(|server| server.events(&games[0]));
    for stream in streams {
        assert_eq!(stream.last().unwrap()["end"], "timeout");
    }
    eventually(|| timeouts(store) >= 10);
    for (game, server) in
        games.iter().flat_map(|game| others.iter().map(move |server| (game, server)))
    {
        assert_lost_on_time(server, game);
    }
    assert_eq!(timeouts(store), 10);
}

#[test]
fn a_clock_needs_two_players_who_take_turns_and_sane_times() {
    let server = Server::start();
    for rules in [json!({"players": 3}), json!({"turns": "free"})] {
        server
            .post("/games", json!({"rules": rules, "clock": {"initial_ms": 1}}))
            .refused(422, "unsupported");
    }
    for clock in [
        json!({}),
        json!([1, 1]),
        json!({"initial_ms": 0}),
        json!({"initial_ms": 1, "increment_ms": i64::MAX}),
    ] {
        server.post("/games", json!({"clock": clock})).refused(422, "invalid_request");
    }
}
