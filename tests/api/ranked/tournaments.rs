use std::thread;

use serde_json::json;

use super::{Event, first_wins, list, path_of, people, rating_after, table};
use crate::{
    harness::{Mock, Store, User, at_once, eventually, millis, now, on_stores},
    webhooks::SECRET,
};

on_stores!([memory, sqlite, postgres]:
    two_legs_are_played_by_turns_and_outlive_their_games,
    a_swiss_starts_on_time_takes_latecomers_and_tells_of_itself,
    a_crowd_joins_and_starts_at_once,
    cancelling_aborts_the_games_in_play,
    a_user_finds_their_unfinished_tournaments,
);

fn two_legs_are_played_by_turns_and_outlive_their_games(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let players = people::<3>(&clients);
    let game = json!({"clock": {"initial_ms": 600_000}, "rated": true});
    let event = Event::new(&clients[1].admin(), json!({"legs": 2, "game": game}), &players).start();
    let id = event.path.rsplit('/').next().unwrap();
    let player =
        |user: &serde_json::Value| players.iter().find(|player| user == &player.user).unwrap();
    for round in 1..=3 {
        let [pairing, bye] = &event.round(round)[..] else { panic!() };
        assert_eq!(
            [&bye["second"], &bye["games"], &bye["points"]],
            [&json!(null), &json!([]), &json!([0.0, 0.0])]
        );
        assert_eq!((list(&pairing["games"]).len(), &pairing["points"]), (1, &json!(null)));
        let mut both = [player(&pairing["first"]), player(&pairing["second"])];
        for leg in 0..2 {
            eventually(|| list(&event.round(round)[0]["games"]).len() > leg);
            let game = path_of(&event.round(round)[0]["games"][leg]);
            both[0].get(&game).has(json!({
                "seat/player": 1, "official": true, "source": "tournament", "first_move_ms": 60_000,
                "tournament": {"id": id, "round": round}, "rated": true
            }));
            both.iter()
                .max_by_key(|player| &player.user)
                .unwrap()
                .act(&game, "resign", json!({}))
                .has(json!({}));
            players[0].admin().delete(&format!("/admin{game}")).done();
            both.reverse();
        }
    }
    let rows = json!([
        {"rank": 1, "user": "p0", "name": "Name p0", "points": 4.0, "buchholz": 2.0, "berger": 4.0, "withdrawn": false},
        {"rank": 2, "user": "p1", "name": "Name p1", "points": 2.0, "buchholz": 4.0, "berger": 0.0, "withdrawn": false},
        {"rank": 3, "user": "p2", "name": "Name p2", "points": 0.0, "buchholz": 6.0, "berger": 0.0, "withdrawn": false},
    ]);
    assert_eq!(event.finished()["standings"], rows);
    assert_eq!(rating_after(&clients[0], "p0", 4)["wins"], 4);
    players[0].act(&event.path, "join", json!({})).refused(409, "tournament_closed");
    event.organiser.delete(&event.path).refused(409, "tournament_closed");
    for round in ["0", "4", "x"] {
        players[0].get(&format!("{}/rounds/{round}", event.path)).refused(404, "not_found");
    }
}

