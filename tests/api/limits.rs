//! Running it for real: budgets, timeouts, access and shutdown.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::json;

use crate::harness::{Server, Store, eventually};

/// All that the server sends before it closes the connection.
pub fn rest(mut connection: TcpStream) -> String {
    let mut bytes = Vec::new();
    connection.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn the_memory_store_refuses_games_past_its_limit() {
    let server = Server::with(&["--max-games", "2"]);
    let [game, _] = [(); 2].map(|()| server.create(json!({})));
    assert_eq!(
        server.post("/games", json!({})).refused(503, "overloaded").header("retry-after"),
        "1"
    );
    server.post(&format!("{game}/move"), json!({"row": 0, "col": 0})).has(json!({"version": 1}));
    server.send("DELETE", &game, b"");
    server.create(json!({}));
}

#[test]
fn long_games_meet_a_budget_while_a_small_one_goes_on() {
    let long = json!({"rules": {"unbounded": true, "k": 9}, "moves": Vec::from_iter((0..4000).map(|col| [0, col]))});
    let server = Server::with(&["--game-memory", "4"]);
    let (small, first) = (server.create(json!({})), server.create(long.clone()));
    let created =
        (0..100).take_while(|_| server.post("/games", long.clone()).status == 201).count();
    assert!((15..40).contains(&created), "{created}");
    server.post(&format!("{first}/move"), json!({"row": 1, "col": 0})).refused(503, "overloaded");
    server.post(&format!("{small}/move"), json!({"row": 1, "col": 0})).has(json!({"version": 1}));

    let store = Store::sqlite();
    let server = store.serve_with(&["--game-memory", "4"]);
    for game in [(); 50].map(|()| server.create(long.clone())) {
        server
            .post(&format!("{game}/move"), json!({"row": 1, "col": 0}))
            .has(json!({"version": 4001}));
        assert!(server.metric("inarow_live_games") <= created as f64 + 2.0);
    }
}

#[test]
fn a_stalled_sender_gives_way_when_others_need_the_room() {
    let server = Server::with(&["--request-memory", "96", "--request-timeout", "1h"]);
    let body = vec![b' '; 30 << 20];
    let mut stalled =
        server.raw("POST /games HTTP/1.1\r\nhost: x\r\ncontent-length: 33000000\r\n\r\n");
    stalled.write_all(&body).unwrap();
    // It has not stalled until the server has read what the sockets still hold.
    std::thread::sleep(std::time::Duration::from_secs(2));
    server.create(json!({}));
    assert_eq!(server.send("POST", "/games", &body).status, 201);
    let answer = rest(stalled);
    assert!(answer.starts_with("HTTP/1.1 408"), "{answer}");
}

#[test]
fn silent_slow_and_idle_connections_are_closed() {
    let server = Server::with(&["--request-timeout", "300ms", "--idle-timeout", "300ms"]);
    let [silent, slow_head, slow_body, idle] = [
        "",
        "POST /games HTTP/1.1\r\nhost:",
        "POST /games HTTP/1.1\r\nhost: x\r\ncontent-length: 9\r\n\r\n{",
        "GET /health HTTP/1.1\r\nhost: x\r\n\r\n",
    ]
    .map(|sent| server.raw(sent));
    assert_eq!([rest(silent), rest(slow_head)], ["", ""]);
    assert!(rest(slow_body).contains(r#""status":408,"code":"request_timeout""#));
    assert!(rest(idle).starts_with("HTTP/1.1 200"));
}

#[test]
fn sigterm_finishes_requests_in_flight_and_leaves_one_file() {
    let store = Store::sqlite();
    let mut server = store.serve();
    let game = server.create(json!({"rules": "connect-four"}));
    let start = || {
        let mut connection = server.raw(&format!("POST {game}/move HTTP/1.1\r\nhost: x\r\nexpect: 100-continue\r\ncontent-length: 9\r\n\r\n"));
        connection.read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
        connection
    };
    let (mut in_flight, _never_finished, _silent) = (start(), start(), server.raw(""));
    server.terminate();
    server.log_through("finishing");
    in_flight.write_all(br#"{"col":3}"#).unwrap();
    let answer = rest(in_flight);
    assert!(answer.starts_with("HTTP/1.1 200") && answer.contains("connection: close"), "{answer}");
    assert!(server.wait().success());
    assert_eq!(std::fs::metadata(store.file().with_extension("db-wal")).unwrap().len(), 0);
    store.serve().get(&game).has(json!({"version": 1}));
}

#[test]
fn the_api_key_guards_metrics_and_posts_outside_a_game() {
    let server = Server::with(&["--api-key", "sesame"]);
    let insider = server.header("x-api-key", "sesame");
    for outsider in [server.header("x-api-key", "Sesame"), server.header("accept", "*/*")] {
        for path in ["/games", "/winner", "/validate", "/winning-move"] {
            outsider.post(path, json!({})).refused(401, "unauthorized");
        }
        assert_eq!(
            outsider
                .header("origin", "https://page.example")
                .get("/metrics")
                .refused(401, "unauthorized")
                .header("access-control-allow-origin"),
            "*"
        );
    }
    let game = insider.create(json!({}));
    server.post(&format!("{game}/move"), json!({"row": 0, "col": 0})).has(json!({"version": 1}));
    server.get("/ready").has(json!({"status": "ok"}));
    assert_eq!(insider.metric("inarow_live_games"), 1.0);
}

#[test]
fn the_rate_limit_believes_only_trusted_proxies() {
    let is_limited = |server: &Server, forwarded: &dyn Fn(usize) -> String| {
        (0..50).any(|count| {
            server.header("x-forwarded-for", &forwarded(count)).get("/games/none").status == 429
        })
    };
    let direct = Server::with(&["--rate-limit", "1"]);
    assert!(is_limited(&direct, &|count| format!("192.0.2.{count}")));
    eventually(|| direct.get("/metrics").header("retry-after") == "1");
    direct.get("/health").has(json!({"status": "ok"}));

    let proxied = Server::with(&["--rate-limit", "1", "--trusted-proxy", "127.0.0.1,10.0.0.0/8"]);
    assert!(!is_limited(&proxied, &|count| format!("192.0.2.{count}, 10.1.1.1")));
    assert!(is_limited(&proxied, &|count| format!("198.51.100.{count}, 203.0.113.1")));
    assert!(is_limited(&proxied, &|count| format!("2001:db8::{count}")));
}

#[test]
fn metrics_go_by_route_template() {
    let store = Store::sqlite();
    let server = store.serve();
    let game = server.create(json!({}));
    for _ in 0..2 {
        server.post(&format!("{game}/move"), json!({"row": 0, "col": 0}));
    }
    server.get(&format!("{game}/secret"));
    assert_eq!(
        server.metric(
            r#"inarow_requests_total{method="POST",route="/games/{id}/move",status="409"}"#
        ),
        1.0
    );
    assert_eq!(
        server.metric(r#"inarow_request_seconds_count{method="POST",route="/games/{id}/move"}"#),
        2.0
    );
    assert_eq!(server.metric("inarow_commit_seconds_count"), 2.0);
    assert!(!server.get("/metrics").text.contains(&game["/games/".len()..]));
}

#[test]
fn the_defaults_shrink_to_fit_the_memory_and_a_flag_overrides_them() {
    // 2 MiB has room for 16 connections, of which 14 may be streams.
    for (flags, streams) in [(&[][..], 14), (&["--max-streams", "3"], 3)] {
        let server = Server::with(&[&["--memory", "2"], flags].concat());
        let game = server.create(json!({}));
        let _open = Vec::from_iter((0..streams).map(|_| server.events(&game)));
        let refusal = server.get(&format!("{game}/events")).refused(503, "overloaded");
        assert_eq!(refusal.header("connection"), "close");
        assert!((0..256).any(|_| server.post("/games", json!({})).status == 503));
    }
}

#[test]
fn idle_connections_make_room_for_a_new_one_and_streams_do_not() {
    let server = Server::with(&["--max-connections", "4", "--idle-timeout", "1h"]);
    let game = server.create(json!({}));
    let mut stream = server.events(&game);
    let _idle = [(); 3].map(|()| server.raw("GET /health HTTP/1.1\r\nhost: x\r\n\r\n"));
    server.play(&game, 0, 0);
    assert_eq!(stream.reach(1)["move_count"], 1);
}
