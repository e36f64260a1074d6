//! Playing again.

use std::thread;

use serde_json::{Value, json};

use crate::{
    harness::{Server, Store, millis, on_stores, seated},
    replicas::replicas,
};

on_stores!([memory, sqlite, postgres]: a_rematch_is_the_same_game_with_the_seats_moved_on, a_bot_accepts_a_rematch);
on_stores!([postgres]: racing_offers_on_two_replicas_make_one_game);

fn next(game: &Value) -> String {
    format!("/games/{}", game["rematch"].as_str().unwrap())
}

fn a_rematch_is_the_same_game_with_the_seats_moved_on(store: &Store) {
    let server = store.serve();
    let settings = json!({"access": "seats", "moves": "b2", "name": "Ada", "metadata": {"a": 1}, "move_ms": 3_600_000, "clock": {"initial_ms": 3_600_000}});
    let created = server.post("/games", settings);
    let (game, ada) =
        (created.path(), server.bearer(created.json["seat"]["token"].as_str().unwrap()));
    let joined = server.act(&game, "join", json!({"invite": created.json["invite"], "name": "Bo"}));
    let bo = server.bearer(joined.json["seat"]["token"].as_str().unwrap());
    ada.act(&game, "rematch", json!({})).refused(409, "game_in_play");
    for player in [&ada, &bo] {
        player.act(&game, "undo", json!({})).has(json!({}));
    }
    let end = ada
        .act(&game, "resign", json!({}))
        .has(json!({"move_count": 0, "version": 5, "ended_by": 1}));

    let mut stream = server.events_with(&game, "past_end=true");
    assert_eq!(ada.act(&game, "rematch", json!({})).json["offers"]["rematch"], json!([1]));
    assert_eq!(
        bo.act(&game, "rematch", json!({"accept": false})).json["offers"]["rematch"],
        json!([])
    );
    bo.act(&game, "rematch", json!({})).has(json!({"rematch": null, "version": 8}));
    let agreed = ada.act(&game, "rematch", json!({})).has(json!({"version": 9, "winner": 2})).json;
    assert_eq!(stream.reach(9)["rematch"], agreed["rematch"]);
    for accept in [true, false] {
        bo.act(&game, "rematch", json!({"accept": accept}))
            .has(json!({"version": 9, "rematch": agreed["rematch"]}));
    }
    for seen in [end.json["version"].to_string(), "7".into()] {
        assert_eq!(
            server.header("last-event-id", &seen).get(&format!("{game}/events")).status,
            204
        );
    }

    let players = json!([{"player": 1, "user": null, "name": "Bo"}, {"player": 2, "user": null, "name": "Ada"}]);
    let expected = json!({"players": players, "setup": 1, "board": created.json["board"], "metadata": {"a": 1}, "move_ms": 3_600_000, "clock": created.json["clock"]});
    server.get(&next(&agreed)).has(expected);
    ada.play(&next(&agreed), 0, 0);
}

fn a_bot_accepts_a_rematch(store: &Store) {
    let server = store.serve();
    for (moves, stones) in [("", [0, 1, 0]), ("a1b1", [2, 3, 2]), ("a1", [2, 1, 2])] {
        let (mut game, [person]) = seated(&server, json!({"bot": {"level": 1}, "moves": moves}));
        for (move_count, bot) in stones.into_iter().zip([2, 1, 2]) {
            let over = person.act(&game, "resign", json!({}));
            over.has(json!({"move_count": move_count, "setup": moves.len() / 2, "winner": bot}));
            game = next(&person.act(&game, "rematch", json!({})).json);
        }
    }
}

fn racing_offers_on_two_replicas_make_one_game(store: &Store) {
    let servers: [Server; 2] = replicas(&store.url());
    let (mut game, players) = seated::<2>(&servers[0], json!({}));
    for round in 1..=20 {
        players[0].act(&game, "resign", json!({})).has(json!({}));
        let answers = thread::scope(|scope| {
            let (game, players, servers) = (&game, &players, &servers);
            let offer = |index: usize| {
                scope.spawn(move || {
                    players[index % 2].on(&servers[index / 2 % 2]).act(game, "rematch", json!({}))
                })
            };
            std::array::from_fn::<_, 8, _>(offer)
                .map(|offer| offer.join().unwrap().has(json!({})).json)
        });
        let agreed = servers[1].get(&game).json;
        assert!(answers.iter().all(|answer| answer["rematch"].is_null() || answer["rematch"] == agreed["rematch"]));
        assert_eq!(store.query("SELECT origin FROM {games}").len(), round + 1);
        game = next(&agreed);
        assert_eq!(players[1].games("status=playing"), [game.as_str()]);
    }
}

#[test]
fn a_flag_that_falls_before_its_seat_has_moved_aborts_a_rematch() {
    let server = Server::start();
    let (game, [x, o]) = seated(&server, json!({"clock": {"initial_ms": 1000}}));
    x.play(&game, 0, 0);
    assert_eq!(server.events(&game).last().unwrap()["end"], "timeout");
    x.act(&game, "rematch", json!({}));
    let again = next(&o.act(&game, "rematch", json!({})).json);
    o.play(&again, 0, 0);
    assert_eq!(server.events(&again).last().unwrap()["end"], "aborted");
}

#[test]
fn rematch_offers_count_towards_the_limit() {
    let server = Server::start();
    let (game, [x, o]) = seated(&server, json!({}));
    x.act(&game, "resign", json!({}));
    for count in 0..50 {
        o.act(&game, "rematch", json!({"accept": count % 2 == 0})).has(json!({}));
    }
    o.act(&game, "rematch", json!({})).refused(422, "move_limit");
    x.act(&game, "rematch", json!({}));
    let agreed = o.act(&game, "rematch", json!({})).has(json!({})).json;
    assert_eq!(o.header("idempotency-key", "new").act(&game, "rematch", json!({})).json, agreed);
}

#[test]
fn a_rematch_with_a_clock_that_nobody_starts_is_aborted() {
    let server = Server::start();
    for (first_move_ms, limit) in [(None, 1000), (Some(1500), 1500)] {
        let (game, [x, o]) =
            seated(&server, json!({"clock": {"initial_ms": 1000}, "first_move_ms": first_move_ms}));
        x.act(&game, "resign", json!({}));
        x.act(&game, "rematch", json!({}));
        let again = next(&o.act(&game, "rematch", json!({})).json);
        let begun = server.get(&again).json;
        assert_eq!(millis(&begun["deadline"]) - millis(&begun["created_at"]), limit);
        let end = server.events(&again).last().unwrap();
        assert_eq!((&end["end"], &end["ended_by"]), (&json!("aborted"), &json!(1)));
    }
}
