//! `/analyze` with `variations` and `stream`, and `/review` with `winner`.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader},
    time::Instant,
};

use serde_json::{Value, json};

use crate::harness::Server;

fn seeded(rules: Value, moves: Value, nodes: u64) -> Value {
    json!({"rules": rules, "moves": moves, "seed": 1, "max_nodes": nodes, "time_ms": 10_000})
}

fn with(mut body: Value, field: &str, value: Value) -> Value {
    body[field] = value;
    body
}

/// The unnamed events, and the one named `done`, which must be the last.
fn streamed(server: &Server, body: &Value) -> (Vec<Value>, Value) {
    let reply = server.post("/analyze", with(body.clone(), "stream", json!(true)));
    assert_eq!(reply.header("content-type"), "text/event-stream");
    let data = |text: &str| {
        let lines = text.lines().filter_map(|line| line.strip_prefix("data: "));
        Vec::from_iter(lines.map(|line| serde_json::from_str::<Value>(line).unwrap()))
    };
    let (progress, done) = reply.text.split_once("event: done\n").unwrap();
    let [done] = data(done).try_into().unwrap();
    (data(progress), done)
}

/// Each variation has its own first move, is legal, and is no better than the one before.
fn check_variations(server: &Server, body: &Value, answer: &Value, count: usize) {
    let variations = answer["variations"].as_array().unwrap();
    let firsts = HashSet::<_>::from_iter(variations.iter().map(|line| &line["continuation"][0]));
    assert_eq!((variations.len(), firsts.len()), (count, count), "{answer}");
    assert!(variations.is_sorted_by_key(|line| -line["score"].as_f64().unwrap()), "{answer}");
    for field in ["value", "plies", "score", "continuation"] {
        assert_eq!(variations[0][field], answer[field], "{answer}");
    }
    for line in variations {
        let moves = [&body["moves"], &line["continuation"]].map(|moves| moves.as_array().unwrap());
        let moves = Vec::from_iter(moves.into_iter().flatten());
        server.post("/winner", json!({"rules": body["rules"], "moves": moves})).has(json!({}));
    }
}

fn positions() -> [Value; 6] {
    let open_two = json!([[7, 7], [0, 0], [7, 8], [0, 14], [8, 7], [14, 0]]);
    let late = [3, 3, 3, 3, 2, 4, 4, 2, 2, 2, 4, 4, 6, 0].into_iter().scan([6; 7], |rows, col| {
        rows[col] -= 1;
        Some([rows[col], col])
    });
    [
        seeded(json!("tic-tac-toe"), json!([[1, 1], [0, 1]]), 100_000),
        seeded(json!("connect-four"), json!([[5, 3]]), 100_000),
        seeded(json!("connect-four"), json!(Vec::from_iter(late)), 2_000_000),
        seeded(json!("gomoku"), open_two, 200_000),
        seeded(json!("renju"), json!([[7, 7], [6, 8], [8, 9]]), 50_000),
        seeded(json!("connect6"), json!([[9, 9], [10, 10], [8, 10]]), 20_000),
    ]
}

#[test]
fn a_proven_variation_agrees_with_the_position_after_its_first_move() {
    let (server, mut compared) = (Server::start(), 0);
    for body in positions() {
        let answer = server.post("/analyze", with(body.clone(), "variations", json!(4))).json;
        check_variations(&server, &body, &answer, 4);
        let lines = answer["variations"].as_array().unwrap().iter();
        for line in lines.filter(|line| line["value"] != "unknown") {
            let mut after = body.clone();
            after["moves"].as_array_mut().unwrap().push(line["continuation"][0].clone());
            let reply = server.post("/analyze", after).has(json!({})).json;
            let pair = [line, &reply].map(|found| found["value"].as_str().unwrap());
            assert!(matches!(pair, ["win", "loss"] | ["loss", "win"] | ["draw", "draw"]), "{line}");
            if let Some((plies, later)) = line["plies"].as_u64().zip(reply["plies"].as_u64()) {
                assert_eq!(plies, later + 1);
            }
            compared += 1;
        }
    }
    assert!(compared >= 12, "{compared}");
}

