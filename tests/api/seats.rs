//! Seated games: who may do what.

use serde_json::{Value, json};

use crate::harness::{Client, Store, on_stores};

on_stores!([memory, sqlite, postgres]:
    every_route_checks_the_token_first,
    no_seat_acts_for_another,
    play_starts_when_the_invite_has_filled_every_seat,
    a_key_belongs_to_one_seat,
    secrets_appear_only_where_they_are_made,
);

pub fn holder(server: &Client, answer: &Value) -> Client {
    server.header("authorization", &format!("Bearer {}", answer["seat"]["token"].as_str().unwrap()))
}

/// A seated game's path, and a client for each of its seats.
pub fn seated<const N: usize>(server: &Client, mut settings: Value) -> (String, [Client; N]) {
    settings["access"] = "seats".into();
    let created = server.post("/games", settings).has(json!({"open_seats": N - 1}));
    let game = created.header("location").to_owned();
    let join =
        || server.post(&format!("{game}/join"), json!({"invite": created.json["invite"]})).json;
    let clients = std::array::from_fn(|seat| {
        holder(server, &if seat == 0 { created.json.clone() } else { join() })
    });
    (game, clients)
}

fn every_route_checks_the_token_first(store: &Store) {
    let server = store.serve();
    let (game, [x, _]) = seated(&server, json!({}));
    let (_, [stranger, _]) = seated(&server, json!({}));
    let accepted = json!({"row": 0, "col": 0});
    x.header("idempotency-key", "k")
        .post(&format!("{game}/move"), accepted.clone())
        .has(json!({"version": 2}));
    for outsider in [server.clone(), stranger, server.header("authorization", "Basic eDp5")] {
        for route in ["move", "undo", "resign", "draw"] {
            for body in [accepted.clone(), json!({"version": 99}), json!({}), json!("nonsense")] {
                let reply =
                    outsider.header("idempotency-key", "k").post(&format!("{game}/{route}"), body);
                assert_eq!(reply.refused(401, "unauthorized").header("www-authenticate"), "Bearer");
            }
        }
        outsider.send("DELETE", &game, b"").refused(401, "unauthorized");
        outsider
            .post(&format!("{game}/join"), json!({"invite": "a guess"}))
            .refused(403, "invalid_invite");
        for route in ["", "/moves", "/legal-moves"] {
            outsider.get(&format!("{game}{route}")).has(json!({}));
        }
        assert_eq!(outsider.events(&game).reach(0)["version"], 2);
    }
}

fn no_seat_acts_for_another(store: &Store) {
    let server = store.serve();
    let (game, [x, o]) = seated(&server, json!({}));
    let path = |route| format!("{game}/{route}");
    o.post(&path("move"), json!({"row": 0, "col": 0, "player": 1, "version": 99}))
        .refused(403, "not_your_seat");
    o.post(&path("resign"), json!({"player": 1})).refused(403, "not_your_seat");
    o.post(&path("draw"), json!({"player": 1})).refused(403, "not_your_seat");
    o.post(&path("move"), json!({"row": 0, "col": 0})).refused(409, "not_your_turn");
    x.post(&path("move"), json!({"row": 0, "col": 0})).has(json!({"version": 2}));
    o.post(&path("undo"), json!({})).refused(409, "nothing_to_undo");
    o.send("DELETE", &game, b"").refused(409, "game_in_play");
    // It is O's turn, but X's token resigns for X.
    x.post(&path("resign"), json!({}))
        .has(json!({"status": "won", "winner": 2, "end": "resignation", "next": null}));
    x.send("DELETE", &game, b"").refused(409, "game_in_play");
}

fn play_starts_when_the_invite_has_filled_every_seat(store: &Store) {
    let server = store.serve();
    let settings = json!({"access": "Seats", "play_as": 2, "rules": {"size": 4, "players": 3}});
    let created = server
        .post("/games", settings.clone())
        .has(json!({"access": "seats", "open_seats": 2, "version": 0}));
    let (game, creator) = (created.header("location"), holder(&server, &created.json));
    assert_eq!(created.json["seat"]["player"], 2);
    let join = |token: &str| {
        server.post(
            &format!("{game}/join"),
            json!({"invite": created.json["invite"], "token": token}),
        )
    };
    let tokens = ["a", "b", "c"].map(|letter| letter.repeat(22));
    for token in
        ["short", &"é".repeat(22), &"a".repeat(129), created.json["invite"].as_str().unwrap()]
    {
        join(token).refused(422, "invalid_request");
    }
    for _ in 0..2 {
        join(&tokens[0])
            .has(json!({"seat": {"player": 1, "token": tokens[0]}, "version": 1, "open_seats": 1}));
    }
    for route in ["undo", "resign", "draw"] {
        creator.post(&format!("{game}/{route}"), json!({})).refused(409, "waiting_for_players");
    }
    creator
        .post(&format!("{game}/move"), json!({"row": 9, "col": 9}))
        .refused(409, "waiting_for_players");
    join(&tokens[1]).has(json!({"seat": {"player": 3, "token": tokens[1]}, "open_seats": 0}));
    join(&tokens[2]).refused(409, "game_full");
    join(&tokens[0]).has(json!({"version": 2}));

    let unwanted = server.post("/games", settings);
    assert_eq!(
        holder(&server, &unwanted.json).send("DELETE", unwanted.header("location"), b"").status,
        204
    );
    for settings in [
        json!({"play_as": 1}),
        json!({"access": "seats", "play_as": 3}),
        json!({"access": "closed"}),
    ] {
        server.post("/games", settings).refused(422, "invalid_request");
    }
}

fn a_key_belongs_to_one_seat(store: &Store) {
    let server = store.serve();
    let (game, seats) = seated::<2>(&server, json!({"rules": "connect-four"}));
    for replayed in ["", "true"] {
        for seat in &seats {
            let reply = seat
                .header("idempotency-key", "1")
                .post(&format!("{game}/move"), json!({"col": 0}));
            assert_eq!(reply.has(json!({})).header("idempotent-replayed"), replayed);
        }
    }
    server.get(&game).has(json!({"move_count": 2}));
}

fn secrets_appear_only_where_they_are_made(store: &Store) {
    let server = store.serve_with(&["--log-level", "trace"]);
    let created = server.post("/games", json!({"access": "seats"}));
    let game = created.header("location");
    let mut events = server.events(game);
    let joined = server.post(&format!("{game}/join"), json!({"invite": created.json["invite"]}));
    assert_eq!(joined.json.get("invite"), None);
    let moved =
        holder(&server, &created.json).post(&format!("{game}/move"), json!({"row": 0, "col": 0}));
    let refused =
        holder(&server, &created.json).post(&format!("{game}/move"), json!({"row": 0, "col": 0}));

    let mut seen =
        vec![server.log_through(refused.header("x-request-id")), moved.text, refused.text];
    seen.extend([events.reach(2).to_string(), server.get(game).text, server.get("/metrics").text]);
    if !matches!(store, Store::Memory) {
        seen.extend(store.query("SELECT origin FROM {games} UNION SELECT body FROM {changes}"));
    }
    for secret in
        [&created.json["invite"], &created.json["seat"]["token"], &joined.json["seat"]["token"]]
    {
        assert!(!seen.concat().contains(secret.as_str().unwrap()));
    }
}