fn a_swiss_starts_on_time_takes_latecomers_and_tells_of_itself(store: &Store) {
    let receiver = Mock::answering(204, "");
    let events = "tournament.round,tournament.finished";
    let (_servers, clients) = store.serve_users(&[
        "--webhook-url",
        &receiver.url,
        "--webhook-secret",
        SECRET,
        "--webhook-events",
        events,
    ]);
    let [ada, bo, cy, late] = people(&clients);
    let (mut feed, starts_at) =
        (bo.feed(), std::time::SystemTime::now() + std::time::Duration::from_secs(4));
    let starts_at = humantime::format_rfc3339_millis(starts_at).to_string();
    let settings =
        json!({"format": "swiss", "rounds": 2, "pause_ms": 1000, "starts_at": starts_at});
    let event = Event::new(&ada, settings.clone(), &[ada.clone(), bo.clone(), cy]);
    let lonely = Event::new(&ada, settings, std::slice::from_ref(&ada));
    ada.get(&event.path)
        .has(json!({"status": "open", "round": 0, "organiser": "p0", "next_round_at": starts_at}));

    let first = event.round(1);
    assert!(now() >= millis(&starts_at.into()));
    assert_eq!(first[1]["points"], json!([1.0, 0.0]));
    late.act(&event.path, "join", json!({})).has(json!({"players": 4}));
    let before = now();
    first_wins(&ada, &first[0]);
    let second = event.round(2);
    assert!(now() >= before + 1000);
    let leaders = [&second[0]["first"], &second[0]["second"]];
    assert!(leaders.contains(&&first[0]["first"]) && leaders.contains(&&first[1]["first"]));
    second.iter().for_each(|pairing| first_wins(&ada, pairing));
    let end = event.finished();
    while feed.next_of("tournament") != json!({"id": end["id"], "version": end["version"]}) {}
    lonely.until(|event| event["status"] == "cancelled");

    eventually(|| receiver.received().len() >= 3);
    let mut sent = Vec::from_iter(receiver.received().into_iter().map(|sent| sent.json));
    sent.sort_by_key(|sent| sent["data"]["version"].as_u64());
    let kinds =
        json!(Vec::from_iter(sent.iter().map(|sent| [&sent["type"], &sent["data"]["round"]])));
    assert_eq!(
        kinds,
        json!([["tournament.round", 1], ["tournament.round", 2], ["tournament.finished", 2]])
    );
    assert_eq!(sent[2]["data"], end);
}

fn a_crowd_joins_and_starts_at_once(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let players = people::<40>(&clients);
    let event = Event::new(&clients[0].admin(), json!({}), &[]);
    let joined = thread::scope(|scope| {
        let join =
            |player: &User| [(); 2].map(|()| player.act(&event.path, "join", json!({})).status);
        players
            .each_ref()
            .map(|player| scope.spawn(move || join(player)))
            .map(|joining| joining.join().unwrap())
    });
    assert_eq!(
        [[200; 2], [409; 2]].map(|both| joined.iter().filter(|&&seen| seen == both).count()),
        [32, 8]
    );
    let start = |replica: usize| {
        clients[replica]
            .admin()
            .act(&event.path, "start", json!({}))
            .has(json!({"round": 1, "rounds": 31}))
    };
    at_once(|| start(0), || start(1));
    assert_eq!(list(&event.organiser.get("/admin/games?limit=100").json["games"]).len(), 16);
    clients.iter().for_each(|replica| _ = replica.get("/ready").has(json!({})));
}

fn cancelling_aborts_the_games_in_play(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let players = people::<4>(&clients);
    let event = Event::new(&players[0], json!({"legs": 2}), &players).start();
    players[1].delete(&event.path).refused(403, "not_organiser");
    for _ in 0..2 {
        players[0].on(&clients[1]).delete(&event.path).done();
    }
    for pairing in event.round(1) {
        let [game] = list(&pairing["games"]) else { panic!() };
        players[1].get(&path_of(game)).has(json!({"status": "aborted"}));
    }
    players[0]
        .get(&event.path)
        .has(json!({"status": "cancelled", "next_round_at": null, "standings/0/points": 0.0}));
    players[0].act(&event.path, "start", json!({})).refused(409, "tournament_closed");
}

