//! Asking a particular person, and seeing the terms first.

use std::{collections::BTreeSet, thread, time::Duration};

use serde_json::json;

use super::ada_and_bo;
use crate::harness::{Server, Store, User, eventually, millis, now, on_stores};

on_stores!([memory, sqlite, postgres]:
    only_the_challenged_user_accepts_or_declines,
    a_user_has_twenty_open_challenges_at_most,
    an_acceptance_at_the_expiry_starts_the_game_or_is_refused,
);

fn only_the_challenged_user_accepts_or_declines(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let ([ada, bo], cy) = (ada_and_bo(&clients), User::guest(&clients[1]));
    let sent = ada.post("/games", json!({"access": "seats", "challenge": "bo"}));
    let sent = sent.has(json!({"challenge": "bo", "source": "challenge"}));
    assert!(sent.json["invite"].is_null());
    assert_eq!(millis(&sent.json["deadline"]) - millis(&sent.json["created_at"]), 86_400_000);
    let game = sent.path();
    assert_eq!(bo.games("status=challenged"), [&*game]);
    assert!(bo.games("").is_empty() && ada.games("status=challenged").is_empty());
    for stranger in [&*cy, &clients[0]] {
        stranger.act(&game, "join", json!({})).refused(403, "invalid_invite");
        stranger.act(&game, "abort", json!({})).refused(401, "unauthorized");
    }
    for _tap in 0..2 {
        bo.act(&game, "join", json!({"name": "Bo"})).has(json!({"version": 1, "open_seats": 0}));
    }
    assert!(bo.games("status=challenged").is_empty());
    ada.play(&game, 0, 0);

    let declined = ada.challenge(&bo, json!({}));
    bo.act(&declined, "abort", json!({})).has(json!({"end": "aborted", "ended_by": 2}));
    bo.act(&declined, "join", json!({})).refused(409, "game_over");
    assert_eq!(bo.games(""), [game]);
    assert!(bo.games("status=challenged").is_empty());
}

fn a_user_has_twenty_open_challenges_at_most(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [ada, bo] = ada_and_bo(&clients);
    let open = Vec::from_iter((0..20).map(|_| ada.challenge(&bo, json!({}))));
    ada.post("/games", json!({"challenge": "cy"})).refused(429, "rate_limited");
    bo.act(&open[0], "join", json!({})).has(json!({}));
    ada.challenge(&bo, json!({}));
}

fn an_acceptance_at_the_expiry_starts_the_game_or_is_refused(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [ada, bo] = ada_and_bo(&clients);
    let (mut outcomes, mut lead) = (Vec::new(), 0);
    while outcomes.len() < 20 || BTreeSet::from_iter(&outcomes).len() < 2 {
        let sent = ada.post("/games", json!({"challenge": "bo", "wait_ms": 80}));
        let expiry = millis(&sent.json["deadline"]);
        thread::sleep(Duration::from_millis((expiry - lead - now()).max(0) as u64));
        let answer = bo.act(&sent.path(), "join", json!({}));
        let is_started = answer.status == 200;
        // The next try is nearer to the moment at which the outcome turns.
        lead += if is_started { -1 } else { 2 };
        outcomes.push(is_started);
        eventually(|| now() > expiry + 20);
        let end = if is_started { json!(null) } else { json!("aborted") };
        for user in [&ada, &bo] {
            user.get(&sent.path()).has(json!({"version": 1, "end": end}));
        }
        assert_eq!(bo.games("limit=1").contains(&sent.path()), is_started);
        assert!(!is_started || millis(&answer.json["updated_at"]) <= expiry);
        assert!(outcomes.len() < 300, "{outcomes:?}");
    }
    assert!(bo.games("status=challenged").is_empty());
}

#[test]
fn a_challenge_that_cannot_be_met_is_refused() {
    let server = Server::start();
    let ada = User::guest(&server);
    for body in [
        json!({"challenge": ada.user}),
        json!({"challenge": "bo", "code": true}),
        json!({"challenge": "bo", "rules": {"players": 3}}),
        json!({"challenge": "bo", "wait_ms": 0}),
        json!({"challenge": "bo", "access": "open"}),
    ] {
        ada.post("/games", body).refused(422, "invalid_request");
    }
    server.post("/games", json!({"challenge": "bo"})).refused(401, "unauthorized");
    assert!(ada.games("").is_empty());
}

#[test]
fn a_preview_takes_no_seat_and_a_wrong_one_is_a_guess() {
    let server = Server::start();
    let host = server.post("/games", json!({"access": "seats", "code": true, "move_ms": 50}));
    let preview = server.post("/join", json!({"code": host.json["join_code"], "preview": true}));
    assert!(preview.has(json!({"move_ms": 50, "open_seats": 1})).json["seat"].is_null());
    server.get(&host.path()).has(json!({"version": 0}));
    let guess = || server.post("/join", json!({"code": "222222", "preview": true})).status;
    assert_eq!(guess(), 404);
    assert!((0..100).any(|_| guess() == 429));
}

#[test]
fn a_random_side_is_either() {
    let server = Server::start();
    let side = |_| {
        let game = server.post("/games", json!({"access": "seats", "play_as": "Random"}));
        game.json["seat"]["player"].as_u64().unwrap()
    };
    assert_eq!(BTreeSet::from_iter((0..64).map(side)), [1, 2].into());
}

#[test]
fn a_challenger_who_has_left_does_not_lose_without_a_move() {
    let server = Server::start();
    let [ada, bo] = [(); 2].map(|()| User::guest(&server));
    let game = ada.meet(&bo, json!({"play_as": 2, "clock": {"initial_ms": 100}}));
    let mut told = bo.events(&game);
    bo.play(&game, 0, 0);
    assert_eq!(told.reach(3)["end"], "aborted");
}
