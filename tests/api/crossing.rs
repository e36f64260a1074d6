//! Requests and events that cross on their way.

use serde_json::json;

use crate::harness::{Server, seated};

#[test]
fn an_offer_that_crosses_a_move_does_not_cost_it() {
    let server = Server::start();
    let (game, [x, o]) = seated(&server, json!({}));
    o.act(&game, "draw", json!({})).has(json!({"version": 2, "position": 0}));
    x.act(&game, "move", json!({"row": 0, "col": 0, "version": 1})).refused(409, "stale_version");
    x.act(&game, "move", json!({"row": 0, "col": 0, "position": 0})).has(json!({"position": 3}));
    x.act(&game, "undo", json!({}));
    o.act(&game, "undo", json!({})).has(json!({"position": 5, "move_count": 0}));
    x.act(&game, "move", json!({"row": 0, "col": 0, "position": 0})).refused(409, "stale_version");
}

#[test]
fn if_match_takes_any_tag_that_the_game_was_given() {
    let server = Server::start();
    let game = server.create(json!({"rules": "gomoku", "clock": {"initial_ms": 3_600_000}}));
    let tags = [server.get(&game).header("etag"), r#""1-text""#, r#""9", W/"2""#, "3", "*"]
        .map(str::to_owned);
    for (col, tag) in (0..).zip(&tags) {
        server.header("if-match", tag).play(&game, 0, col);
    }
    for stale in [r#"W/"4""#, "nonsense"] {
        let client = server.header("if-match", stale);
        client
            .act(&game, "resign", json!({}))
            .refused(412, "precondition_failed")
            .with(json!({"version": 5}));
        client.send("DELETE", &game, b"").refused(412, "precondition_failed");
    }
    let once = server.header("if-match", r#""5""#).header("idempotency-key", "k");
    once.play(&game, 1, 1);
    assert_eq!(once.play(&game, 1, 1).header("idempotent-replayed"), "true");
    assert_eq!(server.header("if-match", r#""6""#).send("DELETE", &game, b"").status, 204);
}

#[test]
fn a_stream_with_pings_opens_with_the_game_and_shows_that_it_lives() {
    let server = Server::start();
    let game = server.create(json!({}));
    let mut stream = server.header("last-event-id", "0").events_with(&game, "ping=True&_=1");
    assert_eq!(stream.next().unwrap()["version"], 0);
    assert!(std::iter::from_fn(|| stream.line()).any(|line| line == "event: ping"));
    assert!(stream.line().unwrap().starts_with("data: {"));
    server.play(&game, 0, 0);
    assert_eq!(stream.next().unwrap()["version"], 1);
    server.get(&format!("{game}/events?ping=maybe")).refused(422, "invalid_request");
}
