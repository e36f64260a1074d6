//! The computer as a player.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::{
    harness::{Server, Store, on_stores},
    seats::holder,
};

on_stores!([memory, sqlite, postgres]: a_reply_comes_and_goes_with_its_move, a_bot_holds_its_seat);
on_stores!([sqlite, postgres]: a_reply_is_stored_and_never_searched_for_again);

fn a_reply_comes_and_goes_with_its_move(store: &Store) {
    let server = store.serve();
    let created =
        server.post("/games", json!({"rules": "connect-four", "bot": {"player": 1, "level": 2}}));
    let created = created.has(json!({"version": 1, "next": 2, "bot": {"player": 1, "level": 2}}));
    let path = |route| format!("{}/{route}", created.header("location"));
    server.post(&path("undo"), json!({})).refused(409, "nothing_to_undo");
    server.post(&path("move"), json!({"col": 0, "player": 1})).refused(409, "not_your_turn");
    let played = server
        .post(&path("move"), json!({"col": 0}))
        .has(json!({"version": 3, "next": 2}))
        .json["played"]
        .take();
    assert_eq!([&played[0]["player"], &played[1]["player"]], [2, 1]);
    server.post(&path("undo"), json!({})).has(json!({"version": 5, "move_count": 1, "next": 2}));
    server.post(&path("draw"), json!({})).has(json!({"game_over": false}));
    for route in ["draw", "resign"] {
        server.post(&path(route), json!({"player": 1})).refused(403, "not_your_seat");
    }
    server
        .post(&path("move"), json!({"col": 0}))
        .has(json!({"offers": {"draw": [], "undo": [], "rematch": []}}));
}

fn a_bot_holds_its_seat(store: &Store) {
    let server = store.serve();
    let created = server
        .post("/games", json!({"access": "seats", "bot": {"player": 1}}))
        .has(json!({"open_seats": 0}));
    assert_eq!((&created.json["seat"]["player"], created.json.get("invite")), (&json!(2), None));
    let (game, person) = (created.header("location"), holder(&server, &created.json));
    server.post(&format!("{game}/join"), json!({"invite": ""})).refused(403, "invalid_invite");
    let free = server.get(&format!("{game}/legal-moves")).json["moves"][0].take();
    person
        .post(&format!("{game}/move"), json!({"row": free[0], "col": free[1]}))
        .has(json!({"move_count": 3}));
    person.post(&format!("{game}/undo"), json!({})).has(json!({"move_count": 1}));

    for settings in [
        json!({"bot": {"level": 6}}),
        json!({"bot": {"player": 3}}),
        json!({"access": "seats", "play_as": 2, "bot": {"player": 2}}),
    ] {
        server.post("/games", settings).refused(422, "invalid_request");
    }
}

fn a_reply_is_stored_and_never_searched_for_again(store: &Store) {
    let game = store.serve().create(json!({"rules": "gomoku", "bot": {"player": 1, "level": 1}}));
    let play = || {
        store
            .serve()
            .header("idempotency-key", "k")
            .post(&format!("{game}/move"), json!({"row": 0, "col": 0}))
    };
    let board = play().json["board"].take();
    play().has(json!({"version": 3, "board": board}));
    assert_eq!(store.query("SELECT body FROM {changes}").len(), 1);
}

/// The game after the bot has made the next move.
fn reply(server: &Server, rules: &Value, moves: &Value, level: u32) -> Value {
    let next = server.post("/winner", json!({"rules": rules, "moves": moves})).json["next"].take();
    server
        .post(
            "/games",
            json!({"rules": rules, "moves": moves, "bot": {"player": next, "level": level}}),
        )
        .has(json!({}))
        .json
}

fn last_point(game: &Value) -> Value {
    json!([game["last_move"]["row"], game["last_move"]["col"]])
}

/// Tries every move against the bot, and gives the number of games.
fn try_every_line(server: &Server, game: &str, bot: &Value) -> usize {
    let free = server.get(&format!("{game}/legal-moves")).json["moves"].take();
    let try_move = |point: &Value| {
        let after =
            server.post(&format!("{game}/move"), json!({"row": point[0], "col": point[1]})).json;
        assert!(after["winner"].is_null() || after["winner"] == *bot, "{after}");
        let games = if after["game_over"] == true { 1 } else { try_every_line(server, game, bot) };
        server.post(&format!("{game}/undo"), json!({})).has(json!({}));
        games
    };
    free.as_array().unwrap().iter().map(try_move).sum()
}

