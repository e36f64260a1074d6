//! A guest who signs in.

use serde_json::json;

use super::{ada_and_bo, fast};
use crate::harness::{Store, User, at_once, on_stores};

on_stores!([memory, sqlite, postgres]:
    a_user_takes_over_a_guests_games,
    blocks_and_bans_follow_a_link,
    a_game_in_which_both_sat_stays_playable,
    of_two_links_at_once_one_gets_every_game,
    a_user_cannot_challenge_their_own_guest,
);

fn a_user_takes_over_a_guests_games(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let ([ada, bo], guest) = (ada_and_bo(&clients), User::guest(&clients[1]));
    let over = guest.meet(&bo, json!({}));
    guest.act(&over, "resign", json!({}));
    let playing = guest.meet(&bo, json!({"name": "Ada"}));
    let challenge = bo.challenge(&guest, json!({}));
    let waiting = guest.post("/match", fast()).path();
    let (mut old_feed, mut new_feed) = (guest.feed(), ada.feed());
    ada.post("/me/link", json!({"guest": guest.user})).refused(422, "invalid_request");
    ada.link(&guest).done();
    ada.link(&guest).done();
    bo.link(&guest).refused(409, "already_linked");

    old_feed.wait_for_end();
    let seat = &new_feed.hear_of(&playing, 2)["players"][0];
    assert_eq!(*seat, json!({"player": 1, "user": "ada", "name": "Ada"}));
    assert_eq!(ada.games(""), [&*waiting, &playing, &over]);
    assert_eq!(ada.games("status=challenged"), [challenge]);
    assert_eq!(ada.post("/match", fast()).path(), waiting);
    // The phone may have sent this move before the link.
    guest.act(&playing, "move", json!({"row": 0, "col": 0, "version": 1})).has(json!({}));
    bo.play(&playing, 1, 1);
    ada.play(&playing, 0, 1);
    guest.get("/me/games").refused(401, "unauthorized");
    guest.post("/games", json!({"access": "seats"})).refused(401, "unauthorized");
    guest.act(&ada.meet(&bo, json!({})), "resign", json!({})).refused(401, "unauthorized");
}

fn blocks_and_bans_follow_a_link(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let ([ada, bo], guest) = (ada_and_bo(&clients), User::guest(&clients[1]));
    guest.put("/me/blocks/cy").done();
    guest.block(&ada);
    bo.block(&guest);
    clients[0].admin().put(&format!("/admin/users/{}/ban", guest.user)).done();
    ada.link(&guest).done();
    ada.get("/me/blocks").has(json!({"users": ["cy"]}));
    bo.get("/me/blocks").has(json!({"users": ["ada"]}));
    ada.post("/match", json!({})).refused(403, "banned");

    ada.delete("/me").done();
    guest.post("/match", json!({})).refused(403, "banned");
    clients[0].admin().delete(&format!("/admin/users/{}/ban", guest.user)).done();
    guest.challenge(&bo, json!({}));
    assert!(bo.games("status=challenged").is_empty());
}

fn a_game_in_which_both_sat_stays_playable(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let (ada, guest) = (User::signed_in(&clients[0], "ada"), User::guest(&clients[1]));
    let game = guest.meet(&ada, json!({}));
    ada.link(&guest).done();
    for (user, row, col) in [(&guest, 0, 0), (&ada, 1, 0), (&guest, 0, 1), (&ada, 1, 1)] {
        user.play(&game, row, col);
    }
    guest.play(&game, 0, 2).has(json!({"winner": 1}));
    assert_eq!(ada.games(""), [game]);
}

fn of_two_links_at_once_one_gets_every_game(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    for round in 0..20 {
        let users = [0, 1].map(|side| User::signed_in(&clients[side], &format!("{round}-{side}")));
        let guest = User::guest(&clients[0]);
        (0..3).for_each(|_| _ = guest.create(json!({"access": "seats"})));
        let (one, other) = at_once(|| users[0].link(&guest), || users[1].link(&guest));
        let mut outcomes =
            [(one.status, users[0].games("").len()), (other.status, users[1].games("").len())];
        outcomes.sort_unstable();
        assert_eq!(outcomes, [(204, 3), (409, 0)]);
    }
}

fn a_user_cannot_challenge_their_own_guest(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let (ada, guest) = (User::signed_in(&clients[0], "ada"), User::guest(&clients[1]));
    let game = ada.challenge(&guest, json!({}));
    ada.link(&guest).done();
    ada.get(&game).has(json!({"end": "aborted"}));
    ada.post("/games", json!({"challenge": guest.user})).refused(422, "invalid_request");
    ada.delete("/me").done();
    assert!(store.dump().iter().all(|row| !row.contains(&guest.user)));
}
