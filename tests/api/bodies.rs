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
    server.post("/games", json!({"board": []})).refused(422, "invalid_request");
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
