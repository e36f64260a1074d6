//! psq and SGF, in and out.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;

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
        ("Piskvorky 15x15\n8,8\n-1\nPiskvorky 15x15\n9,9\n", "line 4 begins a second game"),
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
    for file in ["(;AB[hh])", "(;B[hh];W[])", "(;B[tt])"] {
        server.send("POST", "/import", file.as_bytes()).refused(422, "unsupported");
    }
    for (file, code) in [
        ("(;B[hh];W[hh])", "cell_occupied"),
        ("(;B[hh];B[ii])", "not_your_turn"),
        ("Piskvorky 9x9\n1,1\n0,1\n", "out_of_bounds"),
    ] {
        server
            .send("POST", "/import", file.as_bytes())
            .refused(422, code)
            .with(json!({"move_index": 1}));
    }
    server.send("POST", "/import?rule=renju", PSQ.as_bytes()).refused(422, "invalid_request");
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
fn export_and_import_round_trip() {
    let (server, mut random) = (Server::start(), StdRng::seed_from_u64(5));
    let presets =
        ["tic-tac-toe", "connect-four", "gomoku", "gomoku-standard", "renju", "caro", "connect6"];
    for (round, preset) in presets.into_iter().cycle().take(42).enumerate() {
        let [rows, cols] = [(); 2].map(|()| random.random_range(1..=[9, 26, 52][round % 3]));
        let game = server.create(json!({"rules": {"preset": preset, "rows": rows, "cols": cols}}));
        for _ in 0..random.random_range(0..60) {
            let row = (preset != "connect-four").then(|| random.random_range(0..rows));
            server.post(
                &format!("{game}/move"),
                json!({"row": row, "col": random.random_range(0..cols)}),
            );
        }
        let (state, page) = (server.get(&game).json, server.get(&format!("{game}/moves")).json);
        let moves = Vec::from_iter(
            page["moves"]
                .as_array()
                .unwrap()
                .iter()
                .map(|stone| json!([stone["row"], stone["col"]])),
        );
        let record = |format| server.get(&format!("{game}/record?format={format}"));
        for format in ["psq", "sgf"] {
            let imported = server.send(
                "POST",
                &format!("/import?rules={preset}"),
                record(format).text.as_bytes(),
            );
            imported.has(json!({"rules": state["rules"], "moves": moves, "end": state["end"], "winner": state["winner"]}));
        }
        if cols <= if preset == "connect-four" { 9 } else { 26 } {
            let copy =
                server.create(json!({"rules": state["rules"], "moves": record("text").text}));
            assert_eq!(server.get(&format!("{copy}/moves")).json, page);
        } else {
            record("text").refused(422, "unsupported");
        }
    }
}

#[test]
fn a_game_that_a_format_cannot_hold_is_unsupported() {
    let server = Server::start();
    for (rules, refused) in [
        (json!({"unbounded": true, "k": 5}), "psq sgf text"),
        (json!({"players": 3}), "psq sgf"),
        (json!({"turns": "free"}), "psq text"),
        (json!({"size": 53}), "sgf text"),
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
