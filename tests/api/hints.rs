//! What `/analyze` gives a player: exact openings, scores, continuations, and the same answer twice.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use crate::harness::Server;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn score(finding: &Value) -> f64 {
    finding["score"].as_f64().unwrap()
}

#[test]
fn connect_four_openings_are_exact_with_no_search() {
    let (server, mut random) = (Server::start(), StdRng::seed_from_u64(1));
    let ask = |moves: &[u32]| {
        let body =
            json!({"rules": "connect-four", "moves": moves, "all_moves": true, "max_nodes": 1});
        server.post("/analyze", body).has(json!({}))
    };
    // As Allis and Allen found them.
    let empty =
        ask(&[]).has(json!({"value": "win", "plies": 41, "score": 1.0, "best": [5, 3]})).json;
    let values = Vec::from_iter(
        list(&empty["moves"]).iter().map(|at| (at["col"].as_i64().unwrap(), score(at))),
    );
    assert_eq!(values, [(3, 1.0), (2, 0.5), (4, 0.5), (1, 0.0), (5, 0.0), (0, 0.0), (6, 0.0)]);
    for plies in (1..=6).cycle().take(60) {
        let found = ask(&Vec::from_iter((0..plies).map(|_| random.random_range(0..7)))).json;
        let is_exact = |at: &Value| at["value"] == "draw" || at["plies"].is_u64();
        assert!(is_exact(&found) && list(&found["moves"]).iter().all(is_exact), "{found}");
    }
}

#[test]
fn following_hints_beats_level_5_at_connect_four() {
    let server = Server::start();
    for _ in 0..2 {
        let game = server.create(json!({"rules": "connect-four", "bot": {"level": 5}}));
        let winner = loop {
            let moves = server.get(&format!("{game}/moves")).json["moves"].take();
            // What the solver does in about a second, however fast this build and machine are.
            let body = json!({"rules": "connect-four", "moves": moves, "max_nodes": 4_000_000, "time_ms": 10_000});
            let hint = server.post("/analyze", body).has(json!({"value": "win"})).json;
            let mut after = server.act(&game, "move", json!({"col": hint["best"][1]})).json;
            if after["game_over"] == true {
                break after["winner"].take();
            }
        };
        assert_eq!(winner, 1);
    }
}

#[test]
fn a_win_by_threes_is_proven_and_played_out() {
    let server = Server::start();
    for (rules, moves) in [
        ("gomoku", "h8a1i8a15h9o1"),
        ("renju", "a1h8a15i8o1h9o15"),
        ("connect6", "j10a1a19k10j11s1s19k11l12a10s10"),
    ] {
        let body = json!({"rules": rules, "moves": moves, "time_ms": 10_000});
        let found = server.post("/analyze", body).has(json!({"value": "win", "score": 1.0})).json;
        let game = server.create(json!({"rules": rules, "moves": moves}));
        let mover = server.get(&game).json["next"].take();
        assert_eq!(found["continuation"][0], found["best"]);
        for at in list(&found["continuation"]) {
            server.act(&game, "move", json!({"row": at[0], "col": at[1]})).has(json!({}));
        }
        server.get(&game).has(json!({"winner": mover}));
    }
}

#[test]
fn all_moves_are_sorted_by_score_and_begin_near_the_stones() {
    let server = Server::start();
    for (rules, moves, free, middle) in
        [("gomoku", "h8i9", 223, 7), ("renju", "h8i9j7", 222, 7), ("connect6", "j10k11k9", 358, 9)]
    {
        let body = json!({"rules": rules, "moves": moves, "all_moves": true, "seed": 1, "max_nodes": 200_000, "time_ms": 10_000});
        let found = server.post("/analyze", body).has(json!({"value": "unknown"})).json;
        let all = list(&found["moves"]);
        assert!(all.len() == free && all.is_sorted_by(|a, b| score(a) >= score(b)));
        assert!(
            all.iter().all(|at| (at["value"] == "unknown") == (0.0 < score(at) && score(at) < 1.0))
        );
        assert_eq!(
            (json!([all[0]["row"], all[0]["col"]]), score(&all[0])),
            (found["best"].clone(), score(&found))
        );
        let is_near = |at: &Value| {
            ["row", "col"].iter().all(|axis| at[axis].as_i64().unwrap().abs_diff(middle) <= 3)
        };
        assert!(all[..3].iter().all(is_near), "{:?}", &all[..3]);
        assert!(list(&found["continuation"]).len() > 3, "{}", found["continuation"]);
    }
}

