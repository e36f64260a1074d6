//! Open games.

use std::thread;

use serde_json::{Value, json};

use crate::harness::{Server, Store, on_stores};

on_stores!([memory, sqlite, postgres]:
    a_game_is_played_to_a_win_and_reopened,
    refusals_come_in_order_and_change_nothing,
    resolved_rules_are_valid_in_a_request,
    a_large_game_has_no_board_and_pages_its_moves,
    legal_moves_follow_gravity,
    a_game_is_drawn_only_for_a_client_that_prefers_text,
    concurrent_moves_take_effect_one_at_a_time,
);

fn a_game_is_played_to_a_win_and_reopened(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"moves": "a3b2c3a1"}));
    server.post(&format!("{game}/move"), json!({"row": 0, "col": 1, "player": 1, "version": 4})).has(json!({
        "version": 5, "move_count": 5, "status": "won", "winner": 1, "next": null,
        "board": [[1, 1, 1], [0, 2, 0], [2, 0, 0]],
        "last_move": {"row": 0, "col": 1, "player": 1}, "played": [{"row": 0, "col": 1, "player": 1}],
    }));
    server.get(&format!("{game}/legal-moves")).has(json!({"moves": []}));
    let undone = server.send("POST", &format!("{game}/undo"), b"");
    let undone = undone.has(json!({"version": 6, "move_count": 4, "status": "pending", "next": 1}));
    assert_eq!(server.get(&game).json, undone.json);
    assert_eq!(server.send("DELETE", &game, b"").status, 204);
    server.get(&game).refused(404, "not_found");
    server.send("DELETE", &game, b"").refused(404, "not_found");
    server.post(&format!("{game}/undo"), json!({})).refused(404, "not_found");
}

fn refusals_come_in_order_and_change_nothing(store: &Store) {
    let server = store.serve();
    let (open, over) =
        (server.create(json!({"moves": "a3"})), server.create(json!({"moves": "a1b1a2b2a3"})));
    let full = server.create(json!({"rules": "connect-four", "moves": "111111"}));
    for (game, body, status, code) in [
        (&over, json!({"row": 9, "col": 9, "player": 1, "version": 0}), 409, "stale_version"),
        (&over, json!({"row": 9, "col": 9, "player": 1}), 409, "game_over"),
        (&open, json!({"row": 9, "col": 9, "player": 1}), 409, "not_your_turn"),
        (&open, json!({"row": -1, "col": 2}), 422, "out_of_bounds"),
        (&open, json!({"row": 0, "col": 0}), 409, "cell_occupied"),
        (&open, json!({"col": 1}), 422, "invalid_request"),
        (&full, json!({"col": 0}), 409, "column_full"),
        (&full, json!({"row": -1, "col": 2}), 422, "out_of_bounds"),
        (&full, json!({"row": 0, "col": 2}), 422, "floating_stone"),
    ] {
        let before = server.get(game).json;
        server.post(&format!("{game}/move"), body).refused(status, code);
        assert_eq!(server.get(game).json, before);
    }
    let empty = server.create(json!({}));
    server
        .post(&format!("{empty}/undo"), json!({}))
        .refused(409, "nothing_to_undo")
        .with(json!({"version": 0}));
    server.post("/games", json!({"moves": "a1a1"})).refused(422, "cell_occupied");
}

fn resolved_rules_are_valid_in_a_request(store: &Store) {
    let server = store.serve();
    for rules in [
        json!("connect-four"),
        json!({"size": 5}),
        json!({"preset": "gomoku-standard", "unbounded": true, "turns": "free"}),
    ] {
        let resolved = server.post("/games", json!({"rules": rules})).json["rules"].take();
        server.post("/games", json!({"rules": resolved})).has(json!({"rules": resolved}));
    }
    let k = |rules| server.post("/games", json!({"rules": rules})).json["rules"]["k"].take();
    assert_eq!([k(json!({"size": 5})), k(json!({"preset": "tic-tac-toe", "size": 5}))], [5, 3]);
}

fn a_large_game_has_no_board_and_pages_its_moves(store: &Store) {
    let server = store.serve();
    let opening = |count| json!({"rules": {"size": 10_000}, "moves": Vec::from_iter((0..count).map(|at| [at / 7, at % 7]))});
    server.post("/games", opening(10_001)).refused(422, "move_limit");
    let game = server.create(opening(10_000));
    server.get(&game).has(json!({"board": null, "version": 10_000}));
    server.get(&format!("{game}/legal-moves")).refused(422, "unsupported");
    assert_eq!(server.get(&format!("{game}/moves")).json["moves"].as_array().unwrap().len(), 1000);
    let page =
        json!({"moves": [{"row": 1, "col": 0, "player": 2}], "total": 10_000, "version": 10_000});
    server.get(&format!("{game}/moves?from=7&limit=1")).has(page);
    server.get(&format!("{game}/moves?from=99999")).has(json!({"moves": []}));
    for query in ["limit=10001", "from=-1", "form=1"] {
        server.get(&format!("{game}/moves?{query}")).refused(422, "invalid_request");
    }
}

fn legal_moves_follow_gravity(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"rules": {"size": 3, "gravity": true}, "moves": "1112"}));
    server.get(&format!("{game}/legal-moves")).has(json!({"moves": [[1, 1], [2, 2]]}));
}

fn a_game_is_drawn_only_for_a_client_that_prefers_text(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"moves": "a3b2"}));
    for accept in ["text/plain", "Text/Plain, */*", "application/json;q=0.5, text/plain"] {
        let reply = server.header("accept", accept).get(&game);
        assert!(
            reply.text.starts_with("  0 1 2\n0 X . .\n1 . O .\n2 . . .\nX (player 1) to move.\n"),
            "{}",
            reply.text
        );
        assert_eq!(reply.header("content-type"), "text/plain; charset=utf-8");
    }
    for accept in
        ["*/*", "application/json, text/plain, */*", "text/plain;q=0", "*/*, text/plain;q=0.1"]
    {
        server.header("accept", accept).get(&game).has(json!({"version": 2}));
    }
}

fn concurrent_moves_take_effect_one_at_a_time(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"rules": {"size": 100}}));
    let play = |row, version: Option<u32>| {
        let moves = (0..25).map(|col| json!({"row": row, "col": col, "version": version}));
        let replies = moves.map(|body| server.post(&format!("{game}/move"), body));
        Vec::from_iter(
            replies
                .filter(|reply| reply.status == 200)
                .map(|reply| reply.json["version"].as_u64().unwrap()),
        )
    };
    let race = |rows: std::ops::Range<u32>, version| {
        thread::scope(|scope| {
            let racers = Vec::from_iter(rows.map(|row| scope.spawn(move || play(row, version))));
            let mut versions =
                Vec::from_iter(racers.into_iter().flat_map(|racer| racer.join().unwrap()));
            versions.sort_unstable();
            versions
        })
    };
    assert_eq!(race(0..8, None), Vec::from_iter(1..=200));
    assert_eq!(race(8..16, Some(200)), [201]);
}

#[test]
fn a_game_that_uses_nothing_new_has_only_the_fields_that_it_was_released_with() {
    let released: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/schema-3.db.json")).unwrap();
    let server = Server::start();
    let game = server.get(&server.create(json!({}))).json;
    for part in ["", "/rules"] {
        let fields = |game: &Value| {
            Vec::from_iter(game.pointer(part).unwrap().as_object().unwrap().keys().cloned())
        };
        assert_eq!(fields(&game), fields(&released[0]));
    }
}
