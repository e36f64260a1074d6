//! Presence, claims and phrases.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use super::fast;
use crate::harness::{
    Client, Events, Server, Store, User, at_once, eventually, now, on_stores, seated,
};

on_stores!([memory, sqlite, postgres]:
    only_a_seat_that_followed_and_left_loses_to_a_claim,
    a_phrase_reaches_those_who_asked_for_presence,
);
on_stores!([sqlite, postgres]: a_restart_counts_nobody_as_gone);
on_stores!([postgres]: a_follower_outlasts_the_loss_of_the_unlogged_tables);

/// A game in which both have moved, and the first player is to move.
fn under_way(clients: &[Client; 2], settings: Value) -> (String, [User; 2]) {
    let [x, o] = clients.each_ref().map(User::guest);
    let game = x.meet(&o, settings);
    x.play(&game, 0, 0);
    o.play(&game, 1, 1);
    (game, [x, o])
}

fn follow(user: &Client, game: &str) -> Events {
    user.events_with(game, "presence=true")
}

fn connected(client: &Client, game: &str) -> Value {
    client.get(&format!("{game}/presence")).json["connected"].take()
}

fn sleep_until(time: i64) {
    thread::sleep(Duration::from_millis((time - now()).max(0) as u64));
}

/// All cases share one wait, since it is long.
fn only_a_seat_that_followed_and_left_loses_to_a_claim(store: &Store) {
    let (_servers, clients) = store.serve_users(&["--postgres-listen", "off"]);
    let start = || under_way(&clients, fast());
    let [left, by_feed, stayed, on_feed, silent, active, waiting, second_tab, reader, linked] =
        [(); 10].map(|()| start());
    let slow = under_way(&clients, json!({"move_ms": 600_001}));
    let races = [(); 12].map(|()| start());
    waiting.1[0].play(&waiting.0, 0, 1);
    assert_eq!(connected(&clients[1], &left.0), json!([null, null]));

    let mut told = follow(&left.1[1], &left.0);
    assert_eq!(told.next_of("presence")["connected"], json!([null, true]));
    let _staying = [
        follow(&stayed.1[0], &stayed.0),
        on_feed.1[0].feed(),
        linked.1[0].feed(),
        follow(&second_tab.1[0].on(&clients[1]), &second_tab.0),
        silent.1[0].events(&silent.0),
    ];
    let leavers =
        [&left, &active, &waiting, &slow, &second_tab, &reader, &linked].into_iter().chain(&races);
    let mut leaving = Vec::from_iter(leavers.map(|(game, [x, _])| follow(x, game)));
    leaving.push(by_feed.1[0].feed());
    assert_eq!(told.next_of("presence")["connected"], json!([true, true]));
    let left_at = now();
    drop(leaving);
    assert_eq!(told.next_of("presence")["connected"], json!([false, true]));
    assert!(now() >= left_at + 5000);

    let claim = |(game, [_, o]): &(String, [User; 2])| o.act(game, "claim", json!({}));
    sleep_until(left_at + 20_000);
    active.1[0].get(&active.0).has(json!({"seat": {"player": 1, "token": null}}));
    reader.1[0].get(&format!("{}/moves", reader.0)).has(json!({}));
    claim(&left).refused(409, "cannot_claim").with(json!({"version": 3}));
    for gone in [&left, &by_feed] {
        eventually(|| claim(gone).status == 200);
        assert!(now() >= left_at + 35_000);
        clients[0].get(&gone.0).has(json!({"end": "timeout", "winner": 2, "ended_by": 1}));
    }
    User::signed_in(&clients[0], "ada").link(&linked.1[0]).done();
    for kept in
        [&reader, &linked, &stayed, &on_feed, &silent, &active, &waiting, &slow, &second_tab]
    {
        claim(kept).refused(409, "cannot_claim");
    }
    for race in &races {
        let (game, [x, _]) = race;
        let (moved, claimed) =
            at_once(|| x.act(game, "move", json!({"row": 0, "col": 1})), || claim(race));
        let (loser, code, end) = match moved.status {
            200 => (claimed, "cannot_claim", json!(null)),
            _ => (moved, "game_over", json!("timeout")),
        };
        loser.refused(409, code);
        clients
            .iter()
            .for_each(|client| _ = client.get(game).has(json!({"version": 4, "end": end})));
    }
}

fn a_restart_counts_nobody_as_gone(store: &Store) {
    for signal in ["TERM", "KILL"] {
        let mut server = store.serve();
        let (game, [x, _]) = seated(&server, fast());
        let _following = follow(&x, &game);
        server.signal(signal);
        server.wait();
        let (server, stopped_at) = (store.serve(), now());
        eventually(|| {
            let state = connected(&server, &game)[0].take();
            assert_ne!(state, false);
            state.is_null() && now() > stopped_at + 5500
        });
    }
}

fn a_follower_outlasts_the_loss_of_the_unlogged_tables(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let (game, [x, _]) = under_way(&clients, fast());
    let _following = follow(&x, &game);
    store.execute("TRUNCATE {presence}, {replicas}");
    eventually(|| connected(&clients[1], &game)[0] == true);
}

fn a_phrase_reaches_those_who_asked_for_presence(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let (game, [x, o]) = under_way(&clients, fast());
    let (mut heard, mut deaf) = (follow(&clients[1], &game), o.events(&game));
    let stored = store.dump();
    x.act(&game, "say", json!({"phrase": "Good_Luck"})).done();
    x.on(&clients[1]).act(&game, "say", json!({"phrase": "oops"})).refused(429, "rate_limited");
    o.act(&game, "say", json!({"phrase": "you lose"})).refused(422, "invalid_request");
    assert_eq!(heard.next_of("say"), json!({"player": 1, "phrase": "good_luck"}));
    o.act(&game, "say", json!({"phrase": "thanks"})).done();
    assert_eq!(heard.next_of("say"), json!({"player": 2, "phrase": "thanks"}));
    assert_eq!(store.dump(), stored);
    x.act(&game, "resign", json!({})).has(json!({"version": 4}));
    assert_eq!(deaf.named(), None);
}

#[test]
fn a_long_poll_counts_while_it_is_open_and_a_bad_credential_is_ignored() {
    let server = Server::start();
    let (game, [x, o]) = seated(&server, fast());
    let poll = || x.get(&format!("{game}?after=1&presence=true"));
    let (polled, ()) = at_once(poll, || {
        eventually(|| connected(&server, &game) == json!([true, null]));
        o.act(&game, "draw", json!({}));
    });
    polled.has(json!({"version": 2}));
    let stranger = server.bearer("a-guess");
    assert!(stranger.get(&game).has(json!({})).json["seat"].is_null());
    assert_eq!(follow(&stranger, &game).next_of("presence")["connected"], json!([true, null]));
}