#[test]
fn level_5_loses_no_line_of_tic_tac_toe() {
    let server = Server::start();
    for player in [1, 1, 1, 2, 2] {
        let game = server.create(json!({"bot": {"player": player, "level": 5}}));
        assert!(try_every_line(&server, &game, &json!(player)) > 50);
    }
}

#[test]
fn from_level_3_a_line_is_completed_or_blocked() {
    let server = Server::start();
    for (rules, moves, point) in [
        (json!("gomoku"), "h8a1i8a2j8a3k8g8o1a4", [7, 11]),
        (json!("gomoku"), "h8a1i8a2k8a4l8", [7, 9]),
        (json!("caro"), "h8a1i8a2k8a4l8", [7, 9]),
        (json!("caro"), "e8j8f8a1g8a3h8", [7, 3]),
        (json!({"size": 60, "k": 7}), "a1z9b1z7c1z5e1x9f1x7g1", [59, 3]),
        (json!("connect-four"), "12121", [2, 0]),
        (json!("connect-four"), "121217", [2, 0]),
    ] {
        for level in 3..=5 {
            assert_eq!(
                last_point(&reply(&server, &rules, &json!(moves), level)),
                json!(point),
                "{moves}, level {level}"
            );
        }
    }
}

#[test]
fn black_keeps_off_forbidden_points_even_to_block() {
    let server = Server::start();
    for (moves, level) in ["f8a1g8c1h6e1h7g1", "f8i9g8j10h6k11h7l12m13a1"]
        .into_iter()
        .flat_map(|moves| (1..=5).map(move |level| (moves, level)))
    {
        let game = reply(&server, &json!("renju"), &json!(moves), level);
        assert_eq!(game["status"], "pending", "level {level}: {game}");
    }
}

#[test]
fn from_level_3_no_stone_is_spent_on_a_line_that_cannot_win() {
    let server = Server::start();
    for (rules, moves, useless) in [
        (json!("gomoku-standard"), "a8a1b8c1c8e1e8g1f8i1", [7, 3]),
        (json!("caro"), "b8a8c8g8d8a1e8c1", [7, 5]),
        (json!({"size": 15, "k": 7, "win": "exact"}), "a8a1b8c1c8e1d8g1f8i1g8k1h8m1", [7, 4]),
    ] {
        for level in [3, 3, 3, 4, 5] {
            assert_ne!(
                last_point(&reply(&server, &rules, &json!(moves), level)),
                json!(useless),
                "{rules} at {level}"
            );
        }
    }
}

#[test]
fn level_5_wins_by_successive_fours() {
    let server = Server::start();
    // White has an open three, so Black has time only for fours.
    let opening = json!("c3b3d3f7e3j12f5k12f6l12g4a15h4o1");
    let found = server
        .post("/analyze", json!({"rules": "gomoku", "moves": opening}))
        .has(json!({"value": "win"}));
    assert!(found.json["plies"].is_null(), "{}", found.text);
    let mut game = reply(&server, &json!("gomoku"), &opening, 5);
    let path = format!("/games/{}", game["id"].as_str().unwrap());
    while game["game_over"] == false {
        let moves = json!(server.get(&format!("{path}/record?format=text")).text);
        let defence = reply(&server, &json!("gomoku"), &moves, 3)["last_move"].take();
        game = server.post(&format!("{path}/move"), defence).has(json!({})).json;
    }
    assert_eq!(game["winner"], 1);
}

#[test]
fn equal_moves_vary() {
    let server = Server::start();
    for (rules, moves, level) in [
        (json!(null), "", 5),
        (json!("gomoku"), "h8", 3),
        (json!("connect-four"), "4433", 1),
        (json!("connect-four"), "4437", 5),
    ] {
        let replies: HashSet<_> =
            (0..40).map(|_| last_point(&reply(&server, &rules, &json!(moves), level))).collect();
        assert!(replies.len() > 1, "{rules} at level {level}");
    }
}

#[test]
fn level_5_wins_connect_four_when_it_moves_first() {
    let (server, rules) = (Server::start(), json!("connect-four"));
    for level in [1, 4] {
        let mut moves = Vec::new();
        let winner = [5, level].into_iter().cycle().find_map(|level| {
            let game = reply(&server, &rules, &json!(moves), level);
            moves.push(last_point(&game));
            (game["game_over"] == true).then(|| game["winner"].clone())
        });
        assert_eq!(winner, Some(json!(1)), "{moves:?}");
    }
}
