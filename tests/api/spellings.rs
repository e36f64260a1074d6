//! Boards and move lists as people and their programs write them.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::harness::Server;

type Cells = Vec<Vec<usize>>;

fn strings(cells: &Cells, marks: [&str; 3], between: &str) -> Vec<String> {
    let row = |row: &Vec<usize>| Vec::from_iter(row.iter().map(|&cell| marks[cell])).join(between);
    cells.iter().map(row).collect()
}

fn lists(cells: &Cells, marks: &Value) -> Vec<Vec<Value>> {
    cells.iter().map(|row| row.iter().map(|&cell| marks[cell].clone()).collect()).collect()
}

/// What a spelling needs the rules to say, to be read at all.
#[derive(Clone, Copy, PartialEq)]
enum Needs {
    Nothing,
    SizeUnlessSquare,
    Size,
}

/// Every spelling of a board, with its `marks`.
fn respellings(cells: &Cells) -> Vec<(Value, Value, Needs)> {
    let mut all = Vec::new();
    for (marks, are_listed) in [
        (json!([0, 1, 2]), false),
        (json!([0, 1, -1]), false),
        (json!([-0.0, 1.0, 2.0]), false),
        (json!([null, "X", "O"]), false),
        (json!(["", "x", "o"]), false),
        (json!([" ", "X", "O"]), false),
        (json!([-1, 0, 1]), true),
        (json!([null, true, false]), true),
        (json!(["empty", "red", "yellow"]), true),
    ] {
        let (rows, marks) = (lists(cells, &marks), json!(are_listed.then_some(&marks)));
        all.push((json!(rows.concat()), marks.clone(), Needs::SizeUnlessSquare));
        all.push((json!(rows), marks, Needs::Nothing));
    }
    let has_gap = cells.concat().contains(&0);
    for (symbols, marks) in [
        ([".", "X", "O"], json!(null)),
        (["_", "x", "o"], json!([])),
        ([" ", "X", "O"], json!(null)),
        (["e", "R", "Y"], json!(["e", "R", "Y"])),
        (["-", "O", "X"], json!(["-", "O", "X"])),
        (["0", "1", "2"], json!([0, 1, 2])),
        (["⬜\u{fe0f}", "❌", "🧑‍🚀"], json!(["⬜", "❌\u{fe0f}", "🧑‍🚀"])),
    ] {
        let (rows, spaced) = (strings(cells, symbols, ""), strings(cells, symbols, " "));
        let is_spacing_plain = !marks[0].is_null() || (has_gap && symbols[0] != " ");
        // Three spaced rows of two are also a square as written.
        let is_square_as_written = spaced.len() == 2 * cells[0].len() - 1;
        let spacing =
            if is_spacing_plain && !is_square_as_written { Needs::Nothing } else { Needs::Size };
        let padded = [
            json!(format!("\n    {}\n  ", rows.join("\n    "))),
            json!(rows.join(" / ")),
            json!(spaced.join(" / ")),
        ];
        // So are five such rows of two, with a space at each end.
        let framing = if spaced.len() == 2 * cells[0].len() + 1 { Needs::Size } else { spacing };
        let framed = json!(Vec::from_iter(spaced.iter().map(|row| format!(" {row} "))));
        let padded = padded.map(|board| (board, spacing)).into_iter().chain([(framed, framing)]);
        all.extend(
            [
                (json!(rows), Needs::Nothing),
                (json!(rows.join("\n")), Needs::Nothing),
                (json!(format!("\r\n{}\r\n\r\n", rows.join("\r\n"))), Needs::Nothing),
                (json!(rows.join("/")), Needs::Nothing),
                (json!(rows.concat()), Needs::SizeUnlessSquare),
                (json!(spaced), spacing),
                (json!(spaced.join("\n") + "\n"), spacing),
                (json!(spaced.join(" ")), Needs::Size),
            ]
            .into_iter()
            .chain(padded.filter(|_| symbols[0] != " "))
            .map(|(board, needs)| (board, marks.clone(), needs)),
        );
    }
    all
}

fn random_board(server: &Server, random: &mut StdRng, rules: &Value) -> Cells {
    let game = server.create(json!({"rules": rules}));
    for _ in 0..random.random_range(1..30) {
        let open = server.get(&format!("{game}/legal-moves")).json;
        if let Some(point) = open["moves"].as_array().unwrap().choose(random) {
            server.post(&format!("{game}/move"), json!({"row": point[0], "col": point[1]}));
        }
    }
    serde_json::from_value(server.get(&game).json["board"].take()).unwrap()
}

