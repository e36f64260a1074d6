//! `Idempotency-Key`.

use serde_json::json;

use crate::harness::{Store, on_stores};

on_stores!([memory, sqlite, postgres]: a_retry_changes_nothing, a_key_serves_one_request_in_one_game);
on_stores!([sqlite, postgres]: a_key_outlives_the_server);

fn a_retry_changes_nothing(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"rules": "connect-four"}));
    let (path, keyed) = (format!("{game}/move"), server.header("idempotency-key", "one"));
    let first = keyed.post(&path, json!({"col": 3, "version": 0})).has(json!({"version": 1}));
    assert_eq!(first.header("idempotent-replayed"), "");
    server.post(&path, json!({"col": 4}));
    let again = keyed.send("POST", &path, br#"{ "version": 0, "row": null, "col": 3 }"#);
    assert_eq!(
        again.has(json!({"version": 2, "played": []})).header("idempotent-replayed"),
        "true"
    );

    let keyed = server.header("idempotency-key", &"k".repeat(128));
    for _ in 0..2 {
        keyed.post(&format!("{game}/undo"), json!({})).has(json!({"version": 3, "move_count": 1}));
    }
    server
        .header("idempotency-key", &"k".repeat(129))
        .post(&path, json!({"col": 0}))
        .refused(422, "invalid_request");
}

fn a_key_serves_one_request_in_one_game(store: &Store) {
    let server = store.serve();
    let keyed = server.header("idempotency-key", "one");
    let [game, other] = [(); 2].map(|()| keyed.create(json!({})));
    keyed.post(&format!("{game}/move"), json!({"row": 7, "col": 0})).refused(422, "out_of_bounds");
    keyed.post(&format!("{game}/move"), json!({"row": 0, "col": 0})).has(json!({"version": 1}));
    for (route, body) in [
        ("move", json!({"row": 0, "col": 1})),
        ("move", json!({"row": 0, "col": 0, "player": 1})),
        ("undo", json!({})),
    ] {
        keyed.post(&format!("{game}/{route}"), body).refused(422, "idempotency_key_reused");
    }
    keyed.post(&format!("{other}/move"), json!({"row": 2, "col": 2})).has(json!({"version": 1}));
}

fn a_key_outlives_the_server(store: &Store) {
    let game = store.serve().create(json!({"rules": "connect-four"}));
    for replayed in ["", "true"] {
        let reply = store
            .serve()
            .header("idempotency-key", "one")
            .post(&format!("{game}/move"), json!({"col": 3}));
        assert_eq!(reply.has(json!({"version": 1})).header("idempotent-replayed"), replayed);
    }
}
