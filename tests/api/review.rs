//! `/review`

use serde_json::{Value, json};

use crate::harness::Server;

fn column(review: &Value, field: &str) -> String {
    let moves = review["moves"].as_array().unwrap();
    Vec::from_iter(moves.iter().map(|at| at[field].as_str().unwrap())).join(" ")
}

#[test]
fn each_move_is_judged_from_its_makers_side() {
    let server = Server::start();
    // O answers the corner with an edge, X lets the win slip, and O then misses a block.
    let moves = json!([[0, 0], [0, 1], [2, 2], [1, 1], [2, 1], [0, 2], [2, 0]]);
    let review =
        server.post("/review", json!({"moves": moves})).has(json!({"turning_point": 5})).json;
    assert_eq!(column(&review, "value"), "draw loss draw draw draw loss win");
    assert_eq!(column(&review, "best_value"), "draw draw win draw draw draw win");
    assert_eq!(
        review["moves"][5],
        json!({"row": 0, "col": 2, "player": 2, "value": "loss", "score": 0.0, "best": [2, 0], "best_value": "draw", "best_score": 0.5})
    );
}

#[test]
fn the_turning_point_is_where_the_closing_run_of_losses_begins() {
    let server = Server::start();
    for (rules, moves, turning_point) in [
        (json!(null), "", json!(null)),
        (json!(null), "b2a1", json!(null)),
        // Unfinished, as after a resignation.
        (json!(null), "b2a2", json!(1)),
        (json!({"misere": true}), "a1b2a2c3a3", json!(0)),
        (json!("connect-four"), "4455667", json!(1)),
        (json!("gomoku"), "h8h9i8i9j8j9k8k9l8", json!(5)),
    ] {
        let body = json!({"rules": rules, "moves": moves, "time_ms": 2000});
        let found = server.post("/review", body).has(json!({})).json["turning_point"].take();
        // In Gomoku, more time can prove an earlier one.
        assert!(
            found == turning_point
                || (rules == "gomoku" && [1, 3].map(Value::from).contains(&found)),
            "{moves}: {found}"
        );
    }
}

#[test]
fn no_move_is_better_than_the_best() {
    let server = Server::start();
    for (rules, moves) in [
        ("renju", "h8i9j7i7i8j8k9g8h6"),
        ("connect6", "j10k11k9a1a19k10k12a10s10k8k13"),
        ("connect-four", "4444322561"),
    ] {
        for time in [1, 500] {
            let review = server
                .post("/review", json!({"rules": rules, "moves": moves, "time_ms": time}))
                .has(json!({}))
                .json;
            for at in review["moves"].as_array().unwrap() {
                assert!(at["score"].as_f64() <= at["best_score"].as_f64(), "{at}");
                let is_best = at["best"] == json!([at["row"], at["col"]]);
                assert!(time == 1 || !is_best || at["score"] == at["best_score"], "{at}");
                assert_eq!(at["best_score"] == 0.0, at["best_value"] == "loss", "{at}");
            }
        }
    }
}

#[test]
fn a_games_moves_can_be_sent_as_they_come_up_to_a_limit() {
    let server = Server::with(&["--max-analysis-ms", "50"]);
    let game = server.create(json!({"moves": "b2a2"}));
    server.post("/review", server.get(&format!("{game}/moves")).json).has(json!({}));
    server.post("/review", json!({"moves": "b2b2"})).refused(422, "cell_occupied");
    server.post("/review", json!({"moves": [], "time_ms": 51})).refused(422, "invalid_request");
    let long = |count| json!({"rules": {"rows": 1, "cols": 2000, "k": 5}, "moves": Vec::from_iter((0..count).map(|col| [0, col]))});
    assert_eq!(server.post("/review", long(1000)).json["moves"].as_array().unwrap().len(), 1000);
    server.post("/review", long(1001)).refused(422, "move_limit");
}
