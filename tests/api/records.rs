//! psq, SGF and text, in and out.

use std::collections::BTreeSet;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::harness::Server;

const PSQ: &str =
    "Piskvorky 20x15, 11:11, 0\n8,7,120\n20,15\n1,2,0\none.zip\n5inarow.exe\n-1\n2,Renju\n";
const SGF: &str = "(;GM[1]SZ[20:15]C[a \\] and a (;B[aa\\])];B[hg];;W[to](;B[ab]5A[aa][bb])(;AB[cc];B[dd]))(;B[ee])";

#[test]
fn a_record_reads_the_same_however_it_was_saved() {
    let server = Server::start();
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let mut files = vec![
        b"Piskvorky 20x15\n8,7\n20,15\n1,2\n2,Renju".to_vec(),
        b"Piskvorky 20x15\n8,7\n20,15\n1,2".to_vec(),
        b"Piskvorky 20x15\n8,7\n20,15\n1,2\n\xcc\xec\xd4\xaa\n0".to_vec(),
        b"(;SiZe[20:15]C[\xcc\xec\xff];Black[hg];White[to];Black[ab])".to_vec(),
        // In Shift JIS, these characters end in the bytes of `\` and `]`.
        b"(;CA[Shift_JIS]SZ[20:15]C[\x95\x5c];B[hg]C[\x83\x5d];W[to];B[ab])".to_vec(),
    ];
    for text in [PSQ, SGF] {
        let spaced = format!(
            "\n {}\n\n",
            text.replace(',', " , ").replace('\n', "\n\n").replace("];", "]\r\n ;")
        );
        let texts = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            spaced,
            text.to_uppercase(),
            text.to_lowercase(),
        ];
        files.extend(texts.map(String::into_bytes).into_iter().chain([utf16(text), text.into()]));
    }
    for file in files {
        let reply = server.send("POST", "/import?rules=Caro", &file);
        let reply =
            reply.has(json!({"result": "Pending", "next": 2, "moves": [[6, 7], [14, 19], [1, 0]]}));
        let rules = &reply.json["rules"];
        assert_eq!(
            json!([rules["rows"], rules["cols"], rules["k"], rules["win"]]),
            json!([15, 20, 5, "caro"])
        );
    }
    server
        .send("POST", "/import?rules=go", b"(;B[aa])")
        .refused(422, "invalid_rules")
        .saying("`gomoku`");
    assert_eq!(
        server.send("POST", "/import?format=SGF&rules=connect6", b"Dear all, (;B[ss])").json["rules"]
            ["rows"],
        19
    );
}

#[test]
fn a_damaged_record_is_refused_with_its_line_or_node() {
    let server = Server::start();
    for (file, place) in [
        ("", "line 1"),
        ("8,8,0\n", "line 1"),
        ("Piskvorky 0x15\n", "line 1"),
        ("Piskvorky 15x15\n8,8\noops\n9,9\n", "line 3"),
        ("Piskvorky 15x15\r\n8,8\r\n\r\n9,x,0\r\n-1\r\n", "line 4"),
        ("Piskvorky 15x15\n8;8;0\n9;9;0\n", "line 2"),
        ("Piskvorky 15x15\n8,8,0\n9,", "line 3"),
        ("Piskvorky 15x15\n8,8,0\n9", "line 3"),
        ("Piskvorky 15x15\n8,8,0 9,9,0\n", "line 2"),
        ("()", "node 1"),
        ("Piskvorky 15x15, 11:11, 08,8,09,9,0-1", "--data-binary"),
        ("Piskvorky 15x15\nh8\ni9\n", "line 2"),
        ("Piskvorky 15x15\n8,8,0\nl0,7,120\n-1\n", "line 3"),
        ("(;C[x;B[hh])", "node 1"),
        ("(;B[hh]C[\u{fffd}\\];W[ii]C[x])", "node 1"),
        ("(;B[hh]);W[ii])", "node 1"),
        ("(;SZ[99])", "node 1"),
        ("(;;B[hh];W[h8])", "node 3"),
        ("(;;B[hh];W[é])", "node 3"),
        ("(;;B[hh];[ii])", "node 3"),
        ("(;;B[hh];Wii])", "node 3"),
        ("(;;B[hh];W[ii", "node 3"),
        ("(;;B[hh](;W[ii])", "node 3"),
    ] {
        server
            .send("POST", "/import", file.as_bytes())
            .refused(422, "invalid_record")
            .saying(place);
    }
    for (query, file) in [
        ("", "(;B[aa];AW[hh])"),
        ("rules=connect6", "(;B[hh];W[])"),
        ("rules=connect6", "(;B[tt])"),
    ] {
        server
            .send("POST", &format!("/import?{query}"), file.as_bytes())
            .refused(422, "unsupported");
    }
}

