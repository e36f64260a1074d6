//! Official games.

use serde_json::json;

use crate::harness::{Server, Store, User, on_stores, seated};

on_stores!([memory, sqlite, postgres]: a_player_who_never_comes_forfeits);

fn a_player_who_never_comes_forfeits(store: &Store) {
    let (_servers, [server, other]) = store.serve_users(&[]);
    let paired = json!({"users": [{"user": "ada"}, {"user": "bo"}], "official": true, "clock": {"initial_ms": 200}});
    let paired = server
        .admin()
        .post("/games", paired)
        .has(json!({"official": true, "clock/running": 1}))
        .path();
    let (limited, _) = seated::<2>(&server, json!({"official": true, "move_ms": 200}));
    let (second, [x, _]) =
        seated(&server, json!({"official": true, "move_ms": 60_000, "first_move_ms": 2000}));
    x.play(&second, 0, 0);
    for (game, winner) in [(paired, 2), (limited, 2), (second, 1)] {
        let end = other.events(&game).last().unwrap();
        assert!(end["end"] == "timeout" && end["winner"] == winner, "{end}");
    }
}

#[test]
fn once_it_has_started_it_must_be_played_out() {
    let server = Server::start();
    let [ada, bo] = [(); 2].map(|()| User::guest(&server));
    let settings = json!({"official": true, "clock": {"initial_ms": 600_000}});
    let waiting = ada.challenge(&bo, settings.clone());
    ada.get(&waiting).has(json!({"abortable": true, "clock/running": null}));
    bo.act(&waiting, "abort", json!({})).has(json!({"end": "aborted"}));

    let game = ada.meet(&bo, settings.clone());
    ada.get(&game).has(json!({"abortable": false, "clock/running": 1}));
    bo.act(&game, "abort", json!({})).refused(409, "official_game");
    ada.play(&game, 0, 0);
    ada.act(&game, "undo", json!({})).refused(409, "official_game");
    bo.act(&game, "resign", json!({})).has(json!({"winner": 1}));
    bo.act(&game, "rematch", json!({})).refused(409, "official_game");

    let left = ada.meet(&bo, settings);
    bo.delete("/me").done();
    ada.get(&left).has(json!({"winner": 1, "end": "resignation"}));
}

#[test]
fn it_needs_two_people_in_seats_and_a_limit() {
    let server = Server::start();
    for mut body in [
        json!({"clock": {"initial_ms": 1000}}),
        json!({"access": "seats"}),
        json!({"access": "seats", "move_ms": 1000, "bot": {}}),
        json!({"access": "seats", "move_ms": 1000, "rules": {"players": 3}}),
    ] {
        body["official"] = true.into();
        server
            .post("/games", body)
            .refused(422, "invalid_request")
            .with(json!({"pointer": "/official"}));
    }
}
