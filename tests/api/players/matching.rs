//! Whom quick match passes over, and one fast game at a time.

use serde_json::{Value, json};

use super::fast;
use crate::harness::{Server, Store, User, at_once, eventually, millis, on_stores};

on_stores!([memory, sqlite, postgres]:
    a_user_who_is_gone_is_passed_over_and_later_meets_who_came,
    a_fast_match_ends_its_players_other_fast_waits_and_offers,
    two_matches_at_once_give_a_user_one_fast_game,
);

fn fast_on(size: u32) -> Value {
    let mut wish = fast();
    wish["rules"] = json!({"size": size});
    wish
}

fn a_user_who_is_gone_is_passed_over_and_later_meets_who_came(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [ada, bo] = clients.each_ref().map(User::guest);
    let older = ada.post("/match", fast()).path();
    drop(ada.events_with(&older, "presence=true"));
    eventually(|| clients[1].get(&format!("{older}/presence")).text.contains("false"));
    let newer = bo.post("/match", fast()).has(json!({"open_seats": 1})).path();
    let mut told = bo.events(&newer);

    let mut feed = ada.feed();
    let moved = told.reach(1);
    assert_eq!(moved["end"], "aborted");
    assert_eq!(format!("/games/{}", moved["moved_to"].as_str().unwrap()), older);
    assert_eq!(feed.hear_of(&older, 1)["open_seats"], 0);
    assert_eq!(bo.post("/match", fast()).path(), older);
}

fn a_fast_match_ends_its_players_other_fast_waits_and_offers(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [ada, bo] = clients.each_ref().map(User::guest);
    let [fast_past, slow_past] = [fast(), json!({})].map(|settings| {
        let game = ada.meet(&bo, settings);
        ada.act(&game, "resign", json!({}));
        ada.act(&game, "rematch", json!({}));
        game
    });
    let slow = ada.post("/match", json!({"move_ms": 86_400_000})).path();
    let [other, started] = [4, 5].map(|size| ada.post("/match", fast_on(size)).path());
    let cy = User::guest(&clients[1]);
    assert_eq!(cy.post("/match", fast_on(5)).path(), started);

    ada.get(&other).has(json!({"end": "aborted", "ended_by": null}));
    ada.get(&slow).has(json!({"game_over": false}));
    bo.act(&fast_past, "rematch", json!({})).has(json!({"rematch": null}));
    assert!(bo.act(&slow_past, "rematch", json!({})).json["rematch"].is_string());

    // Asking for the same match again leaves a later offer alone.
    cy.act(&started, "draw", json!({}));
    ada.act(&fast_past, "rematch", json!({"accept": false}));
    ada.act(&fast_past, "rematch", json!({}));
    cy.act(&started, "draw", json!({"accept": false}));
    assert_eq!(ada.post("/match", fast_on(5)).path(), started);
    ada.get(&fast_past).has(json!({"offers/rematch": [1]}));
}

fn two_matches_at_once_give_a_user_one_fast_game(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    for size in (4..44).step_by(2) {
        let ada = User::guest(&clients[0]);
        let waits = [size, size + 1].map(|size| ada.post("/match", fast_on(size)).path());
        let [bo, cy] = clients.each_ref().map(User::guest);
        let (one, other) =
            at_once(|| bo.post("/match", fast_on(size)), || cy.post("/match", fast_on(size + 1)));
        let mut open = [one, other].map(|game| game.json["open_seats"].as_u64());
        open.sort_unstable();
        assert_eq!(open, [Some(0), Some(1)]);
        assert_eq!(waits.iter().filter(|game| ada.get(game).json["end"] == "aborted").count(), 1);
    }
}

#[test]
fn a_slow_game_may_wait_longer_and_still_meets_those_who_would_not() {
    let server = Server::start();
    let [ada, bo] = [(); 2].map(|()| User::guest(&server));
    let waiting = ada.post("/match", json!({"move_ms": 86_400_000, "wait_ms": 3_600_000}));
    assert_eq!(millis(&waiting.json["deadline"]) - millis(&waiting.json["created_at"]), 3_600_000);
    let met = bo.post("/match", json!({"move_ms": 86_400_000}));
    met.has(json!({"id": waiting.json["id"], "source": "match"}));
    ada.post("/match", json!({"wait_ms": 3_600_000})).refused(422, "invalid_request");
}
