//! Draws, takebacks and resignations.

use serde_json::json;

use crate::{
    harness::{Store, on_stores},
    seats::seated,
};

on_stores!([memory, sqlite, postgres]:
    a_draw_needs_every_player,
    an_undo_goes_back_to_before_the_first_askers_move,
    only_a_stone_can_be_undone_and_only_in_an_open_game,
    a_retried_offer_is_not_made_again,
    one_seat_cannot_flood_a_game_with_offers,
);

fn a_draw_needs_every_player(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"rules": {"size": 4, "players": 3}}));
    let draw = |body| server.post(&format!("{game}/draw"), body);
    let wanted = |version: u32, players: &[u8]| json!({"version": version, "offers": {"draw": players, "undo": [], "rematch": []}});
    draw(json!({"accept": false})).has(wanted(0, &[]));
    draw(json!({})).has(wanted(1, &[1]));
    draw(json!({"player": 1})).has(wanted(1, &[1]));
    draw(json!({"player": 3})).has(wanted(2, &[1, 3]));
    server.post(&format!("{game}/move"), json!({"row": 0, "col": 0})).has(wanted(3, &[1]));
    draw(json!({"accept": false})).has(wanted(4, &[]));
    draw(json!({"player": 4})).refused(422, "invalid_request");
    server.post(&format!("{game}/resign"), json!({})).refused(422, "unsupported");
    for player in [3, 2, 1] {
        draw(json!({"player": player}));
    }
    server
        .get(&game)
        .has(wanted(7, &[]))
        .has(json!({"status": "draw", "end": "agreement", "next": null}));
}

fn an_undo_goes_back_to_before_the_first_askers_move(store: &Store) {
    let server = store.serve();
    let (game, [x, o]) = seated(&server, json!({"rules": "connect-four", "moves": "1234"}));
    let (undo, play) = (format!("{game}/undo"), format!("{game}/move"));
    let wanted = |players: &[u8]| json!({"offers": {"draw": [], "undo": players, "rematch": []}});
    o.post(&undo, json!({})).has(wanted(&[2])).has(json!({"move_count": 4}));
    x.post(&undo, json!({"accept": false})).has(wanted(&[]));
    o.post(&undo, json!({}));
    x.post(&play, json!({"col": 6})).has(wanted(&[]));
    o.post(&play, json!({"col": 6})).has(json!({"version": 10, "move_count": 6}));
    x.post(&undo, json!({}));
    x.post(&undo, json!({})).has(json!({"version": 11, "move_count": 6}));
    x.post(&format!("{game}/draw"), json!({}));
    o.post(&undo, json!({}))
        .has(wanted(&[]))
        .has(json!({"version": 14, "move_count": 4, "next": 1}));
}

fn only_a_stone_can_be_undone_and_only_in_an_open_game(store: &Store) {
    let server = store.serve();
    let resigned = server.create(json!({"moves": "a1"}));
    server
        .post(&format!("{resigned}/resign"), json!({}))
        .has(json!({"winner": 1, "version": 2, "lines": []}));
    server.get(&format!("{resigned}/legal-moves")).has(json!({"moves": []}));
    let (won, [x, _]) = seated(&server, json!({"moves": "a1b1a2b2a3"}));
    for game in [resigned, won] {
        for route in ["undo", "resign", "draw"] {
            x.post(&format!("{game}/{route}"), json!({})).refused(409, "game_over");
        }
        x.post(&format!("{game}/move"), json!({"row": 0, "col": 2})).refused(409, "game_over");
    }
}

fn a_retried_offer_is_not_made_again(store: &Store) {
    let server = store.serve();
    let draw = server.create(json!({})) + "/draw";
    server.post(&draw, json!({}));
    server.header("idempotency-key", "k").post(&draw, json!({})).has(json!({"version": 1}));
    server.post(&draw, json!({"accept": false}));
    let retry = server.header("idempotency-key", "k").post(&draw, json!({}));
    retry.has(json!({"version": 2, "offers": {"draw": [], "undo": [], "rematch": []}}));
}

fn one_seat_cannot_flood_a_game_with_offers(store: &Store) {
    let server = store.serve();
    let (game, [x, o]) = seated(&server, json!({}));
    let decline = |key: u32| {
        o.header("idempotency-key", &key.to_string())
            .post(&format!("{game}/draw"), json!({"accept": false}))
    };
    assert!((0..50).all(|key| decline(key).status == 200));
    decline(50).refused(422, "move_limit");
    x.post(&format!("{game}/draw"), json!({})).has(json!({"version": 2}));
    x.post(&format!("{game}/move"), json!({"row": 0, "col": 0}));
    decline(50).has(json!({"version": 4}));
}
