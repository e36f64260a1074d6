//! Limits on turns, and `abort`.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    harness::{Server, Store, User, eventually, millis, on_stores, seated},
    replicas::replicas,
};

on_stores!([memory, sqlite, postgres]: a_missed_first_turn_aborts_and_a_later_one_loses, retention_spares_a_game_whose_time_runs);
on_stores!([sqlite, postgres]: a_deadline_is_met_after_a_restart);
on_stores!([postgres]: a_deadline_is_met_once_across_replicas);

const HOUR: i64 = 3_600_000;

fn ending(game: &Value) -> Value {
    json!([game["status"], game["end"], game["winner"], game["ended_by"]])
}

fn aborts(store: &Store) -> usize {
    store.query("SELECT body FROM {changes} WHERE body LIKE '%abort%'").len()
}

fn a_missed_first_turn_aborts_and_a_later_one_loses(store: &Store) {
    let server = store.serve();
    let (pair, two) = seated::<2>(&server, json!({"move_ms": 3000}));
    two.iter().zip(0..).for_each(|(player, col)| _ = player.play(&pair, 0, col));
    let (trio, three) =
        seated::<3>(&server, json!({"rules": {"size": 5, "players": 3}, "move_ms": 3000}));
    three.iter().zip(0..).for_each(|(player, col)| _ = player.play(&trio, 0, col));
    for limits in [json!({"first_move_ms": 50}), json!({"move_ms": 50, "first_move_ms": HOUR})] {
        let (game, _) = seated::<2>(&server, limits);
        assert_eq!(
            ending(&server.events(&game).last().unwrap()),
            json!(["aborted", "aborted", null, 1])
        );
    }
    assert_eq!(ending(&server.events(&pair).last().unwrap()), json!(["won", "timeout", 2, 1]));
    assert_eq!(
        ending(&server.events(&trio).last().unwrap()),
        json!(["aborted", "aborted", null, 1])
    );
}

fn a_deadline_is_met_after_a_restart(store: &Store) {
    let (game, [x, _]) = seated(&store.serve(), json!({"first_move_ms": 1000}));
    let server = store.serve();
    eventually(|| aborts(store) == 1);
    assert_eq!(x.on(&server).games("status=over"), [game]);
}

fn a_deadline_is_met_once_across_replicas(store: &Store) {
    let [mut first, others @ ..]: [Server; 3] = replicas(&store.url());
    let games = [(); 10].map(|()| seated::<2>(&first, json!({"first_move_ms": 1500})).0);
    first.kill();
    for stream in others.each_ref().map(|server| server.events(&games[9])) {
        assert_eq!(stream.last().unwrap()["version"], 2);
    }
    eventually(|| aborts(store) >= 10);
    assert_eq!(aborts(store), 10);
}

fn retention_spares_a_game_whose_time_runs(store: &Store) {
    let server = store.serve_with(&["--retention", "2s"]);
    let (limited, _) = seated::<2>(&server, json!({"move_ms": HOUR}));
    let timed = server.create(json!({"clock": {"initial_ms": HOUR}}));
    server.play(&timed, 0, 0);
    let unstarted = server.create(json!({"clock": {"initial_ms": HOUR}}));
    eventually(|| server.get(&unstarted).status == 404);
    for game in [limited, timed] {
        server.get(&game).has(json!({"game_over": false}));
    }
}

#[test]
fn a_limit_runs_from_the_start_of_a_turn() {
    let server = Server::start();
    let settings =
        json!({"access": "seats", "rules": "connect6", "move_ms": 2 * HOUR, "first_move_ms": HOUR});
    server.post("/games", settings.clone()).has(json!({"deadline": null}));
    let (game, [x, o]) = seated(&server, settings);
    let mut deadline = server.get(&game).json["deadline"].take();
    let at = |col: i64| json!({"row": 0, "col": col});
    for (player, route, body, limit) in [
        (&o, "draw", json!({}), None),
        (&x, "move", at(0), Some(HOUR)),
        (&o, "move", at(1), None),
        (&o, "move", at(2), Some(2 * HOUR)),
        (&o, "undo", json!({}), None),
        (&x, "undo", json!({}), Some(2 * HOUR)),
    ] {
        thread::sleep(Duration::from_millis(2));
        let mut after = player.act(&game, route, body).has(json!({})).json;
        let expected =
            limit.map_or(millis(&deadline), |limit| millis(&after["updated_at"]) + limit);
        deadline = after["deadline"].take();
        assert_eq!(millis(&deadline), expected, "{route}");
    }
}

#[test]
fn a_game_can_be_aborted_until_every_seat_has_moved() {
    let server = Server::start();
    let (game, [x, o]) = seated(&server, json!({"moves": "a1b1"}));
    x.play(&game, 0, 0);
    let aborted = o.act(&game, "abort", json!({})).has(json!({"game_over": true, "next": null}));
    assert_eq!(ending(&aborted.json), json!(["aborted", "aborted", null, 2]));
    x.act(&game, "abort", json!({})).refused(409, "game_over");

    let (game, [x, o]) = seated(&server, json!({}));
    x.play(&game, 0, 0);
    o.play(&game, 1, 1);
    x.act(&game, "undo", json!({}));
    o.act(&game, "undo", json!({})).has(json!({"move_count": 0}));
    x.act(&game, "abort", json!({})).refused(409, "game_in_play");

    let waiting = x.post("/games", json!({"access": "seats"}));
    x.act(&waiting.path(), "abort", json!({})).has(json!({"status": "aborted", "ended_by": 1}));
    for late in [&*server, &User::guest(&server)] {
        late.act(&waiting.path(), "join", json!({"invite": waiting.json["invite"]}))
            .refused(409, "game_over");
    }
    x.act(&waiting.path(), "rematch", json!({})).refused(409, "game_over");
    server.act(&server.create(json!({})), "abort", json!({})).refused(422, "unsupported");
}

#[test]
fn resigning_a_seated_game_of_three_aborts_it() {
    let server = Server::start();
    let (game, three) = seated::<3>(&server, json!({"rules": {"size": 5, "players": 3}}));
    three.iter().zip(0..).for_each(|(player, col)| _ = player.play(&game, 0, col));
    let left = three[1].act(&game, "resign", json!({})).has(json!({}));
    assert_eq!(ending(&left.json), json!(["aborted", "aborted", null, 2]));
}
