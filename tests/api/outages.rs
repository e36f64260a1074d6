//! Time in which no server could take a move is given back.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    harness::{Client, Proxy, Server, Store, User, eventually, millis, now, on_stores, seated},
    replicas::replicas,
};

on_stores!([sqlite, postgres]:
    a_restart_gives_back_every_kind_of_time,
    a_store_that_takes_no_writes_is_an_outage,
    a_store_last_served_by_an_earlier_release_has_had_no_outage,
    an_idle_server_writes_no_heartbeat,
    an_idle_server_writes_nothing_at_all,
);
on_stores!([memory, sqlite]: a_frozen_server_is_an_outage);
on_stores!([sqlite]: a_quick_restart_has_its_five_seconds_too, a_slow_shutdown_is_part_of_the_outage);
on_stores!([postgres]: a_locked_journal_is_an_outage, a_slow_store_still_takes_moves, a_database_that_is_down_is_an_outage, one_replicas_absence_is_no_outage);

const HOUR: i64 = 3_600_000;
const OUTAGE: Duration = Duration::from_secs(4);

/// An open game in which the second player's clock runs.
fn running(server: &Client, initial_ms: i64) -> (String, Value) {
    let game = server.create(json!({"clock": {"initial_ms": initial_ms}}));
    let shown = server.play(&game, 0, 0).json;
    (game, shown)
}

#[track_caller]
fn assert_put_off(field: &str, before: &Value, after: &Value, by: i64) {
    let given = millis(&after[field]) - millis(&before[field]);
    assert!((given - by).abs() <= 2000, "{given} ms for an outage of {by}: {after}");
    assert!(after["version"].as_u64() > before["version"].as_u64());
}

fn a_restart_gives_back_every_kind_of_time(store: &Store) {
    let server = store.serve();
    let (limited, [x, _]) = seated(&server, json!({"move_ms": HOUR}));
    let waiting = User::guest(&server).post("/match", json!({})).path();
    let [(long, _), (short, _)] = [HOUR, 2000].map(|time| running(&server, time));
    let untimed = server.create(json!({}));
    let games = [(&limited, "deadline"), (&waiting, "deadline"), (&long, "clock_deadline")];
    let before = games.map(|(game, _)| server.get(game).json);
    drop(server);
    let stopped_at = now();
    thread::sleep(OUTAGE);
    let server = store.serve();
    let started_at = now();

    let low = server.get(&short).has(json!({"game_over": false, "version": 2})).json;
    assert!(millis(&low["clock_deadline"]) >= started_at + 4900, "{low}");
    assert!(low["clock"]["remaining_ms"][1].as_i64() > Some(1000), "{low}");
    for ((game, field), before) in games.into_iter().zip(&before) {
        assert_put_off(field, before, &server.get(game).json, started_at - stopped_at);
    }
    server.get(&untimed).has(json!({"version": 0}));

    // What was seen before the outage is still good to act on, once.
    let stone = |col| json!({"row": 1, "col": col, "version": 1});
    x.on(&server).act(&limited, "move", stone(1)).has(json!({"version": 3}));
    x.on(&server).act(&limited, "move", stone(2)).refused(409, "stale_version");
    let tagged = server.header("if-match", "W/\"1\"");
    tagged.play(&long, 1, 1);
    tagged.act(&long, "undo", json!({})).refused(412, "precondition_failed");

    let end = server.events(&short).last().unwrap();
    assert_eq!((&end["end"], &end["updated_at"]), (&json!("timeout"), &low["clock_deadline"]));
    drop(server);
    assert_eq!(store.serve().get(&short).json, end);
}

/// A game with two seconds left lives through an outage, and its stream hears of the time given back.
fn weather<T>(server: &Client, begin: impl FnOnce() -> T, end: impl FnOnce(T)) {
    let [(long, before), (short, _)] = [HOUR, 2000].map(|time| running(server, time));
    let mut streams = [&long, &short].map(|game| server.events(game));
    let (cause, began_at) = (begin(), now());
    thread::sleep(OUTAGE);
    end(cause);
    let [long, short] = streams.each_mut().map(|stream| stream.reach(2));
    assert_put_off("clock_deadline", &before, &long, millis(&long["updated_at"]) - began_at);
    assert!(millis(&long["updated_at"]) >= began_at + OUTAGE.as_millis() as i64);
    assert_eq!(short["game_over"], false);
}

