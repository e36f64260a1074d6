use serde_json::json;

use crate::harness::Server;

#[test]
fn boards_that_play_cannot_reach_get_the_first_reason_that_applies() {
    let server = Server::start();
    let gravity = json!({"k": 3, "gravity": true});
    for (board, rules, reason) in [
        (json!(["XXX", "   ", "OOO"]), json!(null), "played_after_win"),
        (json!(["XXX", "OOO", "X  "]), json!(null), "played_after_win"),
        (json!(["XXX", "OO ", "O  "]), json!(null), "played_after_win"),
        (json!(["OXX", "XOX", "OXO"]), json!(null), "played_after_win"),
        (json!(["O  ", "   ", "   "]), json!(null), "wrong_count"),
        (json!(["XXXXXX", "OO.OO.", "O....."]), json!({"k": 3}), "played_after_win"),
        (json!(["XX.", "...", "..."]), gravity.clone(), "wrong_count"),
        (json!(["...", "X..", ".O."]), gravity.clone(), "floating_stone"),
        (
            json!(["X....", "OOXO.", "XXXOO"]),
            json!({"k": 3, "gravity": true, "turns": "free"}),
            "played_after_win",
        ),
        (json!(["...", "X..", "O.."]), gravity, "no_move_order"),
    ] {
        let reply = server.post("/validate", json!({"board": board, "rules": rules}));
        let reply = reply.has(json!({"valid": false, "reason": reason}));
        assert!(reply.json["detail"].is_string() && reply.json.get("status").is_none());
    }
}

#[test]
fn a_valid_board_has_a_verdict() {
    let server = Server::start();
    server.post("/validate", json!({"board": ["XOX", "OOX ", "XO "]})).has(json!({
        "valid": true, "status": "won", "game_over": true, "winner": 2, "end": "line",
        "lines": [{"from": [0, 1], "to": [2, 1]}], "next": null, "draw_inevitable": false,
    }));
    server.post("/validate", json!({"board": ["   ", "   ", "   "]})).has(json!({
        "valid": true, "status": "pending", "game_over": false, "winner": null, "end": null, "lines": [], "next": 1,
    }));
}

#[test]
fn a_witness_reaches_the_board() {
    let server = Server::start();
    let board = json!([[0, 0, 0, 0], [2, 1, 0, 0], [1, 2, 1, 0]]);
    for rules in [
        json!({"rows": 3, "cols": 4, "k": 3, "gravity": true}),
        json!({"rows": 3, "cols": 4, "k": 3, "turns": "free"}),
    ] {
        let reply =
            server.post("/validate", json!({"board": board, "rules": rules, "witness": true}));
        let width = if rules["turns"] == "free" { 3 } else { 2 };
        assert_eq!(reply.json["moves"][0].as_array().unwrap().len(), width);
        server
            .post("/games", json!({"rules": rules, "moves": reply.json["moves"]}))
            .has(json!({"board": board}));
    }
    assert_eq!(server.post("/validate", json!({"board": ["X"]})).json.get("moves"), None);
}

#[test]
fn every_spelling_of_a_board_reads_the_same() {
    let server = Server::start();
    let judge = |board| {
        server
            .post("/validate", json!({"board": board, "witness": true}))
            .has(json!({"valid": true}))
            .text
    };
    let clean = judge(json!(["XO.", ".X.", "O.."]));
    for board in [
        json!(["xo-", "_x ", "o       "]),
        json!(["XO.\r", ".X.\r\n", "O  \n"]),
        json!([[1, 2, 0], [null, 1, null], [2, 0, 0]]),
        json!([["X", "o", ""], [null, "x", " "], ["O", ".", "-"]]),
    ] {
        assert_eq!(judge(board), clean);
    }
}

#[test]
fn the_board_gives_its_size_unless_the_rules_do() {
    let server = Server::start();
    let board = json!(["XXX.", "OO..", "....", "...."]);
    let judge = |rules| server.post("/validate", json!({"board": board, "rules": rules}));
    judge(json!(null)).has(json!({"status": "pending"}));
    judge(json!({"k": 3})).has(json!({"status": "won"}));
    judge(json!({"k": 3, "unbounded": true})).has(json!({"status": "won"}));
    judge(json!({"preset": "tic-tac-toe", "size": 4})).has(json!({"status": "won"}));
    judge(json!("tic-tac-toe")).refused(422, "invalid_board").saying("4 rows");
}

#[test]
fn a_faulty_board_is_refused_with_its_row() {
    let server = Server::start();
    for (board, pointer, words) in [
        (json!(["XO.", "X.", "..."]), "/board/1", "row 1 has 2 cells"),
        (json!(["XO.", "...", "...X"]), "/board/2", "row 2 has 4 cells"),
        (json!(["X0.", "...", "..."]), "/board/0", "\"0\" is not a cell"),
        (json!(["XO.", [0, 0, 0], "..."]), "/board/1/0", "mixes spellings"),
        (json!([[0, 0], [0, 3]]), "/board/1", "player 3"),
        (json!([[0, -2], [0, 0]]), "/board/0/1", "-2 is not a cell"),
        (json!([["XO"]]), "/board/0/0", "\"XO\" is not a cell"),
        (json!([[]]), "/board/0", "has 0 cells"),
        (json!(["XO..", "X..."]), "/board/0", "a board is square"),
        (json!([]), "/board", "1 to 10,000"),
        (json!("XO."), "/board", "3 cells do not make a square"),
    ] {
        let reply = server.post("/validate", json!({"board": board})).refused(422, "invalid_board");
        reply.with(json!({"pointer": pointer})).saying(words);
    }
}

#[test]
fn with_k_named_a_board_is_as_wide_as_its_shortest_row() {
    let server = Server::start();
    for (board, words) in [
        (json!(["X....", "...."]), "row 0 has 5 cells"),
        (json!(["X...", "..", "...."]), "row 1 has 2 cells"),
    ] {
        let reply = server.post("/validate", json!({"board": board, "rules": {"k": 3}}));
        reply.refused(422, "invalid_board").saying(words);
    }
}

#[test]
fn a_board_holds_a_million_cells_and_no_more() {
    let server = Server::start();
    let judge = |board| {
        server.post("/validate", json!({"board": board, "rules": {"k": 5}, "witness": true}))
    };
    let rows = Vec::from_iter((0..1000).map(|row| ["XXOO", "OOXX"][row % 2].repeat(250) + "  "));
    let reply = server.post(
        "/validate",
        json!({"board": rows, "rules": {"size": 1000, "k": 5}, "witness": true}),
    );
    let reply = reply.has(json!({"valid": true, "end": "full_board"}));
    assert_eq!(reply.json["moves"].as_array().unwrap().len(), 1_000_000);
    for blank in [".", " "] {
        judge(vec![blank.repeat(1000); 1001]).refused(422, "invalid_board").saying("1,000,000");
        judge(vec![blank.to_owned(); 10_001]).refused(422, "invalid_board");
    }
    judge(vec![".".repeat(10_001)]).refused(422, "invalid_board");
}