#[test]
fn joining_and_leaving_are_safe_to_repeat() {
    let (_servers, clients) = Store::Memory.serve_users(&[]);
    let players @ [ada, bo, cy] = &people::<3>(&clients);
    let [swiss, all] =
        [json!({"format": "swiss"}), json!({})].map(|settings| Event::new(ada, settings, players));
    let version = ada.get(&all.path).json["version"].as_u64().unwrap();
    cy.act(&all.path, "join", json!({}))
        .has(json!({"version": version, "standings/2/name": "Name p2"}));
    for _ in 0..2 {
        cy.act(&all.path, "leave", json!({})).has(json!({"version": version + 1, "players": 2}));
    }
    bo.act(&all.path, "start", json!({})).refused(403, "not_organiser");
    let (swiss, all) = (swiss.start(), all.start());
    bo.act(&all.path, "join", json!({})).has(json!({"players": 2}));
    cy.act(&all.path, "join", json!({})).refused(409, "tournament_closed");

    let bye = players.iter().find(|player| swiss.round(1)[1]["first"] == player.user).unwrap();
    bye.act(&swiss.path, "leave", json!({}))
        .has(json!({"rounds": 2, "standings/0/withdrawn": true}));
    let back = bye.act(&swiss.path, "join", json!({})).has(json!({})).json;
    assert!(list(&table(&back)).contains(&json!([bye.user, 1.0, false])));
}

#[test]
fn what_may_be_asked_for_and_by_whom() {
    let (_servers, clients) = Store::Memory.serve_users(&["--rated-guests", "off"]);
    let ([ada], admin) = (people(&clients), clients[0].admin());
    for (settings, pointer) in [
        (json!({"name": " "}), "/name"),
        (json!({"name": "x".repeat(81)}), "/name"),
        (json!({"format": "knockout"}), "/format"),
        (json!({"rounds": 3}), "/rounds"),
        (json!({"format": "swiss", "rounds": 21}), "/rounds"),
        (json!({"format": "swiss", "rounds": 0}), "/rounds"),
        (json!({"legs": 3}), "/legs"),
        (json!({"pause_ms": -1}), "/pause_ms"),
        (json!({"starts_at": "2030-01-31 18:00"}), "/starts_at"),
        (json!({"game": {}}), "/game"),
        (json!({"game": {"move_ms": 0}}), "/game/move_ms"),
        (json!({"game": {"move_ms": 1000, "rules": {"players": 3}}}), "/game"),
        (json!({"game": {"move_ms": 1000, "rules": {"k": 2}, "rated": true}}), "/game/rated"),
    ] {
        admin
            .post("/tournaments", Event::body(settings))
            .refused(422, "invalid_request")
            .with(json!({"pointer": pointer}));
    }
    let rated = json!({"game": {"move_ms": 1000, "rated": true}});
    for settings in [json!({"listed": true}), rated.clone()] {
        ada.post("/tournaments", Event::body(settings)).refused(401, "unauthorized");
    }
    User::guest(&admin)
        .act(&Event::new(&admin, rated, &[]).path, "join", json!({}))
        .refused(403, "guests_unrated");

    let settings =
        json!({"listed": true, "format": "Round Robin", "starts_at": "2090-01-31t19:00:00+01:00"});
    let listed = admin
        .get(&Event::new(&admin, settings, &[]).path)
        .has(json!({"starts_at": "2090-01-31T18:00:00.000Z"}));
    let own = [(); 5].map(|()| Event::new(&ada, json!({"game": listed.json["game"]}), &[]));
    ada.post("/tournaments", Event::body(json!({}))).refused(429, "rate_limited");
    ada.act(&own[0].path, "start", json!({})).has(json!({"status": "cancelled"}));
    Event::new(&ada, json!({}), &[]);
    let all = clients[0].get("/tournaments").has(json!({"tournaments/0/id": listed.json["id"]}));
    assert_eq!(list(&all.json["tournaments"]).len(), 1);
}

fn a_user_finds_their_unfinished_tournaments(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let players = people::<2>(&clients);
    let admin = clients[0].admin();
    Event::new(&players[0], json!({"name": "Organised"}), &[]);
    Event::new(&admin, json!({"name": "Joined"}), &players);
    Event::new(&admin, json!({"name": "Another's"}), &players[1..]);
    admin.delete(&Event::new(&admin, json!({"name": "Cancelled"}), &players).path).done();
    let found = players[0].get("/me/tournaments").has(json!({})).json;
    let names = Vec::from_iter(list(&found["tournaments"]).iter().map(|event| &event["name"]));
    assert_eq!(names, ["Organised", "Joined"]);
}
