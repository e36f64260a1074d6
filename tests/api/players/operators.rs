//! What an operator sees of players, and does to them.

use serde_json::{Value, json};

use super::{ada_and_bo, path_of};
use crate::{
    harness::{Client, Mock, Store, User, eventually, on_stores, seated},
    webhooks::SECRET,
};

on_stores!([memory, sqlite, postgres]:
    a_banned_user_takes_no_new_seat,
    nobody_meets_a_user_who_was_banned_while_waiting,
    the_admin_lists_every_seated_game,
    each_move_has_its_time,
    challenges_and_offers_are_sent_as_webhooks,
    a_game_that_retention_deletes_unfinished_is_first_aborted,
);

fn a_banned_user_takes_no_new_seat(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let ([ada, bo], admin) = (ada_and_bo(&clients), clients[1].admin());
    let (playing, challenge) = (ada.meet(&bo, json!({})), bo.challenge(&ada, json!({})));
    let hosted = bo.post("/games", json!({"access": "seats", "code": true}));
    let waiting = bo.post("/match", json!({})).path();
    admin.put("/admin/users/ada/ban").done();
    ada.play(&playing, 0, 0);
    ada.act(&playing, "resign", json!({}));
    bo.act(&playing, "rematch", json!({}));
    for refusal in [
        ada.post("/games", json!({"access": "seats"})),
        ada.post("/match", json!({})),
        ada.post("/match", json!({"rules": "gomoku"})),
        ada.post("/join", json!({"code": hosted.json["join_code"]})),
        ada.act(&hosted.path(), "join", json!({"invite": hosted.json["invite"]})),
        ada.act(&challenge, "join", json!({})),
        ada.act(&playing, "rematch", json!({})),
        admin.post("/games", json!({"users": [{"user": "ada"}, {"user": "bo"}]})),
    ] {
        refusal.refused(403, "banned");
    }
    admin.delete("/admin/users/ada/ban").done();
    assert_eq!(ada.post("/match", json!({})).path(), waiting);

    bo.act(&playing, "rematch", json!({})).has(json!({}));
    // Bo's offer was made before his ban, and Ada is not the one to be refused.
    admin.put("/admin/users/bo/ban").done();
    let offered = ada.act(&playing, "rematch", json!({})).has(json!({"rematch": null}));
    assert_eq!(offered.json["offers"]["rematch"], json!([1]));
}

fn nobody_meets_a_user_who_was_banned_while_waiting(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let ([ada, bo], guest) = (ada_and_bo(&clients), User::guest(&clients[0]));
    let waits = [(&ada, "gomoku"), (&guest, "renju")]
        .map(|(user, rules)| (user.post("/match", json!({"rules": rules})).path(), rules));
    clients[1].admin().put("/admin/users/ada/ban").done();
    ada.link(&guest).done();
    for (game, rules) in waits {
        bo.get(&game).has(json!({"status": "aborted"}));
        bo.post("/match", json!({"rules": rules})).has(json!({"open_seats": 1}));
    }
}

fn the_admin_lists_every_seated_game(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let admin = clients[1].admin();
    let anonymous = clients[0].create(json!({"access": "seats"}));
    clients[0].create(json!({}));
    let (over, [x, _]) = seated(&clients[0], json!({}));
    x.act(&over, "resign", json!({}));
    let made = admin.post("/games", json!({"users": [{"user": "ada"}, {"user": "bo"}]}));
    let made = made.has(json!({"source": "admin"})).path();
    let page = |query: &str| admin.get(&format!("/admin/games?{query}")).has(json!({})).json;
    let paths =
        |page: &Value| Vec::from_iter(page["games"].as_array().unwrap().iter().map(path_of));
    assert_eq!(paths(&page("status=over")), [&*over]);
    assert_eq!(paths(&page("status=playing")), [&*made, &anonymous]);
    admin.get("/admin/games?status=challenged").refused(422, "invalid_request");
    let first = page("limit=2");
    assert_eq!(paths(&first), [made, over]);
    assert_eq!(paths(&page(&format!("cursor={}", first["cursor"].as_str().unwrap()))), [anonymous]);
}

fn each_move_has_its_time(store: &Store) {
    let (_servers, [one, two]) = store.serve_users(&[]);
    let game = one.create(json!({}));
    let play = |col| one.play(&game, 0, col).json["updated_at"].take();
    let first = play(0);
    play(1);
    one.act(&game, "undo", json!({}));
    let second = play(2);
    let moves = two.get(&format!("{game}/moves?times=true")).json["moves"].take();
    assert_eq!([&moves[0]["at"], &moves[1]["at"]], [&first, &second]);
    assert!(two.get(&format!("{game}/moves")).json["moves"][0]["at"].is_null());
    two.post("/games", json!({"moves": moves})).has(json!({"move_count": 2}));
}

fn challenges_and_offers_are_sent_as_webhooks(store: &Store) {
    let receiver = Mock::answering(204, "");
    let (servers, clients) = store.serve_users(&[
        "--webhook-url",
        &receiver.url,
        "--webhook-secret",
        SECRET,
        "--webhook-events",
        "game.challenge,game.offer",
    ]);
    let [ada, bo] = ada_and_bo(&clients);
    let game = ada.meet(&bo, json!({}));
    ada.act(&game, "draw", json!({}));
    bo.act(&game, "draw", json!({"accept": false}));
    ada.act(&game, "resign", json!({}));
    bo.act(&game, "rematch", json!({}));
    // A push notice must not get round a block.
    bo.block(&ada);
    ada.challenge(&bo, json!({}));
    eventually(|| {
        receiver.received().len() >= 3 && servers[0].metric("inarow_webhook_outbox ") == 0.0
    });
    let told = receiver.received().into_iter().map(|sent| {
        format!("{} {}", sent.json["data"]["version"], sent.json["type"].as_str().unwrap())
    });
    let mut told = Vec::from_iter(told);
    told.sort();
    assert_eq!(told, ["0 game.challenge", "2 game.offer", "5 game.offer"]);
}

fn a_game_that_retention_deletes_unfinished_is_first_aborted(store: &Store) {
    let receiver = Mock::answering(204, "");
    let server = store.serve_with(&[
        "--webhook-url",
        &receiver.url,
        "--webhook-secret",
        SECRET,
        "--retention",
        "1s",
    ]);
    let (game, _) = seated::<2>(&server, json!({}));
    eventually(|| server.get(&game).status == 404);
    let ended = receiver.received().into_iter().find(|sent| sent.json["type"] == "game.ended");
    let ended = ended.unwrap().json["data"].take();
    assert!(path_of(&ended) == game && ended["end"] == "aborted" && ended["ended_by"].is_null());
}

#[test]
fn limits_count_a_signed_in_user_and_not_their_address() {
    let (_servers, [server, _]) = Store::memory().serve_users(&["--rate-limit", "1"]);
    let is_limited = |client: &Client| (0..30).any(|_| client.get("/games/none").status == 429);
    assert!(is_limited(&server) && is_limited(&User::signed_in(&server, "ada")));
    assert!((0..30).all(|number| {
        User::signed_in(&server, &number.to_string()).get("/games/none").status == 404
    }));
    assert!(!is_limited(&server.admin()));

    let (_servers, [server, _]) = Store::memory().serve_users(&[]);
    let guess = |client: &Client| client.post("/join", json!({"code": "222222"})).status;
    eventually(|| guess(&User::signed_in(&server, "ada")) == 429);
    assert_eq!([guess(&server), guess(&User::signed_in(&server, "bo"))], [404, 404]);
}
