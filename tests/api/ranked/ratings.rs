use std::{thread, time::Duration};

use serde_json::{Value, json};
use skillratings::glicko2::Glicko2Rating;

use super::{assert_is, beat, list, path_of, people, rated_game, rating_after, recompute};
use crate::harness::{Store, User, eventually, now, on_stores};

on_stores!([memory, sqlite, postgres]:
    a_rated_game_counts_and_its_rematch_too,
    games_that_end_together_each_count_once,
    the_leaderboard_pages_the_established,
    a_link_brings_the_ratings_that_are_lacking,
    an_erasure_leaves_the_opponent_their_win,
    live_games_are_the_best_rated_in_play,
);
on_stores!([sqlite, postgres]: idle_weeks_make_a_rating_provisional);
on_stores!([postgres]: a_game_counts_once_while_another_replica_holds_its_job);

fn a_rated_game_counts_and_its_rematch_too(store: &Store) {
    let (_servers, clients) = store.serve_users(&["--retention", "3s"]);
    let [ada, bo] = people(&clients);
    ada.get("/me").has(json!({"user": "p0", "name": null, "ratings": []}));
    let (mut feed, mut expected) = (bo.feed(), [Glicko2Rating::new(); 2]);
    ada.act(&rated_game(&ada, &bo), "abort", json!({})).has(json!({"rated": true}));
    let game = beat(&ada, &bo);
    recompute(&mut expected, [0, 1], 1.0);
    ada.act(&game, "rematch", json!({})).has(json!({"players/0/rating": 1500.0}));
    let next = path_of(&bo.act(&game, "rematch", json!({})).json["rematch"]);
    let rematch =
        ada.act(&next, "draw", json!({})).has(json!({"rated": true, "players/1/user": "p0"}));
    assert!((rematch.json["players"][1]["rating"].as_f64().unwrap() - 1662.31).abs() < 0.01);
    bo.act(&next, "draw", json!({})).has(json!({}));

    let news = feed.next_of("rating");
    assert_eq!((path_of(&news["game"]), &news["rules"]), (game, &json!("tic-tac-toe")));
    assert_eq!(news["rating"].as_f64().unwrap() - 1500.0, news["change"]);
    recompute(&mut expected, [1, 0], 0.5);
    eventually(|| ada.get(&next).status == 404);
    assert_is(&rating_after(&bo, "p0", 2), expected[0]);
    assert_is(&rating_after(&ada, "p1", 2), expected[1]);
    bo.get("/me").has(json!({"name": "P1", "ratings/0/losses": 1, "ratings/0/draws": 1, "ratings/0/provisional": true}));
}

#[test]
fn a_swap_and_a_deletion_do_not_change_who_won() {
    let (_servers, clients) = Store::Memory.serve_users(&[]);
    let [ada, bo] = people(&clients);
    let users = json!([{"user": "p0"}, {"user": "p1"}]);
    let rules = json!({"preset": "gomoku", "passes": true});
    let game = ada
        .admin()
        .create(json!({"users": users, "rules": rules, "opening": "swap", "rated": true}));
    (0..3).for_each(|col| _ = ada.play(&game, 7, col));
    bo.act(&game, "choose", json!({"choice": "black"})).has(json!({"players/0/user": "p1"}));
    ada.act(&game, "resign", json!({})).has(json!({"winner": 1}));
    ada.admin().delete(&format!("/admin{game}")).done();
    let rating = rating_after(&ada, "p1", 1);
    assert_eq!((&rating["rules"], &rating["wins"]), (&json!("gomoku"), &json!(1)));
}

