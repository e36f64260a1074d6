//! What the admin key opens.

use serde_json::{Value, json};

use crate::{
    harness::{ADMIN_KEY, Client, Mock, SECRET_FLAGS, Server, Store, on_stores, signed_in},
    webhooks::SECRET,
};

on_stores!([memory, sqlite, postgres]: a_game_can_be_ended_and_deleted, erasing_a_user_leaves_no_trace_of_them);

fn serve(store: &Store, flags: &[&str]) -> (Server, Client) {
    let server =
        store.serve_with(&[&SECRET_FLAGS[..], &["--admin-key", ADMIN_KEY], flags].concat());
    let admin = server.admin();
    (server, admin)
}

fn pair(first: &str, second: &str) -> Value {
    json!({"users": [{"user": first, "name": first.to_uppercase()}, {"user": second}]})
}

#[test]
fn a_pairing_seats_its_users_in_order() {
    let (server, admin) = serve(&Store::Memory, &[]);
    let players = json!([{"player": 1, "user": "auth0|a/b", "name": "AUTH0|A/B"}, {"player": 2, "user": "bo", "name": null}]);
    let created = admin
        .post("/games", pair("auth0|a/b", "bo"))
        .has(json!({"players": players, "open_seats": 0, "access": "seats"}));
    assert!(created.json.get("seat").or(created.json.get("invite")).is_none());
    signed_in(&server, "auth0|a/b").play(&created.path(), 0, 0);
    let listed = admin.get("/admin/users/auth0%7Ca%2Fb/games").json;
    assert_eq!(listed, signed_in(&server, "auth0|a/b").get("/me/games").json);
    assert_eq!(listed["games"][0]["seat"], json!({"player": 1, "token": null}));

    let with = |field: &str, value: Value| {
        let mut body = pair("ada", "bo");
        body[field] = value;
        body
    };
    for (body, pointer) in [
        (pair("ada", "ada"), "/users"),
        (pair("ada", ""), "/users/1/user"),
        (with("rules", json!({"players": 3})), "/users"),
        (with("access", json!("open")), "/access"),
        (with("code", json!(true)), "/code"),
    ] {
        admin
            .post("/games", body)
            .refused(422, "invalid_request")
            .with(json!({"pointer": pointer}));
    }
}

fn a_game_can_be_ended_and_deleted(store: &Store) {
    let (server, admin) = serve(store, &[]);
    let end = |game: &str, ruling| admin.post(&format!("/admin{game}/end"), ruling);
    let ended = [
        (
            json!({"winner": 2}),
            json!({"status": "won", "winner": 2, "end": "adjudication", "ended_by": null}),
        ),
        (json!({"draw": true}), json!({"status": "draw", "end": "adjudication"})),
        (json!({"abort": true}), json!({"status": "aborted", "end": "aborted"})),
    ]
    .map(|(ruling, verdict)| {
        let game = admin.create(pair("ada", "bo"));
        for unfit in [
            json!({}),
            json!({"draw": false}),
            json!({"winner": 3}),
            json!({"winner": 1, "draw": true}),
        ] {
            end(&game, unfit).refused(422, "invalid_request");
        }
        end(&game, ruling.clone()).has(verdict.clone());
        end(&game, ruling).refused(409, "game_over");
        (game, verdict)
    });
    let open = server.create(json!({"moves": "a1"}));
    end(&open, json!({"winner": 1})).has(json!({"winner": 1}));
    server.act(&open, "undo", json!({})).refused(409, "game_over");

    let (server, admin) = if let Store::Memory = store {
        (server, admin)
    } else {
        drop(server);
        serve(store, &[])
    };
    for (game, verdict) in ended {
        server.get(&game).has(verdict);
        let path = format!("/admin{game}");
        admin
            .header("if-match", r#""0""#)
            .send("DELETE", &path, b"")
            .refused(412, "precondition_failed");
        assert_eq!(admin.send("DELETE", &path, b"").status, 204);
        admin.send("DELETE", &path, b"").refused(404, "not_found");
        server.get(&game).refused(404, "not_found");
    }
    admin.get("/admin/users/ada/games").has(json!({"games": []}));
}

fn erasing_a_user_leaves_no_trace_of_them(store: &Store) {
    let receiver = Mock::answering(500, "");
    let (server, admin) =
        serve(store, &["--webhook-url", &receiver.url, "--webhook-secret", SECRET]);
    let replica = matches!(store, Store::Postgres { .. }).then(|| store.serve());
    let leaver = signed_in(&server, "the-leaver");
    let games = Vec::from_iter((0..520).map(|_| admin.create(pair("the-leaver", "bo"))));
    leaver.act(&games[0], "resign", json!({})).has(json!({}));
    let waiting = leaver.post("/match", json!({"name": "THE-LEAVER"})).path();
    leaver.create(json!({"access": "seats", "code": true}));
    let others = admin.create(pair("cy", "bo"));
    let streams = [replica.as_ref().unwrap_or(&server).events(&games[1]), server.events(&waiting)];
    let is_traced = || store.dump().concat().to_lowercase().contains("the-leaver");
    assert!(is_traced() || matches!(store, Store::Memory));

    for _ in 0..2 {
        assert_eq!(admin.send("DELETE", "/admin/users/the-leaver", b"").status, 204);
    }
    assert!(streams.into_iter().all(|stream| stream.count() == 1));
    assert!(!is_traced());
    assert_eq!(server.metric("inarow_webhook_outbox "), 1.0);
    let kept = signed_in(&server, "bo").get("/me/games").json["games"].take();
    assert!(kept[1].is_null() && others.ends_with(kept[0]["id"].as_str().unwrap()));
    signed_in(&server, "bo").post("/match", json!({})).has(json!({"open_seats": 1}));
}
