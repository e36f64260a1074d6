//! Clocks. Increments here dwarf the time that a test takes.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    harness::{Client, Server, Store, eventually, on_stores, seated},
    replicas::replicas,
};

on_stores!([memory, sqlite, postgres]: a_turn_earns_the_increment_and_an_undo_takes_it_back, a_flag_falls_with_no_request, a_flag_that_moves_put_off_still_falls);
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

fn a_flag_that_moves_put_off_still_falls(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"clock": {"initial_ms": 2000, "increment_ms": 500}}));
    server.play(&game, 0, 0);
    server.play(&game, 1, 1);
    let last = server.events(&game).last().unwrap();
    assert_eq!(json!([last["end"], last["winner"]]), json!(["timeout", 2]));
}

fn a_turn_earns_the_increment_and_an_undo_takes_it_back(store: &Store) {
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
    // Less than two increments are left, so one of them stays.
    assert_eq!(remaining(&post("undo", json!({})))[0], HOUR);

    let rich = server.create(json!({"clock": {"initial_ms": 5 * HOUR, "increment_ms": HOUR}}));
    assert_eq!(remaining(&server.play(&rich, 0, 0).json)[0], 6 * HOUR);
    assert_eq!(remaining(&server.act(&rich, "undo", json!({})).json)[0], 5 * HOUR);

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
    // The restart's five seconds of grace may have raised its version.
    server.get(&short).has(json!({"end": "timeout", "winner": 1, "ended_by": 2}));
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

#[test]
fn an_undo_never_makes_a_flag_fall() {
    let server = Server::start();
    let (game, [x, o]) =
        seated(&server, json!({"clock": {"initial_ms": 2000, "increment_ms": HOUR}}));
    x.play(&game, 0, 0);
    o.play(&game, 1, 1);
    thread::sleep(Duration::from_millis(2100));
    let had = remaining(&x.act(&game, "undo", json!({})).json)[0];
    let undone = o.act(&game, "undo", json!({})).has(json!({"move_count": 0, "game_over": false}));
    assert!(had < HOUR && (HOUR / 2..=had).contains(&remaining(&undone.json)[0]));
    x.play(&game, 0, 0);
}

#[test]
fn a_flag_that_falls_when_nobody_can_win_is_a_draw() {
    let server = Server::start();
    let game = server.create(json!({"board": ["XOX", "XO.", "OX."], "clock": {"initial_ms": 100}}));
    server.play(&game, 1, 2).has(json!({"draw_inevitable": true}));
    let end = server.events(&game).last().unwrap();
    assert_eq!(
        [&end["status"], &end["end"], &end["ended_by"]],
        [&json!("draw"), &json!("timeout"), &json!(1)]
    );
}

#[test]
fn a_delay_is_free_each_turn_and_is_not_saved_up() {
    use crate::harness::millis;
    let server = Server::start();
    let clock = json!({"initial_ms": 100, "delay_ms": 1500});
    let game = server.create(json!({"rules": "connect6", "clock": clock}));
    let first = server.play(&game, 0, 0).json;
    assert_eq!(millis(&first["clock_deadline"]) - millis(&first["updated_at"]), 1600);
    std::thread::sleep(std::time::Duration::from_millis(200));
    // Both stones of a turn share one delay.
    server.play(&game, 0, 1).has(json!({"clock_deadline": first["clock_deadline"]}));
    let third = server.play(&game, 0, 2).json;
    assert_eq!(millis(&third["clock_deadline"]) - millis(&third["updated_at"]), 1600);
    let shown = json!({"initial_ms": 100, "increment_ms": 0, "delay_ms": 1500, "remaining_ms": [100, 100], "running": 1});
    assert_eq!(third["clock"], shown);
    let end = server.events(&game).last().unwrap();
    assert_eq!(
        (&end["updated_at"], &end["clock"]["remaining_ms"]),
        (&third["clock_deadline"], &json!([0, 100]))
    );

    server
        .post("/games", json!({"clock": {"initial_ms": 1, "delay_ms": -1}}))
        .refused(422, "invalid_request");
    let plain = server.post("/games", json!({"clock": {"initial_ms": 1, "delay_ms": 0}})).json;
    assert_eq!(plain["clock"].get("delay_ms"), None);
}