#[test]
fn only_the_server_decides_what_is_rated() {
    let (_servers, clients) = Store::Memory.serve_users(&["--rated-guests", "off"]);
    let ([ada, bo], guest) = (people(&clients), User::guest(&clients[0]));
    let users = json!([{"user": "p0"}, {"user": "p1"}]);
    for mut body in [
        json!({}),
        json!({"access": "seats"}),
        json!({"challenge": "p1"}),
        json!({"users": users, "moves": [[0, 0]]}),
        json!({"users": users, "rules": {"k": 1}}),
        json!({"users": users, "rules": {"preset": "gomoku", "misere": true}}),
        json!({"users": [{"user": "p0"}], "bot": {}}),
    ] {
        body["rated"] = true.into();
        ada.admin()
            .post("/games", body)
            .refused(422, "invalid_request")
            .with(json!({"pointer": "/rated"}));
    }
    ada.post("/games", json!({"users": users, "rated": true})).refused(401, "unauthorized");
    ada.post("/match", json!({"rules": {"k": 1}, "rated": true})).refused(422, "invalid_request");
    guest.post("/match", json!({"rated": true})).refused(403, "guests_unrated");
    let with_a_guest = json!({"users": [{"user": "p0"}, {"user": guest.user}], "rated": true});
    ada.admin().post("/games", with_a_guest).refused(403, "guests_unrated");

    let casual = ada.meet(&bo, json!({"rated": false}));
    let ended = bo.act(&casual, "resign", json!({})).has(json!({}));
    assert!(!ended.text.contains("rated") && !ended.text.contains("rating"));
    beat(&bo, &ada);
    assert_eq!(rating_after(&ada, "p0", 1)["losses"], 1);
}

fn games_that_end_together_each_count_once(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [champion, others @ ..] = people::<25>(&clients);
    let games = others.each_ref().map(|other| rated_game(&champion, other));
    thread::scope(|scope| {
        for (other, game) in others.iter().zip(&games) {
            scope.spawn(move || other.act(game, "resign", json!({})).has(json!({})));
        }
    });
    // The opponents are all alike, so the order does not matter.
    let mut expected = [Glicko2Rating::new(); 25];
    (1..25).for_each(|other| recompute(&mut expected, [0, other], 1.0));
    assert_is(&rating_after(&clients[1], "p0", 24), expected[0]);
    others.iter().for_each(|other| _ = rating_after(other, &other.user, 1));
}

/// Has each pair play until neither is provisional. The first of a pair wins a little more often.
fn establish(players: &[User]) {
    for pair in players.chunks(2) {
        (0..21).for_each(|game| _ = beat(&pair[game % 2], &pair[1 - game % 2]));
        assert_eq!(rating_after(&pair[0], &pair[0].user, 21)["provisional"], false);
    }
}

fn the_leaderboard_pages_the_established(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let (players, server) = (people::<6>(&clients), &clients[1]);
    establish(&players[..4]);
    beat(&players[4], &players[5]);
    rating_after(server, "p4", 1);
    let all = || {
        let (mut rows, mut cursor) = (Vec::<Value>::new(), Some(String::new()));
        while let Some(from) = cursor {
            let page = server
                .get(&format!("/leaderboards/Tic-Tac-Toe?limit=1&cursor={from}"))
                .has(json!({}))
                .json;
            rows.extend_from_slice(list(&page["players"]));
            cursor = page["cursor"].as_str().map(String::from);
        }
        assert!(rows.iter().zip(1..).all(|(row, rank)| row["rank"] == rank));
        Vec::from_iter(
            rows.iter().map(|row| format!("{} {}", row["name"].as_str().unwrap(), row["wins"])),
        )
    };
    let mut before = all();
    assert!(
        before[..2].contains(&"P0 11".into())
            && before[..2].contains(&"P2 11".into())
            && before.len() == 4,
        "{before:?}"
    );
    server.admin().put("/admin/users/p0/ban").done();
    assert_eq!(all(), Vec::from_iter(before.iter().filter(|row| *row != "P0 11").cloned()));
    server.admin().delete("/admin/users/p0/ban").done();
    players[3].delete("/me").done();
    before.retain(|row| row != "P3 10");
    assert_eq!(all(), before);

    let cursor =
        server.get("/leaderboards/tic-tac-toe?limit=1").json["cursor"].as_str().unwrap().to_owned();
    server.get(&format!("/leaderboards/renju?cursor={cursor}")).refused(422, "invalid_request");
    server.get("/leaderboards/renju?limit=0").refused(422, "invalid_request");
    server.get("/leaderboards/renju").has(json!({"players": [], "cursor": null}));
    server.get("/leaderboards/chess").refused(404, "not_found").saying("connect-four");
}

