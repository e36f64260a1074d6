//! `GET /me/events`

use serde_json::json;

use super::{ada_and_bo, path_of};
use crate::harness::{SECRET_FLAGS, Server, Store, User, jwt, on_stores, seated};

on_stores!([memory, sqlite, postgres]:
    a_feed_tells_of_every_game_of_its_user_and_of_no_other,
    a_feed_opens_with_what_still_matters,
);

fn a_feed_tells_of_every_game_of_its_user_and_of_no_other(store: &Store) {
    for listen in ["on", "off"] {
        let (_servers, clients) = store.serve_users(&["--postgres-listen", listen]);
        let [ada, bo] = clients.each_ref().map(User::guest);
        let mut feed = bo.feed();
        let mut next = || feed.next_of("game");
        seated::<2>(&clients[0], json!({}));
        let game = ada.challenge(&bo, json!({}));
        let challenge = next();
        assert!(path_of(&challenge) == game && challenge["seat"].is_null());
        bo.act(&game, "join", json!({}));
        assert_eq!(next()["seat"]["player"], 2);
        ada.play(&game, 0, 0);
        assert_eq!(next(), bo.get("/me/games").json["games"][0]);
        ada.act(&game, "resign", json!({}));
        assert_eq!(next()["winner"], 2);
        ada.act(&game, "rematch", json!({}));
        assert_eq!(next()["offers"]["rematch"], json!([1]));
        let rematch = bo.act(&game, "rematch", json!({})).json["rematch"].take();
        let rematch = feed.hear_of(rematch.as_str().unwrap(), 0);
        assert_eq!(rematch["source"], "rematch");

        let withdrawn = ada.challenge(&bo, json!({}));
        feed.hear_of(&withdrawn, 0);
        ada.act(&withdrawn, "abort", json!({}));
        assert_eq!(feed.hear_of(&withdrawn, 1)["end"], "aborted");
        let deleted = ada.challenge(&bo, json!({}));
        feed.hear_of(&deleted, 0);
        ada.delete(&deleted).done();
        assert_eq!(path_of(&feed.next_of("deleted")), deleted);
    }
}

fn a_feed_opens_with_what_still_matters(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let [ada, bo] = ada_and_bo(&clients);
    let games = Vec::from_iter((0..103).map(|_| ada.meet(&bo, json!({}))));
    ada.act(&games[102], "abort", json!({}));
    let strangers = [(); 21].map(|()| User::guest(&clients[0]));
    let challenges = strangers.each_ref().map(|stranger| stranger.challenge(&bo, json!({})));
    let mut feed = bo.feed();
    for expected in games[2..102].iter().rev().chain(challenges[1..].iter().rev()) {
        assert_eq!(path_of(&feed.next_of("game")), *expected);
    }
    // A game that was too old to open with is followed all the same.
    ada.play(&games[0], 0, 0);
    assert_eq!(feed.hear_of(&games[0], 2)["move_count"], 1);
    strangers[0].act(&challenges[0], "abort", json!({}));
    assert_eq!(feed.hear_of(&challenges[0], 1)["status"], "aborted");
}

#[test]
fn a_feed_is_pinged_and_ends_when_its_jwt_expires() {
    let server = Server::with(&SECRET_FLAGS);
    let mut feed = server.bearer(&jwt("ada", 13)).events("/me");
    assert_eq!(feed.named().unwrap().0, "ping");
    feed.wait_for_end();
}

#[test]
fn challenges_cannot_crowd_a_game_out_of_a_feed() {
    let server = Server::start();
    let [ada, bo] = [(); 2].map(|()| User::guest(&server));
    let mut feed = bo.feed();
    for stranger in (0..80).map(|_| User::guest(&server)) {
        (0..20).for_each(|_| _ = feed.hear_of(&stranger.challenge(&bo, json!({})), 0));
    }
    let game = ada.meet(&bo, json!({}));
    feed.hear_of(&game, 1);
    ada.play(&game, 0, 0);
    assert_eq!(feed.hear_of(&game, 2)["move_count"], 1);
}