#[test]
fn deep_nesting_and_a_million_empty_nodes_are_read() {
    let server = Server::start();
    let deep = format!("{};B[aa]{}", "(;".repeat(1_000_000), ")".repeat(1_000_000));
    for file in [deep, format!("({}B[aa])", ";".repeat(1_000_000))] {
        server.send("POST", "/import", file.as_bytes()).has(json!({"moves": [[0, 0]]}));
    }
    server
        .send("POST", "/import", format!("({})", ";B[aa]".repeat(1_000_001)).as_bytes())
        .refused(422, "move_limit");
}

#[test]
fn a_file_is_judged_by_the_rules_that_it_names_unless_the_request_names_others() {
    let server = Server::start();
    let rules = |query: &str, file: String| {
        let reply = server.send("POST", &format!("/import{query}"), file.as_bytes()).has(json!({}));
        let rules = &reply.json["rules"];
        format!("{} {}", rules["k"], rules["win"].as_str().unwrap())
    };
    for (name, wanted) in [
        ("0", "5 at_least"),
        ("1", "5 exact"),
        ("4", "5 renju"),
        ("8", "5 caro_overline"),
        ("9", "5 caro"),
        ("Freestyle15", "5 at_least"),
        ("Standard1", "5 exact"),
        ("RENJU", "5 renju"),
        ("RIF rule", "5 renju"),
        ("caro", "5 caro"),
        ("Gomoku Standard", "5 exact"),
        ("Connect6", "6 at_least"),
        ("Standard Renju", "5 renju"),
        ("caro_overline", "5 caro_overline"),
        ("{house rules}", "5 at_least"),
        ("Japanese", "5 at_least"),
    ] {
        assert_eq!(rules("", format!("(;B[hh]RU[{name}])")), wanted, "{name}");
        assert_eq!(rules("?rules=caro", format!("(;RU[{name}])")), "5 caro");
        if name.len() > 1 {
            assert_eq!(rules("", format!("Piskvorky 15x15\n8,8\na.zip\n-1\n2,{name}\n")), wanted);
        }
    }
    let double_three = "(;RU[4];B[ef];W[aa];B[eg];W[ac];B[fh];W[ae];B[gh];W[ag];B[eh])";
    server
        .send("POST", "/import", double_three.as_bytes())
        .has(json!({"winner": 2, "end": "forbidden_move"}));
    server.send("POST", "/import", b"(;RU[{\"k\":}])").refused(422, "invalid_record");
    server
        .send("POST", "/import?rules=%7B%22size%22:9%7D", b"(;SZ[15])")
        .refused(422, "invalid_rules")
        .saying("15×15");
}

#[test]
fn a_stated_result_is_reported_and_the_moves_still_decide() {
    let server = Server::start();
    for (stated, recorded) in [
        ("RE[B+Resign]", json!({"winner": 1, "end": "resignation"})),
        ("RE[w+t]", json!({"winner": 2, "end": "timeout"})),
        ("RE[W+1]", json!({"winner": 2, "end": null})),
        ("RE[Draw]", json!({"winner": null, "end": null})),
        (";W[resign]", json!({"winner": 1, "end": "resignation"})),
        ("RE[Void]", json!(null)),
        ("", json!(null)),
    ] {
        let reply = server.send("POST", "/import", format!("(;B[hh]{stated})").as_bytes());
        reply.has(json!({"result": "Pending", "recorded": recorded}));
    }
}