fn idle_weeks_make_a_rating_provisional(store: &Store) {
    let (_servers, clients) = store.serve_users(&["--retention", "2s"]);
    let [ada, bo] = people(&clients);
    establish(&[ada.clone(), bo]);
    let century = 100 * 52 * 7 * 24 * 3_600_000_i64;
    store.execute(&format!(
        "UPDATE {{ratings}} SET rated_at = {} - {century}, ranked_until = ranked_until - {century} WHERE user_id = 'p0'",
        now()
    ));
    ada.get("/me").has(json!({"ratings/0/deviation": 350.0, "ratings/0/provisional": true}));
    let board = ada
        .get("/leaderboards/tic-tac-toe")
        .has(json!({"players/0/user": "p1", "players/0/rank": 1}));
    assert_eq!(list(&board.json["players"]).len(), 1);
    eventually(|| {
        store.query("SELECT user_id FROM {ratings} WHERE ranked_until IS NULL") == ["p0"]
    });
}

fn a_link_brings_the_ratings_that_are_lacking(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let ([ada, bo], guest) = (people(&clients), User::guest(&clients[1]));
    let renju = || {
        ada.admin().create(json!({"users": [{"user": guest.user}, {"user": "p1"}], "rules": "renju", "rated": true}))
    };
    beat(&bo, &ada);
    beat(&guest, &bo);
    let [ended, in_play] = [renju(), renju()];
    bo.act(&ended, "resign", json!({})).has(json!({}));
    ada.link(&guest).done();
    bo.act(&in_play, "resign", json!({})).has(json!({}));
    eventually(|| ada.get("/me").json["ratings"][1]["wins"] == 2);
    ada.get("/me")
        .has(json!({"ratings/0/wins": 0, "ratings/0/losses": 1, "ratings/1/rules": "renju"}));
    ada.get(&format!("/users/{}", guest.user)).has(json!({"ratings": []}));
}

fn an_erasure_leaves_the_opponent_their_win(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [leaver, bo] = [("vanishing", 0), ("bo", 1)]
        .map(|(user, replica)| User::signed_in(&clients[replica], user));
    beat(&leaver, &bo);
    let game = rated_game(&leaver, &bo);
    leaver.play(&game, 0, 0);
    bo.play(&game, 1, 1);
    leaver.delete("/me").done();
    bo.get("/me").has(json!({"ratings/0/wins": 1, "ratings/0/losses": 1}));
    bo.get(&game)
        .has(json!({"players/0": {"player": 1, "user": null, "name": null, "rating": null}}));
    bo.get("/users/vanishing").has(json!({"name": null, "ratings": []}));
    assert!(!store.dump().concat().contains("vanishing"));
}

fn live_games_are_the_best_rated_in_play(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [strong, weak, one, other] = people(&clients);
    beat(&strong, &weak);
    one.meet(&other, json!({}));
    one.post("/match", json!({"rated": true})).has(json!({"open_seats": 1}));
    let [low, high] = [rated_game(&weak, &one), rated_game(&one, &strong)];
    let live = || {
        Vec::from_iter(
            list(&other.get("/live").json["games"]).iter().map(|game| path_of(&game["id"])),
        )
    };
    assert_eq!(live(), [high.clone(), low.clone()]);
    (0..20).for_each(|_| _ = rated_game(&one, &other));
    assert!(live().len() == 20 && live()[0] == high && !live().contains(&low));
    one.act(&high, "abort", json!({})).has(json!({}));
    assert!(live().len() == 20 && !live().contains(&high));
}

fn a_game_counts_once_while_another_replica_holds_its_job(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [ada, bo] = people(&clients);
    let game = rated_game(&ada, &bo);
    let ledger = store.execute("BEGIN; SELECT FROM inarow_ledger FOR UPDATE");
    bo.act(&game, "resign", json!({})).has(json!({}));
    let job = store.execute("BEGIN; SELECT FROM {jobs} FOR UPDATE");
    drop(ledger);
    thread::sleep(Duration::from_millis(500));
    drop(job);
    eventually(|| store.query("SELECT kind FROM {jobs}").is_empty());
    assert_eq!(rating_after(&ada, "p0", 1)["wins"], 1);
}
