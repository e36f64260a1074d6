use serde_json::json;

use super::{beat, path_of, people, rating_after};
use crate::harness::{Store, User, millis, on_stores};

on_stores!([memory, sqlite, postgres]:
    those_too_far_apart_meet_once_the_search_has_widened,
    an_abort_keeps_two_apart,
    a_guests_wait_outlives_a_link_only_at_the_users_rating,
);
on_stores!([sqlite, postgres]: the_closest_is_found_in_a_long_queue);

fn those_too_far_apart_meet_once_the_search_has_widened(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [strong, weak, newcomer, casual] = people(&clients);
    beat(&strong, &weak);
    beat(&strong, &weak);
    let gap = rating_after(&strong, "p0", 2)["rating"].as_f64().unwrap() - 1500.0;
    assert!(gap > 200.0);
    casual.post("/match", json!({})).has(json!({"open_seats": 1}));
    let [older, newer] = [&newcomer, &strong]
        .map(|user| user.post("/match", json!({"rated": true})).has(json!({"open_seats": 1})));
    let moved = weak.events(&newer.path()).last().unwrap();
    assert_eq!((path_of(&moved["moved_to"]), &moved["status"]), (older.path(), &json!("aborted")));
    let waited = millis(&moved["updated_at"]) - millis(&older.json["created_at"]);
    assert!(150.0 + 15.0 * (waited + 5) as f64 / 1000.0 >= gap, "{waited}");
    let game = strong.get(&older.path()).has(json!({"open_seats": 0, "rated": true})).json;
    let seat = game["seat"]["player"].as_u64().unwrap() as usize - 1;
    assert_eq!(game["players"][seat]["rating"], 1500.0 + gap);
}

fn an_abort_keeps_two_apart(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [ada, bo, cy] = people(&clients);
    let seek = |user: &User, is_rated: bool| {
        user.post("/match", json!({"rated": is_rated})).has(json!({})).path()
    };
    let game = seek(&ada, true);
    assert_eq!(seek(&bo, true), game);
    bo.act(&game, "abort", json!({})).has(json!({}));
    let [adas, bos] = [seek(&ada, true), seek(&bo, true)];
    assert_ne!(adas, bos);
    assert_eq!(seek(&cy, true), adas);
    assert_eq!(seek(&ada, false), seek(&bo, false));
}

fn a_guests_wait_outlives_a_link_only_at_the_users_rating(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [strong, weak, newcomer] = people(&clients);
    beat(&strong, &weak);
    for (user, status) in [(&strong, "aborted"), (&newcomer, "pending")] {
        let guest = User::guest(&clients[0]);
        let [rated, casual] =
            [true, false].map(|is_rated| guest.post("/match", json!({"rated": is_rated})).path());
        user.link(&guest).done();
        user.get(&rated).has(json!({"status": status}));
        user.act(&casual, "abort", json!({})).has(json!({"status": "aborted"}));
    }
}

fn the_closest_is_found_in_a_long_queue(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let players = people::<42>(&clients);
    players.chunks(2).for_each(|pair| _ = beat(&pair[0], &pair[1]));
    rating_after(&clients[0], "p41", 1);
    // Only the last player is within reach of anyone, and that wait is among the oldest.
    store.execute(
        "UPDATE {ratings} SET rating = 10000 * CAST(substr(user_id, 2) AS integer);
         UPDATE {ratings} SET rating = 19900 WHERE user_id = 'p41'",
    );
    let games = Vec::from_iter(
        players.iter().map(|user| user.post("/match", json!({"rated": true})).path()),
    );
    assert_eq!(games[41], games[2]);
    assert!((1..41).all(|index| !games[..index].contains(&games[index])));
}