#[test]
fn any_game_of_a_file_can_be_picked() {
    let server = Server::start();
    for file in [
        "(;B[aa]) (see below) (;B[ba](;W[cc])(;W[dd]))\n(;B[ca])",
        "Piskvorky 9x9\n1,1\n-1\n\u{feff}Piskvorky 9x9\n2,1\n3,3\nPiskvorky 9x9\n3,1\n",
    ] {
        let pick = |query| server.send("POST", &format!("/import{query}"), file.as_bytes());
        pick("").has(json!({"games": 3, "moves": [[0, 0]]}));
        pick("?game=2").has(json!({"games": 3, "moves": [[0, 1], [2, 2]]}));
        pick("?game=3").has(json!({"moves": [[0, 2]]}));
        pick("?game=4").refused(422, "invalid_request").saying("1 to 3");
        pick("?game=0").refused(422, "invalid_request");
    }
    server.send("POST", "/import", b"(;B[aa])(;B[").has(json!({"games": 2}));
    server.send("POST", "/import?game=2", b"(;B[aa])(;B[").refused(422, "invalid_record");
}

#[test]
fn little_golem_files_are_connect6_and_end_on_the_winning_stone() {
    let server = Server::start();
    let import = |file: &str| server.send("POST", "/import", file.as_bytes());
    import("(;B[j10];W[a19b1])").has(json!({"moves": [[9, 9], [0, 0], [18, 1]], "next": 1}));
    import("(;EV[null]SO[http://www.littlegolem.com];B[j10];W[a1])").has(json!({"next": 2}));
    import("(;EV[gomoku.ch.1]SO[littlegolem.com];B[h8];W[i9];B[a1])").has(json!({"next": 2}));
    let won = ";B[j10];W[a1a3];B[j11j12];W[a5a7];B[j13j14];W[a9a11];B[j15s1]";
    let reply = import(&format!("({won})")).has(json!({"result": "A"}));
    assert_eq!(reply.json["moves"].as_array().unwrap().len(), 12);
    import(&format!("({won};W[c1c2])")).refused(422, "game_over");
    import("(;B[j10];W[a1a2a3])").refused(422, "invalid_record");
}

#[test]
fn set_up_stones_are_read_where_play_can_reach_them() {
    let server = Server::start();
    let import = |file: &str| server.send("POST", "/import", file.as_bytes());
    import("(;AB[aa:da][hh]AW[ac:dc];AE[hh];B[ea])").has(json!({"result": "A"}));
    import("(;AB[Aa]SZ[30]PL[W])").has(json!({"moves": [[0, 26]]}));
    import("(;AB[aa][bb])").has(json!({"moves": [[0, 0], "pass", [1, 1]], "next": 2}));
    import("(;AB[aa]PL[B])").has(json!({"moves": [[0, 0], "pass"]}));
    import("(;AB[aa:ea][ac:ec])").refused(422, "unreachable_board").saying("set-up");
    import("(;RU[connect6]AB[aa]PL[B])").refused(422, "unreachable_board").saying("gives the move");
    import("(;SZ[9]AB[jj])").refused(422, "out_of_bounds");
    import(&format!("(;SZ[52]AB{})", "[aa:ZZ]".repeat(400_000))).refused(422, "move_limit");
}

#[test]
fn a_text_file_and_a_latin_1_comment_are_read() {
    let server = Server::start();
    let text = "\u{feff}1. H8 J9\r\n2. A1\r\n";
    server
        .send("POST", "/import?format=text&letters=skip_i", text.as_bytes())
        .has(json!({"moves": [[7, 7], [6, 8], [14, 0]], "games": 1, "recorded": null}));
    server
        .send("POST", "/import", text.as_bytes())
        .refused(422, "invalid_record")
        .saying("format=text");
    server.send("POST", "/import", b"(;B[aa]C[[ol\xe9\\] he said];W[bb])").has(json!({"next": 1}));
}

fn random_rules(random: &mut StdRng, longest_side: u32) -> Value {
    let presets =
        ["tic-tac-toe", "connect-four", "gomoku", "gomoku-standard", "renju", "caro", "connect6"];
    let [rows, cols] = [(); 2].map(|()| random.random_range(1..=longest_side));
    if random.random_bool(0.4) {
        return json!({"preset": presets.choose(random), "rows": rows, "cols": cols});
    }
    json!({
        "rows": rows, "cols": cols, "k": random.random_range(2..6),
        "win": (["at_least", "exact", "caro", "caro_overline"].choose(random)),
        "turns": (["alternate", "connect6", "free"].choose(random)),
        "gravity": random.random_bool(0.4), "misere": random.random_bool(0.3),
        "early_draw": random.random_bool(0.3),
    })
}

