use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use super::{run, start};
use crate::harness::{Server, inarow};

#[test]
fn each_line_gets_the_answer_of_the_route_in_order() {
    let seeded = |rules, moves, nodes| json!({"rules": rules, "moves": moves, "seed": 3, "max_nodes": nodes, "time_ms": 10_000});
    // The first takes longest, so the others are ready before it.
    let requests = [
        seeded("renju", "h8 i9 j7", 50_000),
        seeded("tic-tac-toe", "b2", 100),
        json!({"moves": "a1 a1"}),
        seeded("connect6", "j10 k11 k9", 1000),
        json!({"moves": "a1", "depth": 3}),
        seeded("connect-four", "4455", 1000),
    ];
    let ran = run(
        &["analyze", "--threads=3"],
        requests.each_ref().map(|line| format!("{line}\n")).concat(),
    );
    let server = Server::start();
    assert_eq!(ran.json_lines(), requests.map(|request| server.post("/analyze", request).json));
    assert_eq!((ran.status, &*ran.errors), (1, ""));
}

#[test]
fn a_line_overrides_the_flags() {
    let lines = "4455\n{\"rules\": \"tic-tac-toe\", \"moves\": \"b2\", \"all_moves\": false}";
    let ran = run(&["analyze", "--rules", "connect-four", "--all-moves", "--exact"], lines);
    let [first, second] = &ran.json_lines()[..] else { panic!("{}", ran.output) };
    assert_eq!((&first["plies"], first["moves"].as_array().unwrap().len()), (&json!(3), 7));
    assert_eq!((&second["value"], second.get("moves"), ran.status), (&json!("draw"), None, 0));
}

#[test]
fn exact_gives_the_published_values_of_small_boards() {
    // Three in a row on 4×3 is won by the fourth stone, and four on 4×4 is drawn.
    let lines = r#"{"rules": {"rows": 3, "cols": 4, "k": 3}, "moves": []}
        {"rules": {"size": 4, "k": 4}, "moves": []}"#;
    let answers = run(&["analyze", "--exact"], lines).json_lines();
    assert_eq!((&answers[0]["value"], &answers[0]["plies"]), (&json!("win"), &json!(7)));
    assert_eq!(answers[1]["value"], "draw");
}

/// From renju-note/quintet and dhbloo/rapfi#8. The server would not give them the time.
#[test]
fn long_wins_in_renju_are_proven() {
    let crowded = "h4 i5 g4 f5 d5 j6 l6 e6 k6 k7 g6 f7 i7 k8 h7 j8 i8 g8 h8 k9 f8 j9 m9 i9 l9 h9 g9 \
                   l10 j10 h10 i10 g10 e10 f10 g11";
    // This is four plies into the source's win, the whole of which is too long to find.
    let overlines = "h8h9h6i10i6i9g9g8j11i7i8k8j9h7j7j8h10f8f7l10g6f6k10l8l11m12j12i11j13j10k9l9m8m13\
                     h5i4k6j6i5j5k11i13i12k14l6n11j15j14g4f3m10o10l13h12g11g2i14k12e11d11";
    for (moves, max_nodes, best) in [
        (crowded, 2_000_000, [4, 10]),
        ("g5 h6 g7 h7 h8 f7 f8 g8", 12_000_000, [9, 5]),
        (overlines, 8_000_000, [5, 4]),
    ] {
        let request = json!({"rules": "renju", "moves": moves, "seed": 2, "max_nodes": max_nodes, "time_ms": 3_600_000});
        let found = run(&["analyze"], request.to_string()).json_lines().remove(0);
        assert_eq!((&found["value"], &found["best"]), (&json!("win"), &json!(best)));
    }
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let utf16 = "\u{feff}4455\r\n44556\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = ["4455\n44556\n", "\u{feff}4455\r\n\r\n \t\r\n44556", "\n 4455 \r44556\r"];
    for bytes in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([utf16]) {
        let ran = run(&["analyze", "--rules", "Connect Four", "--exact"], bytes);
        let values = Vec::from_iter(ran.json_lines().iter().map(|line| line["value"].clone()));
        assert_eq!((json!(values), ran.status), (json!(["win", "loss"]), 0));
    }
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_next_is_read() {
    let answers = run(&["analyze"], "4".repeat(40 << 20) + "\nb2").json_lines();
    assert_eq!((&answers[0]["code"], &answers[1]["value"]), (&json!("too_large"), &json!("draw")));
}

#[test]
fn it_answers_each_line_at_once_and_ends_quietly_when_its_reader_does() {
    let mut child = start(inarow().arg("analyze"));
    let (mut input, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "b2").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert!(answer.starts_with(r#"{"value":"draw""#));
    writeln!(input, "b2").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn a_missing_file_and_unknown_rules_are_named() {
    let ran = run(&["analyze", "absent.txt"], "");
    assert!(ran.status == 1 && ran.errors.starts_with("inarow: cannot read absent.txt"));
    let ran = run(&["analyze", "--rules", "chess"], "");
    assert!(ran.status == 2 && ran.errors.contains("connect-four"), "{}", ran.errors);
}

#[test]
fn a_line_of_another_kind_of_file_is_never_taken_for_a_string_of_moves() {
    let lines = "[3, 3, 4, 4]\n[[5, 3], [4, 3], [5, 4], [4, 4]]\n4 4 5 5\n4455 3\n4455,-3\n,\n[";
    let answers = run(&["analyze", "--rules=connect-four"], lines).json_lines();
    let said = answers.iter().map(|line| line.get("code").unwrap_or(&line["best"]));
    let refused = "invalid_request";
    let wanted = json!([[5, 2], [5, 2], [5, 2], refused, refused, refused, "malformed_json"]);
    assert_eq!(json!(Vec::from_iter(said)), wanted);
}

#[test]
fn other_weights_are_used_and_a_wrong_file_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, inarow::search::tools::untrained_weights()).unwrap();
    let line = r#"{"rules": "gomoku", "moves": "h8 a1", "max_nodes": 200}"#;
    let with = |path| run(&["analyze", "--weights", path], line);
    let paths = [file.path().to_str().unwrap(), "src/search/patterns/network/weights.bin"];
    let [blank, shipped] = paths.map(|path| with(path).json_lines()[0]["score"].as_f64().unwrap());
    assert!((0.4..0.6).contains(&blank) && shipped > 0.7, "{blank} {shipped}");
    let refused = with("README.md");
    assert!(refused.status == 2 && refused.errors.contains("not weights"), "{}", refused.errors);
}
