//! What every route has in common: how bodies are read, and how refusals look.

use serde_json::json;

use crate::harness::Server;

#[test]
fn a_body_reads_the_same_however_it_was_saved() {
    let server = Server::start();
    let text = "\r\n{\"moves\": \"a1\",\r\n\r\n \"rules\": null}\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    for body in
        [text.into(), marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        let client = server.header("content-type", "application/x-www-form-urlencoded");
        client.send("POST", "/winner", &body).has(json!({"next": 2}));
    }
    server.send("POST", "/games", b" \r\n").has(json!({"version": 0}));
}

#[test]
fn a_body_that_is_not_a_json_object_is_refused() {
    let server = Server::start();
    for body in [&b"{"[..], b"{'moves': []}", b"{\"bord\": [", b"{} {}", b"{\"moves\": \"\xff\"}"] {
        server.send("POST", "/winner", body).refused(400, "malformed_json");
    }
    for body in ["[]", "null", "[[[0, 0]], null, null]", r#"{"moves": [], "moves": []}"#] {
        server.send("POST", "/winner", body.as_bytes()).refused(422, "invalid_request");
    }
    let deep = format!(r#"{{"moves": {}{}}}"#, "[".repeat(100_000), "]".repeat(100_000));
    server.send("POST", "/winner", deep.as_bytes()).refused(422, "invalid_request");
}

#[test]
fn an_unknown_or_missing_field_is_named() {
    let server = Server::start();
    let reply = server.post("/games", json!({"gravty": true})).refused(422, "invalid_request");
    reply.saying("gravty").with(json!({"pointer": "/gravty"}));
    server.post("/games", json!({"witness": true})).refused(422, "invalid_request");
    server.post("/validate", json!({})).refused(422, "invalid_request").saying("`board`");
    let reply =
        server.post("/games", json!({"é".repeat(50_000): 1})).refused(422, "invalid_request");
    assert!(reply.text.len() < 2000);
}

#[test]
fn a_string_holds_four_mebibytes() {
    let server = Server::start();
    let judge = |length: usize| {
        server.post("/winner", json!({"moves": "a1".to_owned() + &" ".repeat(length - 2)}))
    };
    judge(4 << 20).has(json!({"next": 2}));
    judge((4 << 20) + 1).refused(422, "invalid_request").saying("4 MiB");
    // An escaped quote does not end a string, and an escaped backslash does not prolong one.
    server
        .post("/winner", json!({"rules": "\"x".repeat(2 << 20)}))
        .refused(422, "invalid_request")
        .saying("4 MiB");
    let padded = format!(r#"{{"rules": "\\"{}}}"#, " ".repeat(5 << 20));
    server.send("POST", "/winner", padded.as_bytes()).refused(422, "invalid_rules");
}

#[test]
fn a_body_past_its_limit_is_refused() {
    let server = Server::start();
    let undo = server.create(json!({"moves": "a1"})) + "/undo";
    server.send("POST", &undo, &[b' '; 16 * 1024 + 1]).refused(413, "too_large");
    server.send("POST", &undo, &[b' '; 16 * 1024]).has(json!({"move_count": 0}));
    server.send("POST", "/games", &vec![b' '; (32 << 20) + 1]).refused(413, "too_large");
    server.send("POST", "/games", &vec![b' '; 32 << 20]).has(json!({"version": 0}));
}

#[test]
fn unknown_paths_and_wrong_methods_are_problems() {
    let server = Server::start();
    for path in ["/nowhere", "/games/nope", "/games/%FF", "/docs/nope.js"] {
        server.get(path).refused(404, "not_found");
    }
    assert_eq!(server.get("/winner").refused(405, "method_not_allowed").header("allow"), "POST");
    server.post("/openapi.yaml", json!({})).refused(405, "method_not_allowed");
}

#[test]
fn a_wrong_body_is_told_so_in_plain_words() {
    let server = Server::start();
    for (path, body, words) in [
        (
            "/winner",
            "[[1, 0], [0, 0]]",
            "the body must be a JSON object, with named fields in braces, but is a list",
        ),
        ("/winner", r#"{"board": {"a": 1}}"#, "a list of cells, or a string, but is an object"),
        (
            "/winner",
            r#"{"moves": [[1, "b"]]}"#,
            r#"`moves[0][1]` must be a whole number, but is the text "b""#,
        ),
        ("/winner", r#"{"moves": [[1, 2, 1, 0, 0]]}"#, "but is a list of 5"),
        ("/winner", r#"{"moves": [{"row": 1}]}"#, "`moves[0]` needs the field `col`"),
        (
            "/winner",
            r#"{"rules": {"k": 2.5}}"#,
            "`rules.k` must be a whole number that is not negative, but is 2.5",
        ),
        (
            "/winner",
            r#"{"rules": {"gravity": "a, expected b"}}"#,
            r#"true or false, but is the text "a, expected b""#,
        ),
        ("/winner", r#"{"bord": 1}"#, "there is no field `bord`; use one of `moves`, `board`"),
        ("/winner", r#"{"moves": "", "moves": ""}"#, "the body has `moves` twice"),
        ("/winner", "{'moves': []}", "at line 1, column 2, a field's name goes in double quotes"),
        ("/winner", r#"{"board": [None]}"#, "null in small letters"),
        ("/winner", "{\"board\": \"XO\nOX\"}", "write it as \\n"),
        ("/winner", r#"{"moves": ["#, "ends too soon"),
        ("/import?game=two", "(;)", "`game` in the query must be a whole number"),
        (
            "/import?format=pdf",
            "(;)",
            "`format` in the query must be one of `psq`, `sgf`, `text`, `pgn`",
        ),
    ] {
        let reply = server.send("POST", path, body.as_bytes()).saying(words);
        assert!(!reply.text.contains("invalid type"), "{}", reply.text);
    }
}

#[test]
fn a_whole_float_is_an_integer() {
    let server = Server::start();
    let game =
        server.create(json!({"rules": {"size": 4.0, "k": 3.0}, "clock": {"initial_ms": 6e4}}));
    server
        .post(
            &format!("{game}/move"),
            json!({"row": 3.0, "col": 1.0, "player": 1.0, "version": 0.0}),
        )
        .has(json!({"last_move": {"row": 3, "col": 1, "player": 1}}));
    server
        .post("/winning-move", json!({"board": [[1.0]], "row": 0.0, "col": 0.0, "k": 1.0}))
        .has(json!({"winning": true}));
}
