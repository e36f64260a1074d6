//! Event streams, long polls and ETags.

use std::{io::Read, thread};

use serde_json::json;

use crate::{
    harness::{Server, Store, eventually, on_stores},
    replicas::replicas,
    seats::seated,
};

on_stores!([memory, sqlite, postgres]:
    a_reconnect_catches_up_and_the_end_is_final,
    a_stream_outlives_a_win_that_can_be_undone_but_not_its_game,
    a_long_poll_waits_for_a_later_version,
    a_stream_ends_when_its_game_expires,
);
on_stores!([postgres]: a_watcher_follows_another_replica_even_when_hints_are_lost);

fn a_reconnect_catches_up_and_the_end_is_final(store: &Store) {
    let server = store.serve();
    let (game, [x, o]) = seated(&server, json!({}));
    let play = format!("{game}/move");
    assert_eq!(server.events(&game).next().unwrap(), server.get(&game).json);
    let missed = x.post(&play, json!({"row": 0, "col": 0})).json;
    assert_eq!(
        server.header("last-event-id", "1").events(&game).next().unwrap()["board"],
        missed["board"]
    );

    let mut current = server.header("last-event-id", "2").events(&game);
    o.post(&play, json!({"row": 1, "col": 1}));
    assert_eq!(current.next().unwrap()["version"], 3);
    o.post(&format!("{game}/resign"), json!({}));
    assert_eq!(Vec::from_iter(current.map(|game| game["end"].clone())), ["resignation"]);
    assert_eq!(server.header("last-event-id", "3").events(&game).count(), 1);
    assert_eq!(server.header("last-event-id", "4").get(&format!("{game}/events")).status, 204);
}

fn a_stream_outlives_a_win_that_can_be_undone_but_not_its_game(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"moves": "a1b1a2b2a3"}));
    let mut events = server.events(&game);
    server.post(&format!("{game}/undo"), json!({}));
    assert_eq!(events.reach(6)["status"], "pending");
    server.send("DELETE", &game, b"");
    assert_eq!(events.next(), None);
    server.get(&format!("{game}/events")).refused(404, "not_found");
}

fn a_long_poll_waits_for_a_later_version(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"moves": "a1"}));
    server.get(&format!("{game}?after=0")).has(json!({"version": 1}));
    thread::scope(|scope| {
        let waiting = scope.spawn(|| server.get(&format!("{game}?after=2")));
        for col in [1, 2] {
            server.post(&format!("{game}/move"), json!({"row": 0, "col": col}));
        }
        waiting.join().unwrap().has(json!({"version": 3}));
    });
}

fn a_stream_ends_when_its_game_expires(store: &Store) {
    let server = store.serve_with(&["--retention", "2s"]);
    assert_eq!(server.events(&server.create(json!({}))).count(), 1);
}

fn a_watcher_follows_another_replica_even_when_hints_are_lost(store: &Store) {
    let [one, two] = replicas(&store.url());
    let game = one.create(json!({}));
    let mut events = two.events(&game);
    one.post(&format!("{game}/move"), json!({"row": 0, "col": 0}));
    assert_eq!(events.reach(1)["move_count"], 1);
    // A change that no replica announces.
    store.execute(
        r#"INSERT INTO {changes} SELECT id, 1, '{"at": ' || changed_at || ', "events": [{"undo": {}}]}' FROM {games};
           UPDATE {games} SET changes = 2"#,
    );
    assert_eq!(events.reach(2)["move_count"], 0);
    one.send("DELETE", &game, b"");
    assert_eq!(events.next(), None);
}

#[test]
fn an_etag_spares_an_unchanged_game() {
    let server = Server::start();
    let game = server.create(json!({"moves": "a1"}));
    let tag = server.get(&game).header("etag").to_owned();
    let knowing = server.header("if-none-match", &format!("\"other\", W/{tag}"));
    assert_eq!((knowing.get(&game).status, knowing.get(&game).header("etag")), (304, &*tag));
    assert_eq!(knowing.header("accept", "text/plain").get(&game).status, 200);
    assert_eq!(knowing.get(&format!("{game}?after=0")).status, 200);
    server.post(&format!("{game}/undo"), json!({}));
    assert_eq!(knowing.get(&game).status, 200);
}

#[test]
fn streams_are_capped_kept_alive_and_ended_cleanly_at_shutdown() {
    let mut server = Server::with(&["--max-streams", "2", "--idle-timeout", "1s"]);
    let game = server.create(json!({}));
    let (mut kept, dropped) = (server.events(&game), server.events(&game));
    server.get(&format!("{game}/events")).refused(503, "overloaded");
    server.get(&format!("{game}?after=0")).refused(503, "overloaded");
    assert_eq!(std::iter::from_fn(|| kept.line()).filter(|line| line == ":").take(8).count(), 8);
    drop(dropped);
    server.post(&format!("{game}/move"), json!({"row": 0, "col": 0}));
    eventually(|| server.get(&format!("{game}?after=0")).status == 200);
    server.terminate();
    assert_eq!(kept.last().unwrap()["version"], 1);
    assert!(server.wait().success());
}

#[test]
fn a_reader_that_stalls_delays_nobody_and_skips_to_the_latest() {
    const CHANGES: usize = 6000;
    let server = Server::start();
    let game = server.create(json!({"rules": {"size": 32}}));
    let mut stalled = server.raw(&format!("GET {game}/events HTTP/1.0\r\n\r\n"));
    stalled.read_exact(&mut [0]).unwrap();
    for _ in 0..CHANGES / 2 {
        server.post(&format!("{game}/move"), json!({"row": 0, "col": 0}));
        server.post(&format!("{game}/undo"), json!({}));
    }
    server.post(&format!("{game}/resign"), json!({})).has(json!({"version": CHANGES + 1}));
    let mut received = String::new();
    stalled.read_to_string(&mut received).unwrap();
    assert!(
        received.matches("data: ").count() < CHANGES * 3 / 4 && received.contains("resignation")
    );
}
