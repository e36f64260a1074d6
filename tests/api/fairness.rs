//! One client's cheap requests do not hold up the others. `benches/trials.py` measures the times.

use std::{io::Read, net::TcpStream, thread, time::Duration};

use serde_json::{Value, json};

use crate::harness::{Server, Store, eventually, millis, now, on_stores, seated};

on_stores!([sqlite, postgres]: a_watcher_pins_no_game);
on_stores!([postgres]: a_move_in_time_is_not_lost_while_the_bot_thinks);

fn a_watcher_pins_no_game(store: &Store) {
    let server = store.serve_with(&["--game-memory", "4"]);
    let long = json!({"rules": {"unbounded": true, "k": 9}, "moves": Vec::from_iter((0..4000).map(|col| [0, col]))});
    let mut watched = Vec::from_iter((0..100).map(|_| {
        let game = server.create(long.clone());
        (server.events(&game), game)
    }));
    server.play(&server.create(json!({})), 0, 0);
    assert!(server.metric("inarow_live_games") < 50.0);
    let replica = matches!(store, Store::Postgres { .. }).then(|| store.serve());
    for (stream, game) in &mut watched[..5] {
        replica.as_ref().unwrap_or(&server).play(game, 1, 0);
        assert_eq!(stream.reach(4001)["move_count"], 4001);
    }
}

#[test]
fn a_stream_ends_when_its_game_expires_out_of_memory() {
    let store = Store::sqlite();
    let server = store.serve_with(&["--max-games", "1", "--retention", "2s"]);
    let stream = server.events(&server.create(json!({})));
    (0..3).for_each(|_| _ = server.create(json!({})));
    assert_eq!(stream.count(), 1);
}

fn endless_analysis(server: &Server) -> TcpStream {
    let body = r#"{"rules": "gomoku", "moves": "h8", "time_ms": 3600000}"#;
    let connection = server.raw(&format!(
        "POST /analyze HTTP/1.1\r\nhost: x\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    ));
    thread::sleep(Duration::from_millis(300));
    connection
}

#[test]
fn bots_go_before_analyses_and_an_abandoned_one_stops() {
    let server = Server::with(&["--search-threads", "1", "--max-analysis-ms", "3600000"]);
    let analyses = [(); 2].map(|()| endless_analysis(&server));
    for level in [1, 5] {
        server
            .play(&server.create(json!({"bot": {"level": level}})), 1, 1)
            .has(json!({"move_count": 2}));
    }
    for mut analysis in analyses {
        analysis.set_nonblocking(true).unwrap();
        assert!(analysis.read(&mut [0]).is_err(), "it has been answered");
    }
    server.post("/analyze", json!({"moves": "b2"})).has(json!({"value": "draw"}));
}

/// Black's threes all lean on one another.
fn tangled_renju() -> Value {
    let is_black = |row: i64, col: i64| {
        ["...", ".X.", ".X.", "...", "X.X", "X.X"][row as usize % 6].as_bytes()[col as usize % 3]
            == b'X'
    };
    let points =
        |rows: std::ops::Range<i64>| rows.flat_map(|row| (0..100).map(move |col| [row, col]));
    let white = points(60..100).filter(|[row, col]| (col + 2 * row) % 4 < 2);
    json!(Vec::from_iter(
        points(0..54).filter(|&[row, col]| is_black(row, col)).zip(white).flat_map(<[_; 2]>::from)
    ))
}

#[test]
fn the_forbidden_move_test_has_a_bound_for_each_request() {
    let server = Server::start();
    let position = json!({"rules": {"preset": "renju", "size": 100}, "moves": tangled_renju()});
    let game = server.create(position.clone());
    server.get(&format!("{game}/legal-moves")).refused(422, "search_limit");
    let mut request = position;
    request["time_ms"] = 1.into();
    let best = server.post("/analyze", request).has(json!({})).json["best"].take();
    server
        .act(&game, "move", json!({"row": best[0], "col": best[1]}))
        .has(json!({"forbidden": null}));
}

#[test]
fn a_gravity_board_whose_turns_cannot_fit_needs_no_search() {
    let server = Server::start();
    let mixed = ["XOXOXOXOX", "XXOXOXOXX", "OXXOXOXXO", "XOXXOXOXX", "OXOOXXOXX", "XOXOXOXXO"];
    let first_move_is_missing = [&mixed[..], &["OOOOOOOOO"]].concat();
    let last_move_is_missing = [&["OOOOOOOOO"], &mixed[..]].concat();
    for board in [first_move_is_missing, last_move_is_missing] {
        let verdict =
            server.post("/validate", json!({"rules": {"gravity": true, "k": 99}, "board": board}));
        verdict.has(json!({"reason": "no_move_order"}));
    }
}

#[test]
fn a_long_game_is_gone_at_once_and_its_changes_in_slices() {
    let store = Store::sqlite();
    let key = "the-servers-admin-key";
    let server = store.serve_with(&["--admin-key", key]);
    let [deleted, _expired] = [(); 2].map(|()| server.create(json!({})));
    store.execute(
        "WITH RECURSIVE counter (seq) AS (SELECT 0 UNION ALL SELECT seq + 1 FROM counter WHERE seq < 29999)
         INSERT INTO changes SELECT number, seq, 1, '' FROM games, counter",
    );
    assert_eq!(
        server.header("x-admin-key", key).send("DELETE", &format!("/admin{deleted}"), b"").status,
        204
    );
    server.get(&deleted).refused(404, "not_found");
    assert_eq!(store.query("SELECT body FROM changes").len(), 55_000);
    drop(server);
    let _server = store.serve_with(&["--retention", "1s"]);
    eventually(|| store.query("SELECT origin FROM games").is_empty());
    assert!(store.dump().is_empty());
}

#[test]
fn a_move_is_played_though_its_client_hangs_up() {
    let server = Server::start();
    for patience in [0, 200] {
        let game = server.create(json!({"rules": "gomoku", "bot": {"level": 5}}));
        let body = r#"{"row": 7, "col": 7}"#;
        let connection = server.raw(&format!(
            "POST {game}/move HTTP/1.1\r\nhost: x\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        ));
        thread::sleep(Duration::from_millis(patience));
        drop(connection);
        eventually(|| server.get(&game).json["move_count"] == 2);
    }
}

#[test]
fn no_move_is_refused_for_a_busy_bots_sake() {
    let server = Server::with(&["--search-threads", "1"]);
    let games = [(); 60].map(|()| server.create(json!({"rules": "gomoku", "bot": {"level": 5}})));
    thread::scope(|scope| {
        for game in &games {
            scope.spawn(|| server.play(game, 7, 7).has(json!({"move_count": 2})));
        }
    });
}

/// The bot thinks past the person's deadline, which another replica sees go by.
fn a_move_in_time_is_not_lost_while_the_bot_thinks(store: &Store) {
    let [server, other] = [(); 2].map(|()| store.serve());
    let settings = json!({"rules": "gomoku", "bot": {"level": 5}, "first_move_ms": 1500});
    let (game, [person]) = seated(&server, settings);
    let deadline = millis(&other.get(&game).json["deadline"]);
    eventually(|| now() >= deadline - 400);
    let send = |server| {
        person
            .on(server)
            .header("idempotency-key", "k")
            .play(&game, 7, 7)
            .has(json!({"move_count": 2, "game_over": false}))
    };
    thread::scope(|scope| {
        scope.spawn(|| send(&server));
        eventually(|| now() > deadline);
        other.get(&game).has(json!({"game_over": false}));
        send(&other);
    });
}
