use serde_json::json;

use crate::harness::Server;

#[test]
fn each_kind_of_line_wins() {
    let server = Server::start();
    for (moves, result, lines) in [
        (json!([[1, 0], [0, 0], [1, 1], [0, 1], [1, 2]]), "A", vec![([1, 0], [1, 2])]),
        (json!([[0, 0], [0, 2], [1, 1], [2, 2], [1, 0], [1, 2]]), "B", vec![([0, 2], [2, 2])]),
        (json!([[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]]), "A", vec![([0, 0], [2, 2])]),
        (json!([[2, 0], [0, 0], [1, 1], [0, 1], [0, 2]]), "A", vec![([0, 2], [2, 0])]),
        (json!("a3b3c3a2a1c2c1b1b2"), "A", vec![([0, 0], [2, 2]), ([0, 2], [2, 0])]),
    ] {
        let lines = Vec::from_iter(lines.iter().map(|(from, to)| json!({"from": from, "to": to})));
        let verdict = json!({"result": result, "status": "won", "end": "line", "lines": lines});
        server.post("/winner", json!({"moves": moves})).has(verdict);
    }
}

#[test]
fn games_without_a_line_are_drawn_or_pending() {
    let server = Server::start();
    let judge = |moves: &str, early_draw| {
        server.post("/winner", json!({"moves": moves, "rules": {"early_draw": early_draw}}))
    };
    judge("", false).has(json!({"result": "Pending", "next": 1}));
    judge("a3b2", false).has(json!({"result": "Pending", "next": 1, "draw_inevitable": false}));
    judge("a3b2c3b3b1a2c2c1", false).has(json!({"result": "Pending", "draw_inevitable": true}));
    judge("a3b2c3b3b1a2c2c1", true).has(json!({"result": "Draw", "end": "dead_position"}));
    judge("a3b2c3b3b1a2c2c1a1", false)
        .has(json!({"result": "Draw", "end": "full_board", "next": null}));
}

#[test]
fn one_cell_is_won_by_the_first_move_unless_no_line_fits() {
    let server = Server::start();
    let judge = |rules| server.post("/winner", json!({"rules": rules, "moves": [[0, 0]]}));
    judge(json!({"size": 1}))
        .has(json!({"result": "A", "lines": [{"from": [0, 0], "to": [0, 0]}]}));
    judge(json!({"size": 1, "k": u64::MAX}))
        .has(json!({"result": "Draw", "draw_inevitable": true}));
}

#[test]
fn faults_that_other_referees_have_shipped() {
    let server = Server::start();
    for (rules, moves, result) in [
        ("connect-four", "4756564544", "B"),
        ("connect-four", "126747336745746625725214762114423353511635", "B"),
        ("gomoku", "a1o1b2o3d4o5e5o7f6", "Pending"),
        ("gomoku", "a1o1b2o3d4o5e5o7f6o9c3", "A"),
        ("gomoku", "c3a15d3c15e3e15g3g15h3i15f3", "A"),
        ("gomoku-standard", "c3a15d3c15e3e15g3g15h3i15f3", "Pending"),
    ] {
        server
            .post("/winner", json!({"rules": rules, "moves": moves}))
            .has(json!({"result": result}));
    }
}

#[test]
fn more_players_free_turns_and_no_edges() {
    let rules = json!({"unbounded": true, "k": 2, "players": 16, "turns": "FREE"});
    let reply = Server::start()
        .post("/winner", json!({"rules": rules, "moves": [[-5, -5, 16], [-6, -4, 16]]}));
    reply.has(json!({"result": "P", "winner": 16, "lines": [{"from": [-6, -4], "to": [-5, -5]}]}));
}

