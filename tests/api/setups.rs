//! What a game can be created with.

use serde_json::json;

use crate::harness::{Server, User};

#[test]
fn the_stones_of_a_board_cannot_be_taken_back() {
    let server = Server::start();
    let created =
        server.post("/games", json!({"board": ["R..", ".Y.", "..R"], "marks": [".", "R", "Y"]}));
    let game = created.has(json!({"setup": 3, "version": 3, "position": 3, "next": 2})).path();
    server.play(&game, 0, 1);
    let board =
        server.act(&game, "undo", json!({})).has(json!({"move_count": 3})).json["board"].take();
    server.act(&game, "undo", json!({})).refused(409, "nothing_to_undo");
    server.post("/games", json!({"board": board})).has(json!({"board": board}));
}

#[test]
fn a_forbidden_move_has_its_kind_named() {
    let server = Server::start();
    let game = server.create(json!({"rules": "renju", "moves": "g8a1i8a3h7a5h9a7"}));
    let kinds = json!({"forbidden": [[7, 7]], "forbidden_kinds": ["double_three"]});
    server.get(&format!("{game}/legal-moves")).has(kinds);
    server.play(&game, 7, 7).has(json!({"end": "forbidden_move", "forbidden": "double_three"}));
    server.act(&game, "undo", json!({})).has(json!({"forbidden": null}));
}

#[test]
fn bad_settings_are_told_what_to_change() {
    let server = Server::start();
    let swap2 = |rules| json!({"access": "seats", "opening": "swap2", "rules": rules});
    let many = vec!["XXOO".repeat(26); 100];
    for (body, code, pointer, words) in [
        (json!({"move_ms": 1000}), "invalid_request", "/move_ms", "seats"),
        (json!({"first_move_ms": 1000}), "invalid_request", "/first_move_ms", "seats"),
        (json!({"opening": "swap2"}), "invalid_request", "/opening", "seats"),
        (json!({"code": true}), "invalid_request", "/code", "seats"),
        (json!({"name": "Ada"}), "invalid_request", "/name", "seats"),
        (json!({"access": "seats", "move_ms": 0}), "invalid_request", "/move_ms", "from 1"),
        (
            json!({"access": "seats", "move_ms": 9, "rules": {"turns": "free"}}),
            "unsupported",
            "/move_ms",
            "turns",
        ),
        (json!({"access": "seats", "code": true, "bot": {}}), "invalid_request", "/code", "bot"),
        (json!({"access": "seats", "name": "a\nb"}), "invalid_request", "/name", "control"),
        (json!({"access": "seats", "name": "é".repeat(41)}), "invalid_request", "/name", "40"),
        (swap2("connect-four"), "unsupported", "/opening", "gravity"),
        (swap2("connect6"), "unsupported", "/opening", "alternate"),
        (swap2("tic-tac-toe"), "unsupported", "/opening", "4 or more"),
        (json!({"metadata": {"a": "x".repeat(2041)}}), "invalid_request", "/metadata", "2 KiB"),
        (
            json!({"metadata": {"a": (0..200).fold(json!(1), |inner, _| json!([inner]))}}),
            "invalid_request",
            "/metadata",
            "nesting",
        ),
        (json!({"metadata": [1]}), "invalid_request", "/metadata", "object"),
        (
            json!({"board": ["X..", "...", "..."], "moves": "a1"}),
            "invalid_request",
            "/board",
            "not both",
        ),
        (json!({"board": ["XX.", "...", "..."]}), "unreachable_board", "/board", ""),
        (json!({"board": many, "rules": {"k": 101}}), "move_limit", "/board", "10,000"),
    ] {
        server
            .post("/games", body)
            .refused(422, code)
            .with(json!({"pointer": pointer}))
            .saying(words);
    }
    server
        .post(
            "/games",
            json!({"access": "seats", "name": "é".repeat(40), "metadata": {"a": "x".repeat(2040)}}),
        )
        .has(json!({}));
    User::guest(&server)
        .post("/match", json!({"rules": {"turns": "free"}}))
        .refused(422, "unsupported");
}