#[test]
fn a_seed_and_a_count_of_nodes_give_one_answer() {
    let servers = [Server::start(), Server::with(&["--search-threads", "1"])];
    for (rules, moves) in [
        ("renju", "h8i9j7"),
        ("connect-four", "44443322"),
        ("connect6", "j10k11k9"),
        ("tic-tac-toe", ""),
    ] {
        for extra in [json!({"all_moves": true}), json!({"level": 2}), json!({"level": 4})] {
            let mut body = json!({"rules": rules, "moves": moves, "seed": 9, "max_nodes": 20_000, "time_ms": 10_000});
            body.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
            let first = servers[0].post("/analyze", body.clone()).has(json!({}));
            servers[1].post("/analyze", json!({"rules": rules, "moves": moves, "time_ms": 20}));
            assert_eq!(servers[1].post("/analyze", body).text, first.text);
        }
    }
}

#[test]
fn a_count_of_nodes_holds_on_every_kind_of_board() {
    let server = Server::start();
    for (rows, cols) in [(1, 10_000), (10_000, 1), (100, 100), (7, 7), (19, 19)] {
        for kind in [
            json!({"k": 5, "win": "caro"}),
            json!({"k": 6, "turns": "connect6"}),
            json!({"k": 4, "gravity": true}),
        ] {
            let mut rules = kind;
            (rules["rows"], rules["cols"]) = (rows.into(), cols.into());
            let body = json!({"rules": rules, "moves": [[rows - 1, cols / 2]], "all_moves": true, "max_nodes": 10_000, "time_ms": 10_000});
            let nodes =
                server.post("/analyze", body).has(json!({})).json["nodes"].as_u64().unwrap();
            assert!(nodes < 15_000, "{rules}: {nodes}");
        }
    }
}

#[test]
fn a_level_changes_the_move_and_not_the_value() {
    let server = Server::start();
    let ask = |level, seed| {
        let body = json!({"board": ["XX.", "OO.", "..."], "level": level, "seed": seed});
        let found = server.post("/analyze", body).has(json!({"value": "win", "plies": 1})).json;
        assert_eq!(found["continuation"][0], found["best"]);
        found["best"] == json!([0, 2])
    };
    assert!((0..10).all(|seed| ask(3, seed) && ask(5, seed)));
    assert!(!(0..10).all(|seed| ask(1, seed)));
}

#[test]
fn all_moves_are_answered_when_their_searches_end_early_with_nothing_proven() {
    let board = format!("XXXX.OOXO{}O......", "...XO".repeat(11));
    let body =
        json!({"rules": {"rows": 1, "cols": 71, "k": 5}, "board": [board], "all_moves": true});
    let found = Server::start().post("/analyze", body).has(json!({})).json;
    assert_eq!(list(&found["moves"]).len(), board.matches('.').count());
}

#[test]
fn a_hard_move_under_gravity_hides_no_quick_win_by_a_later_one() {
    let body = json!({
        "rules": {"rows": 7, "cols": 9, "k": 5, "gravity": true}, "moves": "355555795333353347",
        "seed": 1, "max_nodes": 1_000_000, "time_ms": 10_000,
    });
    Server::start().post("/analyze", body).has(json!({"value": "win", "best": [4, 6]}));
}
