//! No tournament hangs, whatever happens to its players, games and server.

use std::{slice, thread, time::Duration};

use serde_json::json;

use super::{Event, first_wins, list, path_of, people, table};
use crate::{
    harness::{Mock, Store, User, eventually, on_stores},
    webhooks::SECRET,
};

on_stores!([memory, sqlite, postgres]:
    it_ends_when_everyone_leaves_or_never_comes,
    a_game_that_is_aborted_or_deleted_gives_nothing,
    it_goes_on_without_the_banned_and_with_the_linked,
    someone_erased_leaves_a_nameless_row,
);
on_stores!([sqlite, postgres]: a_round_that_fell_due_in_an_outage_begins_after_it, an_old_tournament_is_forgotten);

fn it_ends_when_everyone_leaves_or_never_comes(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let (players, admin) = (people::<4>(&clients), clients[0].admin());
    for (format, rounds) in [("swiss", 1), ("round_robin", 3)] {
        let event = Event::new(&admin, json!({"format": format, "legs": 2}), &players).start();
        players
            .iter()
            .for_each(|player| _ = player.act(&event.path, "leave", json!({})).has(json!({})));
        event.round(1).iter().for_each(|pairing| first_wins(&admin, pairing));
        assert_eq!(event.finished()["round"], rounds);
        assert!(event.round(1).iter().all(|pairing| pairing["points"] == json!([1.0, 0.0])));
    }

    // Whoever is first in a game misses the move, which with two legs is everyone.
    let settings = json!({"format": "swiss", "rounds": 20, "legs": 2, "game": {"move_ms": 50}});
    let event = Event::new(&admin, settings, &[]);
    players.iter().for_each(|player| _ = player.act(&event.path, "join", json!({})));
    admin.act(&event.path, "start", json!({})).has(json!({}));
    assert_eq!(
        table(&event.finished()),
        json!([["p0", 2.0, true], ["p1", 2.0, true], ["p2", 2.0, true], ["p3", 2.0, true]])
    );
}

fn a_game_that_is_aborted_or_deleted_gives_nothing(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let admin = clients[1].admin();
    let event = Event::new(
        &clients[0].admin(),
        json!({"format": "swiss", "rounds": 1}),
        &people::<4>(&clients),
    )
    .start();
    let games = Vec::from_iter(
        event.round(1).iter().map(|pairing| format!("/admin{}", path_of(&pairing["games"][0]))),
    );
    admin.act(&games[0], "end", json!({"abort": true})).has(json!({}));
    admin.delete(&games[1]).done();
    event.finished();
    assert!(event.round(1).iter().all(|pairing| pairing["points"] == json!([0.0, 0.0])));
    assert_eq!(list(&admin.get("/admin/games").json["games"]).len(), 1);
}

fn it_goes_on_without_the_banned_and_with_the_linked(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let ([ada, banned, signed_in], admin) = (people(&clients), clients[1].admin());
    let [guest, double] = [(); 2].map(|()| User::guest(&clients[0]));
    let event = Event::new(
        &guest,
        json!({}),
        &[ada.clone(), banned.clone(), guest.clone(), double.clone()],
    )
    .start();
    let first = event.round(1);
    admin.put("/admin/users/p1/ban").done();
    banned.act(&event.path, "join", json!({})).refused(403, "banned");
    signed_in.link(&guest).done();
    ada.link(&double).done();
    first.iter().for_each(|pairing| first_wins(&admin, pairing));
    for round in 2..=3 {
        event.round(round).iter().for_each(|pairing| first_wins(&admin, pairing));
    }
    let end = event.finished();
    assert_eq!(end["organiser"], "p2");
    let rows = Vec::from_iter(list(&table(&end)).iter().map(|row| json!([row[0], row[2]])));
    assert_eq!(json!(rows), json!([["p0", false], ["p1", true], ["p2", false], [null, true]]));
    let games =
        (2..=3).flat_map(|round| event.round(round)).map(|pairing| list(&pairing["games"]).len());
    assert_eq!(games.sum::<usize>(), 1);
}

fn someone_erased_leaves_a_nameless_row(store: &Store) {
    let receiver = Mock::answering(500, "");
    let (_servers, clients) = store.serve_users(&[
        "--webhook-url",
        &receiver.url,
        "--webhook-secret",
        SECRET,
        "--webhook-events",
        "tournament.round",
    ]);
    let ([ada, bo], leaver) = (people(&clients), User::signed_in(&clients[0], "vanishing"));
    let unstarted = Event::new(&leaver, json!({}), &[leaver.clone(), ada.clone()]);
    let mut event = Event::new(&leaver, json!({}), &[ada.clone(), bo, leaver.clone()]).start();
    event.organiser = ada.admin();
    first_wins(&ada, &event.round(1)[0]);
    event.round(2);
    leaver.delete("/me").done();
    first_wins(&ada, &event.round(3)[0]);

    let end = event.finished();
    assert_eq!(
        (table(&end), &end["organiser"]),
        (json!([["p0", 1.0, false], ["p1", 1.0, false], [null, 1.0, true]]), &json!(null))
    );
    ada.get(&unstarted.path).has(json!({"status": "cancelled", "players": 1}));
    let stored = store.dump().concat() + &end.to_string();
    assert!(!stored.contains("vanishing") && !stored.contains("Name va"));
}

fn a_round_that_fell_due_in_an_outage_begins_after_it(store: &Store) {
    let (servers, clients) = store.serve_users(&[]);
    let players = people::<3>(&clients);
    let mut event = Event::new(&clients[0].admin(), json!({"pause_ms": 1500}), &players).start();
    first_wins(&clients[0], &event.round(1)[0]);
    event.until(|event| event["next_round_at"].is_string() || event["round"] == 2);
    drop(servers);
    thread::sleep(Duration::from_millis(1500));
    let (_servers, clients) = store.serve_users(&[]);
    event.organiser = clients[1].clone();
    clients[0].get(&path_of(&event.round(2)[0]["games"][0])).has(json!({"status": "pending"}));
}

fn an_old_tournament_is_forgotten(store: &Store) {
    let (_servers, clients) = store.serve_users(&["--retention", "1s"]);
    let ([ada], admin) = (people(&clients), clients[0].admin());
    let event = Event::new(&admin, json!({"listed": true}), slice::from_ref(&ada));
    admin.delete(&event.path).done();
    let age = |days: i64| {
        let ms = days * 24 * 3_600_000;
        store.execute(&format!("UPDATE {{tournaments}} SET listed_until = listed_until - {ms}, expires_at = expires_at - {ms}"));
    };
    assert_eq!(list(&ada.get("/tournaments").json["tournaments"]).len(), 1);
    age(1);
    ada.get("/tournaments").has(json!({"tournaments": []}));
    ada.get(&event.path).has(json!({}));
    age(365);
    eventually(|| ada.get(&event.path).status == 404);
    assert!(store.query("SELECT 'row' FROM {entrants}").is_empty());
}
