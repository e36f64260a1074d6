//! Renju, Caro, Connect6 and misère, on each route.

use serde_json::json;

use crate::harness::{Server, Store, on_stores};

on_stores!([sqlite, postgres]: a_forbidden_point_is_listed_played_and_remembered);

#[test]
fn tournament_rules_decide_games() {
    let server = Server::start();
    for (rules, moves, result, end) in [
        (json!("renju"), "f8a1g8c1h6e1h7g1h8", "B", json!("forbidden_move")),
        (json!("renju"), "c3a15d3c15e3e15g3g15h3i15f3", "B", json!("forbidden_move")),
        (json!("renju"), "e10a1f10c1h11e1h12g1g6g5g7i1g8k1g9m1h10", "Pending", json!(null)),
        (json!("renju"), "a15c3c15d3e15e3g15g3i15h3k15f3", "B", json!("line")),
        (json!("caro"), "b1a1c1g1d1o9e1o11f1", "Pending", json!(null)),
        (json!("caro"), "a1f1b1o7c1o9d1o11e1", "A", json!("line")),
        (json!("connect6"), "a1a9c9b1c1e9g9d1e1i9k9f1", "A", json!("line")),
        (json!({"misere": true}), "a1b1a2b2a3", "B", json!("line")),
    ] {
        server
            .post("/winner", json!({"rules": rules, "moves": moves}))
            .has(json!({"result": result, "end": end}));
    }
}

#[test]
fn a_combination_with_no_meaning_is_refused() {
    let server = Server::start();
    for mut rules in [
        json!({"k": 4}),
        json!({"players": 3}),
        json!({"gravity": true}),
        json!({"unbounded": true}),
        json!({"misere": true}),
        json!({"turns": "connect6"}),
    ] {
        rules["preset"] = "renju".into();
        server.post("/games", json!({"rules": rules})).refused(422, "invalid_rules");
    }
    server
        .post("/games", json!({"rules": {"misere": true, "players": 3}}))
        .refused(422, "invalid_rules");
    server
        .post("/winning-move", json!({"board": ["X"], "row": 0, "col": 0, "k": 1, "win": "renju"}))
        .refused(422, "invalid_rules");
}

#[test]
fn winning_move_names_what_is_forbidden() {
    let server = Server::start();
    for (board, row, col, forbidden, winning) in [
        (json!(["XXXXXX"]), 0, 2, json!("overline"), false),
        (json!(["OOOOOO"]), 0, 2, json!(null), true),
        (json!(["X.XXX.X"]), 0, 3, json!("double_four"), false),
        (json!([".XXXX.."]), 0, 3, json!(null), false),
        (
            json!(["......", "..XXX.", "..X...", "..X...", "......", "......"]),
            1,
            2,
            json!("double_three"),
            false,
        ),
    ] {
        let reply = server.post(
            "/winning-move",
            json!({"board": board, "row": row, "col": col, "k": 5, "win": "renju"}),
        );
        reply.has(json!({"forbidden": forbidden, "winning": winning}));
    }
    let caro = |board| {
        server.post(
            "/winning-move",
            json!({"board": [board], "row": 0, "col": 1, "k": 3, "win": "caro"}),
        )
    };
    caro("OXXXO").has(json!({"winning": false}));
    caro("OXXX").has(json!({"winning": true, "forbidden": null}));
}

fn a_forbidden_point_is_listed_played_and_remembered(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"rules": "renju", "moves": "f8a1g8c1h6e1h7g1"}));
    let legal = server.get(&format!("{game}/legal-moves")).has(json!({"forbidden": [[7, 7]]}));
    assert_eq!(legal.json["moves"].as_array().unwrap().len(), 225 - 9);
    server
        .post(&format!("{game}/move"), json!({"row": 7, "col": 7}))
        .has(json!({"winner": 2, "lines": []}));
    let misere = server.create(json!({"rules": {"misere": true}, "moves": "a1b1a2b2a3"}));
    drop(server);
    let server = store.serve();
    server.get(&misere).has(json!({"winner": 2}));
    server.get(&game).has(json!({"end": "forbidden_move"}));
    server.post(&format!("{game}/undo"), json!({})).has(json!({"next": 1}));
}

#[test]
fn connect6_earns_one_increment_a_turn() {
    let server = Server::start();
    let game = server.create(
        json!({"rules": "connect6", "clock": {"initial_ms": 500_000, "increment_ms": 1_000_000}}),
    );
    for (col, (next, increments)) in
        [(2, [1, 0]), (2, [1, 0]), (1, [1, 1]), (1, [1, 1]), (2, [2, 1])].into_iter().enumerate()
    {
        let reply = server
            .post(&format!("{game}/move"), json!({"row": 0, "col": col}))
            .has(json!({"next": next}));
        assert_eq!(
            [0, 1]
                .map(|player| reply.json["clock"]["remaining_ms"][player].as_i64().unwrap()
                    / 1_000_000),
            increments
        );
    }
}
