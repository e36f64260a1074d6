use serde_json::{Value, json};

use crate::harness::Server;

fn ask(board: &Value, row: i64, col: i64, k: u64) -> Value {
    json!({"board": board, "row": row, "col": col, "k": k})
}

#[test]
fn a_line_through_the_point_wins() {
    let server = Server::start();
    let board = json!([[0, 1, 0, 0], [0, 1, 2, 0], [0, 1, 0, 2], [0, 1, 0, 0]]);
    let win = json!({"winning": true, "player": 1, "lines": [{"from": [0, 1], "to": [3, 1]}]});
    server.post("/winning-move", ask(&board, 2, 1, 4)).has(win);
    server.post("/winning-move", ask(&board, 1, 2, 4)).has(json!({"winning": false, "player": 2}));
    let board = json!([[1, 2, 1], [2, 1, 2], [0, 0, 0]]);
    server.post("/winning-move", ask(&board, 1, 1, 3)).has(json!({"winning": false, "lines": []}));
}

#[test]
fn k_may_be_one_or_longer_than_both_sides() {
    let (server, board) = (Server::start(), json!([[u64::MAX, 0]]));
    let win =
        json!({"winning": true, "player": u64::MAX, "lines": [{"from": [0, 0], "to": [0, 0]}]});
    server.post("/winning-move", ask(&board, 0, 0, 1)).has(win);
    for k in [3, u64::MAX] {
        server
            .post("/winning-move", ask(&json!(["XX", "XX"]), 0, 0, k))
            .has(json!({"winning": false}));
    }
}

#[test]
fn lines_stop_at_corners_and_edges() {
    let (server, full) = (Server::start(), json!(["XXX", "XXX", "XXX"]));
    for (at, lines) in [3, 2, 3, 2, 4, 2, 3, 2, 3].into_iter().enumerate() {
        let reply = server.post("/winning-move", ask(&full, at as i64 / 3, at as i64 % 3, 3));
        assert_eq!(reply.json["lines"].as_array().unwrap().len(), lines);
    }
    // These three are side by side only in a flat buffer.
    server
        .post("/winning-move", ask(&json!(["..XX", "X..."]), 0, 3, 3))
        .has(json!({"winning": false}));
}

#[test]
fn an_overline_does_not_win_under_exact() {
    let body = |win| json!({"board": ["XXXX"], "row": 0, "col": 1, "k": 3, "win": win});
    let server = Server::start();
    server.post("/winning-move", body("Exact")).has(json!({"winning": false}));
    server.post("/winning-move", body("at_least")).has(json!({"winning": true}));
}

#[test]
fn the_point_must_hold_a_mark() {
    let (server, board) = (Server::start(), json!(["X."]));
    server.post("/winning-move", ask(&board, 0, 1, 1)).refused(422, "empty_cell");
    server.post("/winning-move", ask(&board, i64::MIN, 0, 1)).refused(422, "out_of_bounds");
    server.post("/winning-move", ask(&board, 0, 2, 1)).refused(422, "out_of_bounds");
    server.post("/winning-move", ask(&board, 0, 0, 0)).refused(422, "invalid_request");
    server
        .post("/winning-move", ask(&json!([[1, 1], [1], [0, 0]]), 0, 0, 1))
        .refused(422, "invalid_board")
        .with(json!({"pointer": "/board/1"}));
}
