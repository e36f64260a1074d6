//! PlayOK's files, text with results, and saved games with passes.

use serde_json::json;

use crate::harness::{Client, Reply, Server, seated};

const PLAYOK: &str = "[Site \"PlayOK\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n1. c3 d4 2. k9 black 3.\ne5 f6 1-0\n\n";

#[track_caller]
fn import(server: &Client, query: &str, file: &str) -> Reply {
    server.send("POST", &format!("/import?{query}"), file.as_bytes())
}

#[test]
fn playoks_score_is_the_openers_whatever_their_colour() {
    let server = Server::start();
    for (moves, winner) in [
        ("1. a1 b2 2. c3 white 3. -- d4 1-0", 1),
        ("1. a1 b2 2. c3 black 3. d4 1-0", 2),
        ("1. a1 b2 2. c3 d4 3. e5 -- 4. black f6 0-1", 2),
        ("1. a1 b2 2. c3 d4 3. e5 -- 4. white -- 5. f6 0-1", 1),
    ] {
        import(&server, "format=pgn", moves)
            .has(json!({"recorded/winner": winner, "next": 1, "rules/win": "exact"}));
    }
}

#[test]
fn a_playok_file_reads_the_same_however_it_was_saved() {
    let server = Server::start();
    let clean = import(&server, "", PLAYOK).has(json!({"moves/0": [12, 2], "games": 1})).json;
    for file in [
        format!("\u{feff}{PLAYOK}"),
        PLAYOK.replace('\n', "\r\n"),
        PLAYOK.replace('\n', ""),
        PLAYOK.to_uppercase(),
    ] {
        assert_eq!(import(&server, "", &file).json, clean, "{file:?}");
    }
    import(&server, "game=3", &PLAYOK.repeat(3)).has(json!({"games": 3, "moves": clean["moves"]}));
    import(&server, "game=2", PLAYOK).refused(422, "invalid_request");
    for (old, new, cause) in [
        ("d4 ", "", "missing"),
        ("f6 1-0", "f6 0-1", "differs"),
        ("f6", "white", "once"),
        ("f6", "?", "line 6"),
    ] {
        import(&server, "", &PLAYOK.replace(old, new)).refused(422, "invalid_record").saying(cause);
    }
    import(&server, "", &PLAYOK.replace("61,15", "20")).refused(422, "unsupported");
}

#[test]
fn text_may_hold_results_brackets_and_a_game_on_each_line() {
    let server = Server::start();
    let two = "1. (h8 i9) 2. (j10 pass) 1-0\r\n\r\nh8 a1 1/2-1/2\r\n";
    import(&server, "format=text", two).refused(422, "invalid_request").saying("`game=`");
    let first = json!({"games": 2, "moves/3": "pass", "rules/passes": true, "recorded/winner": 1});
    import(&server, "format=text&game=1", two).has(first);
    import(&server, "format=text&game=2", two)
        .has(json!({"moves": [[7, 7], [14, 0]], "recorded/winner": null}));
    import(&server, "format=text&game=3", two).refused(422, "invalid_request");
    import(&server, "format=text&rules=connect-four", "(1) 4 (2) 4")
        .refused(422, "invalid_request");
    // This `1)` is a move, and no move number.
    import(&server, "format=text&rules=connect-four", "(4 1) 3")
        .has(json!({"moves": [[5, 3], [5, 0], [5, 2]]}));
}

#[test]
fn another_game_is_named_and_refused() {
    let server = Server::start();
    let pente = "(;GM[4]SZ[19]RU[NinukiRenju];B[jj])";
    import(&server, "", pente).refused(422, "unsupported").saying("Ninuki");
    import(&server, "rules=gomoku", pente).has(json!({"next": 2}));
    server
        .send("POST", "/import", b"\xffRenLib\xff\x03\x04")
        .refused(422, "unsupported")
        .saying("RenLib");
    for (name, win) in [("Swap2", "exact"), ("Freestyle Swap2", "at_least")] {
        import(&server, "", &format!("(;SZ[15]RU[{name}];B[hh])")).has(json!({"rules/win": win}));
    }
}

#[test]
fn a_saved_game_keeps_its_passes() {
    let server = Server::start();
    let rules = json!({"preset": "renju", "passes": true});
    let clock = json!({"initial_ms": 600_000, "increment_ms": 2500});
    let (game, [x, o]) = seated(&server, json!({"rules": rules, "opening": "pro", "clock": clock}));
    for (user, row) in [(&x, 7), (&o, 6), (&x, 0)] {
        user.play(&game, row, 7);
    }
    o.act(&game, "pass", json!({}));
    let shown = x.act(&game, "resign", json!({})).json;
    let export = |format| server.get(&format!("{game}/record?format={format}"));
    let (sgf, date) = (export("sgf").text, &shown["created_at"].as_str().unwrap()[..10]);
    assert!(
        sgf.contains(&format!("RU[Renju]XP[1]XO[pro]DT[{date}]TM[600]OT[2.5 fischer]RE[W+R]")),
        "{sgf}"
    );
    let same = json!({"moves": [[7, 7], [6, 7], [0, 7], "pass"], "rules": shown["rules"]});
    import(&server, "", &sgf)
        .has(same.clone())
        .has(json!({"recorded": {"winner": 2, "end": "resignation"}}));
    import(&server, "format=text&rules=renju", &export("text").text).has(same);
    export("psq").refused(422, "unsupported").saying("pass");
    export("pgn").refused(422, "unsupported");
}

#[test]
fn free_cells_may_hold_their_own_numbers() {
    let server = Server::start();
    for board in [
        json!("X23/4O6/789"),
        json!(["X12", "3O5", "678"]),
        json!([["X", 2, 3], [4, "O", "6"], [7, 8, 9]]),
    ] {
        server
            .post("/games", json!({"board": board}))
            .has(json!({"board": [[1, 0, 0], [0, 2, 0], [0, 0, 0]]}));
    }
    server.post("/winner", json!({"board": "X23/4O6/798"})).refused(422, "invalid_board");
}

#[test]
fn an_sgf_has_the_passes_that_it_needs_and_no_others() {
    let server = Server::start();
    for (nodes, expected) in [
        ("RE[0];B[hh];W[hi];B[];W[]", json!({"end": "passes"})),
        ("AB[fh][gh][hh][ih]AW[jj]PL[W];W[];B[eh]", json!({"winner": 1})),
        ("PL[W];W[hh]", json!({"moves": ["pass", [7, 7]]})),
    ] {
        import(&server, "", &format!("(;GM[4]SZ[15]{nodes})")).has(expected);
    }
}
