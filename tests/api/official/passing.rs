//! Passes in live games, in lists and on boards.

use serde_json::{Value, json};

use crate::harness::{Server, Store, on_stores, seated};

on_stores!([sqlite, postgres]: a_pass_is_a_turn_that_can_be_taken_back);

fn rules() -> Value {
    json!({"preset": "renju", "passes": true})
}

fn a_pass_is_a_turn_that_can_be_taken_back(store: &Store) {
    let server = store.serve();
    let (game, [x, o]) = seated(&server, json!({"rules": rules(), "moves": ["pass", [0, 0]]}));
    let position = x.play(&game, 7, 7).json["position"].as_u64().unwrap();
    server.get(&format!("{game}/legal-moves")).has(json!({"can_pass": true}));
    x.act(&game, "pass", json!({})).refused(409, "not_your_turn");
    o.act(&game, "pass", json!({"position": position - 1})).refused(409, "stale_version");
    let passed = json!({"move_count": 4, "position": position + 1, "last_move": null, "played": [], "next": 1});
    for _tap in 0..2 {
        o.header("idempotency-key", "k")
            .act(&game, "pass", json!({"position": position}))
            .has(passed.clone());
    }
    o.act(&game, "undo", json!({}));
    x.act(&game, "undo", json!({})).has(json!({"move_count": 3, "last_move/row": 7, "next": 2}));
    o.act(&game, "pass", json!({}));
    drop(server);

    let server = store.serve();
    x.on(&server).act(&game, "pass", json!({})).has(json!({"status": "draw", "end": "passes"}));
    let page = server
        .get(&format!("{game}/moves"))
        .has(json!({"total": 5, "moves/0": "pass", "moves/2/row": 7}))
        .json;
    server
        .get(&format!("{game}/moves?from=2&limit=2"))
        .has(json!({"moves/0/row": 7, "moves/1": "pass"}));
    server.post("/winner", page.clone()).has(json!({"result": "Draw", "end": "passes"}));
    let mut asked = page.clone();
    asked["time_ms"] = 50.into();
    server
        .post("/review", asked)
        .has(json!({"moves/0/pass": true, "moves/2/row": 7, "moves/4/value": "draw"}));
    let copy = server.create(page);
    server.act(&copy, "undo", json!({})).has(json!({"game_over": false, "next": 1}));
}

#[test]
fn a_pass_needs_rules_that_have_them() {
    let server = Server::start();
    server
        .act(&server.create(json!({})), "pass", json!({}))
        .refused(422, "unsupported")
        .saying("passes");
    server
        .post("/winner", json!({"moves": "a1 PASS"}))
        .refused(422, "unsupported")
        .with(json!({"move_index": 1}));
    for preset in ["connect-four", "connect6"] {
        server
            .post("/games", json!({"rules": {"preset": preset, "passes": true}}))
            .refused(422, "invalid_rules");
    }
}

#[test]
fn a_witness_with_passes_starts_the_same_board() {
    let server = Server::start();
    let (rules, board) = (json!({"passes": true}), json!([[2, 2, 0], [0, 0, 2], [1, 0, 0]]));
    server.post("/validate", json!({"board": board})).has(json!({"reason": "wrong_count"}));
    let valid = server.post("/validate", json!({"rules": rules, "board": board, "witness": true}));
    let moves = valid.has(json!({"valid": true, "next": 1})).json["moves"].take();
    for body in [json!({"rules": rules, "moves": moves}), json!({"rules": rules, "board": board})] {
        server.post("/games", body).has(json!({"board": board, "next": 1}));
    }
}

#[test]
fn a_composed_position_is_searched_for_the_player_that_it_names() {
    let server = Server::start();
    let board = [".......", ".......", ".......", "O......", "O......", "O..XX.."];
    let ask = |next| {
        server.post(
            "/analyze",
            json!({"rules": "connect-four", "board": board, "next": next, "time_ms": 100}),
        )
    };
    ask(2).has(json!({"value": "win", "plies": 1, "best": [2, 0]}));
    assert_ne!(ask(1).has(json!({"best": [2, 0]})).json["plies"], 1);
    ask(3).refused(422, "invalid_request");
    server.post("/analyze", json!({"moves": "a1", "next": 1})).refused(422, "invalid_request");
}

#[test]
fn a_board_is_never_read_as_following_a_pass_where_it_need_not() {
    let server = Server::start();
    for board in ["XX./X../..O", "O../..X/.XX"] {
        let asked = json!({"rules": {"passes": true}, "board": board});
        server.post("/analyze", asked.clone()).has(json!({"value": "loss", "plies": 2}));
        server.act(&server.create(asked), "pass", json!({})).has(json!({"game_over": false}));
    }
}

#[test]
fn in_connect6_a_composed_position_begins_a_turn() {
    let board = [
        "X.X.X.X.", "........", "..OOOO..", "........", "........", "X......O", "........",
        "........",
    ];
    let asked = json!({"rules": {"preset": "connect6", "size": 8}, "board": board, "next": 2});
    Server::start().post("/analyze", asked).has(json!({"value": "win", "plies": 2}));
}