fn a_frozen_server_is_an_outage(store: &Store) {
    let server = store.serve();
    weather(&server, || server.signal("STOP"), |()| server.signal("CONT"));
}

fn a_store_that_takes_no_writes_is_an_outage(store: &Store) {
    weather(&store.serve(), || store.block_writes(), drop);
}

fn a_database_that_is_down_is_an_outage(store: &Store) {
    let proxy = Proxy::to(store);
    let server = Server::with(&["--store", &proxy.url]);
    weather(&server, || proxy.set_down(true), |()| proxy.set_down(false));
}

fn a_slow_shutdown_is_part_of_the_outage(store: &Store) {
    let mut server = store.serve();
    let (game, _) = running(&server, 2000);
    let unfinished = server.raw("POST /games HTTP/1.1\r\nhost: x\r\ncontent-length: 2\r\n\r\n{");
    server.get("/health");
    server.terminate();
    thread::sleep(OUTAGE);
    drop(unfinished);
    server.wait();
    store.serve().get(&game).has(json!({"game_over": false}));
}

fn one_replicas_absence_is_no_outage(store: &Store) {
    let [first, _second] = replicas(&store.url());
    let [(long, _), (short, _)] = [HOUR, 2000].map(|time| running(&first, time));
    first.signal("STOP");
    thread::sleep(OUTAGE);
    first.signal("CONT");
    for server in [first, store.serve()] {
        server.get(&long).has(json!({"version": 1}));
        server.get(&short).has(json!({"version": 2, "end": "timeout"}));
    }
}

fn a_store_last_served_by_an_earlier_release_has_had_no_outage(store: &Store) {
    let (game, _) = running(&store.serve(), 2000);
    // The migration leaves this table empty.
    store.execute("DELETE FROM {uptime}");
    thread::sleep(OUTAGE);
    store.serve().get(&game).has(json!({"version": 2, "end": "timeout"}));
}

fn an_idle_server_writes_no_heartbeat(store: &Store) {
    let server = store.serve();
    let beats = || store.query("SELECT CAST(last_beat AS text) FROM {uptime}");
    eventually(|| !beats().is_empty());
    let first = beats();
    thread::sleep(OUTAGE);
    assert_eq!(beats(), first);
    // And having been idle is no outage.
    let (game, _) = running(&server, 100);
    assert_eq!(server.events(&game).last().unwrap()["version"], 2);
    assert!(beats().len() == 1 && beats() != first);
}

fn an_idle_server_writes_nothing_at_all(store: &Store) {
    // With so short a retention, every kind of upkeep runs several times a second.
    let server = store.serve_with(&["--retention", "1s"]);
    let (game, _) = running(&server, 100);
    eventually(|| server.get(&game).status == 404);
    thread::sleep(Duration::from_secs(1));
    let before = store.traces_of_writes();
    thread::sleep(OUTAGE);
    assert!(store.traces_of_writes() == before);
    server.create(json!({}));
    assert!(store.traces_of_writes() != before);
}

fn a_quick_restart_has_its_five_seconds_too(store: &Store) {
    let (game, _) = running(&store.serve(), 1000);
    let (server, started_at) = (store.serve(), now());
    assert!(millis(&server.get(&game).json["clock_deadline"]) >= started_at + 4000);
}

fn a_locked_journal_is_an_outage(store: &Store) {
    weather(&store.serve(), || store.execute("BEGIN; LOCK {changes} IN SHARE MODE"), drop);
}

fn a_slow_store_still_takes_moves(store: &Store) {
    let server = store.serve();
    let (game, _) = running(&server, HOUR);
    store.execute(
        "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1.6); RETURN NULL; END';
         CREATE TRIGGER slow BEFORE INSERT ON {uptime} EXECUTE FUNCTION slow();
         CREATE TRIGGER slow BEFORE INSERT ON {changes} EXECUTE FUNCTION slow();",
    );
    thread::sleep(OUTAGE);
    server.play(&game, 1, 1);
}
