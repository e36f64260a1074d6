//! Blocks.

use serde_json::{Value, json};

use super::{ada_and_bo, fast, path_of};
use crate::harness::{SECRET_FLAGS, Server, Store, User, eventually, on_stores};

on_stores!([memory, sqlite, postgres]:
    a_blocked_users_challenge_is_never_shown_and_looks_like_any_other,
    quick_match_never_pairs_a_blocked_user,
);

fn a_blocked_users_challenge_is_never_shown_and_looks_like_any_other(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [ada, bo] = ada_and_bo(&clients);
    let send = || ada.post("/games", json!({"challenge": "bo", "wait_ms": 1500})).json;
    let before = send();
    bo.block(&ada);
    bo.block(&ada);
    bo.get("/me/blocks").has(json!({"users": ["ada"]}));
    ada.get("/me/blocks").has(json!({"users": []}));
    let mut feed = bo.feed();
    let after = send();
    let fields = |game: &Value| {
        let mut game = game.as_object().unwrap().clone();
        game.retain(|name, _| !["id", "deadline", "created_at", "updated_at"].contains(&&**name));
        game
    };
    assert_eq!(fields(&before), fields(&after));
    assert!(bo.games("status=challenged").is_empty());
    eventually(|| ada.get(&path_of(&after)).json["end"] == "aborted");

    bo.delete("/me/blocks/ada").done();
    let welcome = ada.challenge(&bo, json!({}));
    assert_eq!(path_of(&feed.next_of("game")), welcome);
}

fn quick_match_never_pairs_a_blocked_user(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [ada, bo] = ada_and_bo(&clients);
    bo.block(&ada);
    for (first, second) in [(&ada, &bo), (&bo, &ada)] {
        let waiting =
            [first, second].map(|user| user.post("/match", fast()).has(json!({"open_seats": 1})));
        for (game, user) in waiting.iter().zip([first, second]) {
            assert_eq!(User::guest(&clients[0]).post("/match", fast()).path(), game.path());
            user.act(&game.path(), "resign", json!({})).has(json!({}));
        }
    }
}

#[test]
fn a_user_blocks_a_thousand_at_most() {
    let server = Server::with(&SECRET_FLAGS);
    let (ada, guest) = (User::signed_in(&server, "ada"), User::guest(&server));
    (0..1000).for_each(|number| ada.put(&format!("/me/blocks/{number}")).done());
    ada.put("/me/blocks/one-more").refused(422, "invalid_request");
    ada.put("/me/blocks/7").done();
    ada.delete("/me/blocks/7").done();
    ada.put(&format!("/me/blocks/{}", ada.user)).refused(422, "invalid_request");
    ["x", "y"].iter().for_each(|user| guest.put(&format!("/me/blocks/{user}")).done());
    ada.link(&guest).done();
    assert_eq!(ada.get("/me/blocks").json["users"].as_array().unwrap().len(), 1000);
}