#[test]
fn every_spelling_of_a_move_list_reads_the_same() {
    let server = Server::start();
    let board = |rules, moves| {
        server.post("/games", json!({"rules": rules, "moves": moves})).has(json!({})).json["board"]
            .take()
    };
    for moves in [json!("h8i10"), json!(" H8, I10\r\n"), json!([[7, 7, 1], [5, 8, null]])] {
        assert_eq!(board("Gomoku", moves), board("gomoku", json!([[7, 7], [5, 8]])));
    }
    for moves in [json!("441"), json!("4 4,1\n"), json!([3, [4, 3], 0])] {
        assert_eq!(
            board("CONNECT-FOUR", moves),
            board("connect-four", json!([[5, 3], [4, 3], [5, 0]]))
        );
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_own_code_and_index() {
    let server = Server::start();
    let (plain, gravity) = (json!(null), json!("connect-four"));
    for (rules, moves, code, index) in [
        (&plain, json!([[0, 0], [0, 0]]), "cell_occupied", 1),
        (&plain, json!([[0, 0], [-1, 2]]), "out_of_bounds", 1),
        (&plain, json!("a1a99999999999999999999"), "out_of_bounds", 1),
        (&plain, json!([[0, 0, 2]]), "not_your_turn", 0),
        (&plain, json!("a1b1a2b2a3b3"), "game_over", 5),
        (&plain, json!([[0, 0], 1]), "invalid_request", 1),
        (&plain, json!([[0, 0], [1]]), "invalid_request", 1),
        (&plain, json!([[0, 0, 1, 1]]), "invalid_request", 0),
        (&plain, json!([[0, 0, 3]]), "invalid_request", 0),
        (&plain, json!([[0, 0], [1, 1.5]]), "invalid_request", 1),
        (&plain, json!("a1b"), "invalid_request", 1),
        (&plain, json!("a1é2"), "invalid_request", 1),
        (&gravity, json!("1111111"), "column_full", 6),
        (&gravity, json!("40"), "out_of_bounds", 1),
        (&gravity, json!([[0, 3]]), "floating_stone", 0),
        (&gravity, json!("d1"), "invalid_request", 0),
        (&json!({"size": 12, "gravity": true}), json!("1, 12"), "invalid_request", 1),
        (&json!({"turns": "free"}), json!([[0, 0]]), "invalid_request", 0),
        (&json!({"unbounded": true, "k": 5}), json!("h8"), "invalid_request", 0),
    ] {
        let reply = server.post("/winner", json!({"rules": rules, "moves": moves}));
        reply.refused(422, code).with(json!({"move_index": index}));
    }
}

#[test]
fn a_board_is_judged_only_if_play_can_reach_it() {
    let server = Server::start();
    server.post("/winner", json!({"board": ["XXX", "OO.", "..."]})).has(json!({"result": "A"}));
    server
        .post("/winner", json!({"board": ["XXX", "...", "OOO"]}))
        .refused(422, "unreachable_board");
    server.post("/winner", json!({"board": ["X"], "moves": []})).refused(422, "invalid_request");
    server.post("/winner", json!({})).refused(422, "invalid_request");
}

#[test]
fn rules_with_no_meaning_are_refused() {
    let server = Server::start();
    for (rules, words) in [
        (json!("chess"), "`connect-four`"),
        (json!({"gravty": true}), "gravty"),
        (json!({"size": 0}), "1 to 10,000"),
        (json!({"size": 10_001}), "1 to 10,000"),
        (json!({"size": 3, "rows": 3}), "not both"),
        (json!({"rows": 6, "cols": 7}), "`k`"),
        (json!({"rows": 6, "k": 4}), "both `rows` and `cols`"),
        (json!({"k": 0}), "1 or more"),
        (json!({"k": -1}), "not negative"),
        (json!({"players": 1}), "2 to 16"),
        (json!({"players": 258}), "2 to 16"),
        (json!({"unbounded": true}), "`k`"),
        (json!({"unbounded": true, "k": 4, "size": 9}), "`unbounded`"),
        (json!({"preset": "connect-four", "unbounded": true}), "bottom row"),
        (json!({"win": "most"}), "`exact`"),
        (json!([3]), "a preset's name"),
    ] {
        server
            .post("/winner", json!({"rules": rules, "moves": []}))
            .refused(422, "invalid_rules")
            .saying(words);
    }
}

#[test]
fn a_list_holds_a_million_moves_and_no_more() {
    let server = Server::start();
    let judge = |count: i64| {
        let moves =
            Vec::from_iter((0..count).map(|at| format!("[{},{}]", at / 1001, at % 1001))).join(",");
        let body = format!(
            r#"{{"moves": [{moves}], "rules": {{"size": 1001, "k": 1000, "players": 7}}}}"#
        );
        server.send("POST", "/winner", body.as_bytes())
    };
    server
        .post("/winner", json!({"rules": "connect-four", "moves": "1".repeat(1_000_001)}))
        .refused(422, "move_limit");
    judge(1_000_002).refused(422, "move_limit");
    // With seven players, each column is one player's, and the first is complete at last.
    judge(1_000_000).has(json!({"result": "A", "lines": [{"from": [0, 0], "to": [999, 0]}]}));
}