#[test]
fn there_are_no_more_variations_than_legal_moves() {
    let server = Server::start();
    let body = json!({"rules": "tic-tac-toe", "moves": [[1, 1], [0, 0], [2, 2]], "variations": 10});
    check_variations(&server, &body, &server.post("/analyze", body.clone()).json, 6);
    for count in [0, 11] {
        let refused = server.post("/analyze", with(body.clone(), "variations", json!(count)));
        refused.refused(422, "invalid_request").saying("from 1 to 10");
    }
    let plain = server.post("/analyze", json!({"rules": "connect-four", "moves": "4455"})).json;
    assert_eq!((plain.get("variations"), &plain["depth"]), (None, &json!(0)));
}

#[test]
fn a_stream_deepens_and_ends_with_the_answer_that_comes_without_one() {
    let server = Server::start();
    for (body, count) in positions().iter().flat_map(|body| [(body, 1), (body, 3)]) {
        let (body, started) = (with(body.clone(), "variations", json!(count)), Instant::now());
        let (progress, done) = streamed(&server, &body);
        assert!(progress.len() as f64 <= 1.0 + 10.0 * started.elapsed().as_secs_f64());
        assert!(!progress.is_empty() || done["depth"] == 0, "{body}");
        assert!(progress.iter().chain([&done]).is_sorted_by_key(|at| at["depth"].as_u64()));
        progress.iter().for_each(|so_far| check_variations(&server, &body, so_far, count));
        assert_eq!(done, server.post("/analyze", body).json);
    }
    server
        .post("/analyze", json!({"moves": "a1 a1", "stream": true}))
        .refused(422, "cell_occupied");
}

#[test]
fn a_streamed_analysis_holds_a_thread_until_its_client_leaves() {
    let server = Server::with(&["--search-threads=1", "--max-analysis-ms=600000"]);
    let body = r#"{"rules": "gomoku", "moves": "h8", "time_ms": 600000, "stream": true}"#;
    let head = format!("POST /analyze HTTP/1.1\r\nHost: x\r\nContent-Length: {}", body.len());
    let mut lines = BufReader::new(server.raw(&format!("{head}\r\n\r\n{body}"))).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("data: ")));
    let quick = json!({"moves": "b2", "stream": true});
    server.post("/analyze", quick.clone()).refused(503, "overloaded");
    drop(lines);
    assert_eq!(streamed(&server, &quick).1["value"], "draw");
}

#[test]
fn a_streamed_analysis_is_finished_when_the_server_is_told_to_stop() {
    let server = Server::start();
    let body = r#"{"rules": "gomoku", "moves": "h8", "time_ms": 2000, "stream": true}"#;
    let head = format!("POST /analyze HTTP/1.1\r\nHost: x\r\nContent-Length: {}", body.len());
    let mut lines = BufReader::new(server.raw(&format!("{head}\r\n\r\n{body}"))).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("data: ")));
    server.terminate();
    assert!(lines.any(|line| line.unwrap() == "event: done"));
}

#[test]
fn a_count_of_nodes_that_time_cannot_hold_leaves_the_later_stages_their_share() {
    let body = json!({"rules": "gomoku", "moves": "h8 i9", "all_moves": true, "seed": 1, "max_nodes": 1_u64 << 50});
    let answer = Server::start().post("/analyze", body).json;
    let searched = answer["moves"].as_array().unwrap().iter().filter(|at| at["score"] != 0.001);
    assert!(searched.count() > 20, "{answer}");
}

#[test]
fn the_winner_of_a_game_that_ended_off_the_board_has_no_turning_point() {
    let server = Server::start();
    let review = |moves, winner| server.post("/review", json!({"moves": moves, "winner": winner}));
    review("b2 b3 a3", json!(1)).has(json!({"turning_point": 1}));
    review("b2 b3 a3", json!(null)).has(json!({"turning_point": 1}));
    review("b2 b3 a3", json!(2)).has(json!({"turning_point": null}));
    review("b2 b3 a3", json!(3)).refused(422, "invalid_request");
    review("a1 b1 a2 b2 a3", json!(2)).refused(422, "invalid_request").saying("another result");
}