#[test]
fn every_respelling_of_a_random_board_gets_the_clean_answer() {
    let (server, mut random) = (Server::start(), StdRng::seed_from_u64(11));
    for round in 0..60 {
        let rows = random.random_range(3..=5);
        let cols = if round % 2 == 0 { rows } else { random.random_range(2..=6) };
        let k = random.random_range(3..=4);
        let sized = json!({"rows": rows, "cols": cols, "k": k});
        let cells = random_board(&server, &mut random, &sized);
        let stone = cells.concat().iter().rposition(|&cell| cell > 0).unwrap();
        // The witness names every stone, so an equal answer means an equal board.
        let judge = |board: &Value, marks: &Value, rules: &Value| {
            let body = json!({"board": board, "marks": marks, "rules": rules, "witness": true});
            server.post("/validate", body).text
        };
        let look = |board: &Value, marks: &Value| {
            let body = json!({"board": board, "marks": marks, "k": k, "row": stone / cols, "col": stone % cols});
            server.post("/winning-move", body).text
        };
        let (clean, lines) =
            (judge(&json!(cells), &json!(null), &sized), look(&json!(cells), &json!(null)));
        assert!(clean.starts_with(r#"{"valid":true"#) && lines.starts_with(r#"{"winning""#));
        for (board, marks, needs) in respellings(&cells) {
            assert_eq!(judge(&board, &marks, &sized), clean, "{board} on {sized}");
            if needs == Needs::Nothing || (needs == Needs::SizeUnlessSquare && rows == cols) {
                assert_eq!(judge(&board, &marks, &json!({"k": k})), clean, "{board}");
                assert_eq!(look(&board, &marks), lines, "{board}");
            }
        }
    }
}

#[test]
fn the_size_decides_between_two_readings() {
    let server = Server::start();
    let judge =
        |board: &Value, rules| server.post("/winner", json!({"board": board, "rules": rules}));
    let nine = json!(["O", "X", "O", "X", "X", "X", "X", "O", "O"]);
    judge(&nine, json!({"k": 3})).has(json!({"lines": [{"from": [1, 0], "to": [1, 2]}]}));
    let column = json!(["X", "X", "X", "O", ".", "O", ".", ".", "."]);
    judge(&column, json!({"rows": 9, "cols": 1, "k": 3}))
        .has(json!({"lines": [{"from": [0, 0], "to": [2, 0]}]}));

    let full = json!(["X X O", "O O X", "X O X"]);
    judge(&full, json!({"size": 3})).has(json!({"result": "Draw"}));
    judge(&full, json!({"rows": 3, "cols": 5, "k": 3})).has(json!({"result": "Pending"}));
    judge(&full, json!({"k": 3})).refused(422, "invalid_board").saying("only spacing");
    for padded in [
        json!("  XXO\n  OOX\n  XOX"),
        json!("XXO / OOX / XOX"),
        json!([" X X O", " O O X", " X O X"]),
    ] {
        judge(&padded, json!({"size": 3})).has(json!({"result": "Draw"}));
        judge(&padded, json!({"k": 3})).refused(422, "invalid_board");
    }
    judge(&json!("XOX \nOXO \n   "), json!({"size": 3})).has(json!({"result": "Pending"}));
    judge(&json!(["X O .", "O X  ", "O . X"]), json!({"k": 3})).refused(422, "unreachable_board");

    // With no size, these read as they are written.
    judge(&json!(["X   X", "O    ", "  O X"]), json!({"k": 2})).has(json!({"result": "Pending"}));
    judge(&json!(["X X", ". .", "O ."]), json!({"k": 2})).has(json!({"result": "Pending"}));
    judge(&json!(["X", "X", "O", "."]), json!({"k": 2}))
        .has(json!({"lines": [{"from": [0, 0], "to": [1, 0]}]}));
}

#[test]
fn an_ambiguous_or_faulty_board_is_told_the_spelling_to_use() {
    let server = Server::start();
    for (board, marks, pointer, words) in [
        (json!([[1, -1], [2, 0]]), json!(null), "/board/1/0", "both -1 and 2"),
        (json!([[1, 0.5], [0, 0]]), json!(null), "/board/0/1", "a whole number"),
        (json!([[1e300]]), json!(null), "/board/0/0", "a whole number"),
        (json!([0, 1, "X", 0]), json!(null), "/board/2", "mixes spellings"),
        (json!(["X", "O", []]), json!(null), "/board/2", "mixes spellings"),
        (json!(["RY", ".."]), json!(null), "/board/0", "\"marks\": ["),
        (json!([0, 0, 0, 0, 0]), json!(null), "/board", "5 cells do not make a square"),
        (json!("RY/.X"), json!([".", "R", "Y"]), "/board", "\"X\" is not one of `marks`"),
        (
            json!(["RY .", "...."]),
            json!([".", "R", "Y"]),
            "/board/0",
            "\" \" is not one of `marks`",
        ),
        (json!([[1, 0], [0, 0]]), json!([".", "R", "Y"]), "/board/0/0", "1 is not one of `marks`"),
        (json!(["R"]), json!(["R", "Y"]), "/marks", "the empty cell's mark"),
        (json!(["R"]), json!(["R", "Y", ""]), "/marks", "comes first"),
        (json!(["R"]), json!([".", "R", "R"]), "/marks", "listed twice"),
    ] {
        let reply = server.post("/winner", json!({"board": board, "marks": marks}));
        reply.refused(422, "invalid_board").with(json!({"pointer": pointer})).saying(words);
    }
    server
        .post("/winner", json!({"board": vec![0; 41], "rules": "connect-four"}))
        .refused(422, "invalid_board")
        .saying("41 cells, but a 6×7 board has 42");
}

#[test]
fn each_spelling_holds_a_million_cells_and_no_more() {
    let server = Server::start();
    for (side, status) in [(1000, 200), (1001, 422)] {
        let row = "X".to_owned() + &".".repeat(side - 1);
        let spaced = Vec::from_iter(row.chars().map(String::from)).join(" ");
        for board in [
            json!(vec![1; side * side]),
            json!(row.repeat(side)),
            json!(vec![row.as_str(); side].join("\n")),
            json!(vec![spaced; side]),
        ] {
            let reply = server
                .post("/winning-move", json!({"board": board, "row": 0, "col": 0, "k": side}));
            assert_eq!(reply.status, status);
            assert!(
                reply.json["winning"] == true || reply.text.contains("1,000,000"),
                "{}",
                reply.text
            );
        }
    }
}

#[test]
fn a_move_list_may_have_numbers_objects_and_other_letters() {
    let server = Server::start();
    let board = |body: Value| server.post("/games", body).has(json!({})).json["board"].take();
    let clean = board(json!({"rules": "gomoku", "moves": [[7, 7], [6, 8], [14, 14]]}));
    for (moves, letters) in [
        (json!("h8_i9_o1"), None),
        (json!("1. h8 i9\n2. o1"), None),
        (json!("1.h8 2.i9 3.o1"), None),
        (json!("1) h8i9, 3) o1"), None),
        (json!("H8 J9 P1"), Some("skip_i")),
        (json!([{"row": 7, "col": 7}, {"row": 6, "col": 8, "player": 2}, [14.0, 14.0]]), None),
    ] {
        assert_eq!(board(json!({"rules": "gomoku", "moves": moves, "letters": letters})), clean);
    }
    let clean = board(json!({"rules": "connect-four", "moves": [3, 3, 0]}));
    for (rules, moves) in [
        ("connect4", json!("1. 4 4 2. 1")),
        ("Connect Four", json!("1.44 2.1")),
        ("CONNECT_FOUR", json!([{"col": 3}, {"col": 3}, 0.0])),
    ] {
        assert_eq!(board(json!({"rules": rules, "moves": moves})), clean);
    }
}

#[test]
fn an_ambiguous_move_list_is_told_the_spelling_to_use() {
    let server = Server::start();
    for (rules, moves, letters, code, words) in [
        ("tictactoe", json!([4, 0]), None, "invalid_request", "write it as [row, col]"),
        (
            "gomoku",
            json!("h8 p1"),
            None,
            "out_of_bounds",
            "`p`, one past the last; if your columns skip the letter I, set `letters` to `skip_i`",
        ),
        ("gomoku", json!("h8 i9"), Some("skip_i"), "invalid_request", "no column I"),
        ("gomoku", json!("1. h8 i9 4. a1"), None, "invalid_request", "should be 2"),
        ("connect4", json!("4.4.5.3"), None, "invalid_request", "should be 1"),
        ("connect4", json!("1.442.53"), None, "invalid_request", "found '.'"),
    ] {
        let reply =
            server.post("/winner", json!({"rules": rules, "moves": moves, "letters": letters}));
        reply.refused(422, code).saying(words);
    }
}

#[test]
fn a_games_answers_can_be_sent_back_as_they_are() {
    let server = Server::start();
    let game = server
        .create(json!({"rules": "connect-four", "moves": "445566", "clock": {"initial_ms": 9000}}));
    let (state, page) = (server.get(&game).json, server.get(&format!("{game}/moves")).json);
    server.post("/winner", page.clone()).has(json!({"next": 1}));
    server.post("/analyze", page.clone()).has(json!({"value": "win", "plies": 1}));
    server.post("/games", page).has(json!({"board": state["board"], "rules": state["rules"]}));
    server.post("/games", json!({"clock": state["clock"]})).has(json!({"clock": state["clock"]}));
    let first_page = server.get(&format!("{game}/moves?limit=4")).json;
    server.post("/winner", first_page).refused(422, "invalid_request").saying("4 of the game's 6");
}

#[test]
fn under_caro_overline_six_win_unless_both_ends_are_blocked() {
    let server = Server::start();
    for (row, wins) in
        [("OXXXXXX.", true), ("OXXXXXX", true), ("OXXXXXXO", false), ("OXXXXXO", false)]
    {
        let body = json!({"board": [row], "row": 0, "col": 3, "k": 5, "win": "caro_overline"});
        server.post("/winning-move", body).has(json!({"winning": wins}));
    }
}