/// Plays at random, and may end the game in a way that no stone shows.
fn play_random_game(server: &Server, random: &mut StdRng, rules: &Value) -> String {
    let game = server.create(json!({"rules": rules}));
    let rules = server.get(&game).json["rules"].take();
    for _ in 0..random.random_range(0..60) {
        let [row, col] =
            ["rows", "cols"].map(|side| random.random_range(0..rules[side].as_i64().unwrap()));
        let player = (rules["turns"] == "free").then(|| random.random_range(1..=2));
        let row = (rules["gravity"] == false).then_some(row);
        server.post(&format!("{game}/move"), json!({"row": row, "col": col, "player": player}));
    }
    let endings: [&[_]; _] = [&[], &[("resign", 1)], &[("resign", 2)], &[("draw", 1), ("draw", 2)]];
    for (action, player) in *endings.choose(random).unwrap() {
        server.post(&format!("{game}/{action}"), json!({"player": player}));
    }
    game
}

#[test]
fn a_saved_game_opens_as_the_same_game() {
    let (server, mut random) = (Server::start(), StdRng::seed_from_u64(5));
    let mut ends = BTreeSet::new();
    for round in 0..240 {
        let rules = random_rules(&mut random, [4, 7, 9, 26, 52][round % 5]);
        let game = play_random_game(&server, &mut random, &rules);
        let (state, page) = (server.get(&game).json, server.get(&format!("{game}/moves")).json);
        let by_stones = server.post("/winner", page.clone()).has(json!({})).json;
        let takes_turns = state["rules"]["turns"] != "free";
        let entry = |stone: &Value| match takes_turns {
            true => json!([stone["row"], stone["col"]]),
            false => json!([stone["row"], stone["col"], stone["player"]]),
        };
        let moves = Vec::from_iter(page["moves"].as_array().unwrap().iter().map(entry));
        let reopen = |format: &str, query: &str| {
            let file = server.get(&format!("{game}/record?format={format}"));
            assert_eq!(file.status, 200, "{format} of {rules}");
            let reply = server.send("POST", &format!("/import?{query}"), file.text.as_bytes());
            reply.has(json!({"rules": state["rules"], "moves": moves})).has(by_stones.clone())
        };

        let result = json!({"winner": state["winner"], "end": state["end"]});
        reopen("sgf", "").has(json!({"recorded": (state["game_over"] == true).then_some(result)}));
        ends.insert(state["end"].to_string());
        let named = utf8_percent_encode(&rules.to_string(), NON_ALPHANUMERIC).to_string();
        if takes_turns {
            let query =
                if rules["preset"].is_null() { format!("rules={named}") } else { String::new() };
            reopen("psq", &query);
        }
        let widest = if state["rules"]["gravity"] == true { 9 } else { 26 };
        if takes_turns && rules["cols"].as_u64() <= Some(widest) {
            reopen("text", &format!("format=text&rules={named}"));
        }
    }
    assert!(ends.len() >= 6, "{ends:?}");
}

#[test]
fn a_game_that_a_format_cannot_hold_is_unsupported() {
    let server = Server::start();
    for (rules, refused) in [
        (json!({"unbounded": true, "k": 5}), "psq sgf text"),
        (json!({"players": 3}), "psq sgf"),
        (json!({"turns": "free"}), "psq text"),
        (json!({"size": 53}), "sgf text"),
        (json!({"size": 10, "gravity": true}), "text"),
    ] {
        let game = server.create(json!({"rules": rules}));
        for format in ["psq", "sgf", "text"] {
            let status = server.get(&format!("{game}/record?format={format}")).status;
            assert_eq!(
                status,
                if refused.contains(format) { 422 } else { 200 },
                "{format} of {rules}"
            );
        }
    }
}

#[test]
fn a_file_is_named_for_its_game_and_players() {
    let server = Server::start();
    for rules in [json!("renju"), json!({"preset": "renju", "passes": true})] {
        let settings =
            json!({"rules": rules, "moves": "h8 i9", "access": "seats", "name": "A\"d/a é"});
        let game = server.post("/games", settings);
        let date = &game.json["created_at"].as_str().unwrap()[..10];
        let file = server.get(&format!("{}/record?format=sgf", game.path()));
        assert_eq!(
            file.header("content-disposition"),
            format!(r#"inline; filename="renju-{date}-Ada-2-moves.sgf""#)
        );
    }
}
