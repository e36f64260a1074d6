//! `DELETE /me`

use std::thread;

use serde_json::json;

use super::{ada_and_bo, fast};
use crate::{
    harness::{Client, Mock, Reply, SECRET_FLAGS, Store, User, at_once, eventually, on_stores},
    webhooks::SECRET,
};

on_stores!([memory, sqlite, postgres]:
    nothing_names_a_deleted_user_and_their_opponents_keep_the_games,
    bans_and_blocks_outlive_an_account,
    a_deletion_during_a_move_leaves_one_history,
);
on_stores!([sqlite, postgres]: a_deletion_is_finished_after_a_kill, a_deletion_takes_in_a_link_that_a_kill_cut_short);

const ID: &str = "the-leavers-id";
const NAME: &str = "The Leaver";

fn nothing_names_a_deleted_user_and_their_opponents_keep_the_games(store: &Store) {
    let receiver = Mock::answering(500, "");
    let events = "game.started,game.ended,game.challenge,game.offer,user.erased";
    let (_servers, clients) = store.serve_users(&[
        "--webhook-url",
        &receiver.url,
        "--webhook-secret",
        SECRET,
        "--webhook-events",
        events,
    ]);
    let (leaver, bo) = (User::signed_in(&clients[0], ID), User::signed_in(&clients[1], "bo"));
    let (guest, named) = (User::guest(&clients[0]), json!({"name": NAME}));
    let as_guest = guest.meet(&bo, named.clone());
    let against_themselves = guest.meet(&leaver, named.clone());
    leaver.link(&guest).done();
    let [won, playing] = [5, 2].map(|moves| {
        let game = bo.challenge(&leaver, json!({"play_as": 2}));
        leaver.header("idempotency-key", "k").act(&game, "join", named.clone()).has(json!({}));
        (0..moves)
            .for_each(|ply| _ = [&leaver, &bo][ply as usize % 2].play(&game, ply % 2, ply / 2));
        game
    });
    leaver.act(&won, "rematch", json!({}));
    let rematch = bo.act(&won, "rematch", json!({})).json["rematch"].take();
    let unplayed = [
        as_guest,
        against_themselves,
        format!("/games/{}", rematch.as_str().unwrap()),
        bo.challenge(&leaver, json!({})),
        leaver.challenge(&bo, named.clone()),
        leaver.post("/match", named).path(),
        leaver.create(json!({"access": "seats", "code": true, "name": NAME})),
    ];
    let declined = bo.challenge(&leaver, json!({}));
    leaver.act(&declined, "abort", json!({}));
    leaver.put("/me/blocks/cy").done();
    bo.block(&leaver);
    let (moves, mut feed) =
        (bo.get(&format!("{won}/moves?times=true")).json, leaver.on(&clients[1]).feed());

    leaver.delete("/me").done();
    feed.wait_for_end();
    let nobody = json!({"player": 1, "user": null, "name": null});
    assert_eq!(bo.get(&won).has(json!({"winner": 1, "end": "line"})).json["players"][0], nobody);
    assert_eq!(bo.get(&format!("{won}/moves?times=true")).json["moves"], moves["moves"]);
    bo.get(&playing).has(json!({"winner": 2, "end": "resignation"}));
    unplayed.iter().for_each(|game| _ = bo.get(game).has(json!({"end": "aborted"})));
    assert_eq!(bo.games("").len(), 6);
    assert!(leaver.games("").is_empty());

    let mut texts = store.dump();
    for client in &clients {
        let games = unplayed.iter().chain([&won, &playing, &declined]);
        texts.extend(games.map(|game| client.get(game).text));
        texts.push(client.admin().get("/admin/games?limit=100").text);
    }
    texts.push(bo.get("/me/blocks").text);
    texts.retain(|text| [ID, NAME, &guest.user].iter().any(|word| text.contains(word)));
    assert!(texts.len() <= 1 && texts.iter().all(|row| row.contains("user.erased")), "{texts:#?}");
    let erased = json!({"user": ID});
    eventually(|| receiver.received().iter().any(|sent| sent.json["data"] == erased));
}

fn bans_and_blocks_outlive_an_account(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let ([ada, bo], admin) = (ada_and_bo(&clients), clients[1].admin());
    let kept = ada.meet(&bo, json!({}));
    bo.block(&ada);
    admin.put("/admin/users/ada/ban").done();
    admin.delete("/admin/users/ada?game=keep").refused(422, "invalid_request");
    admin.delete("/admin/users/ada?games=keep").done();
    assert_eq!(bo.games(""), [kept]);
    ada.post("/match", fast()).refused(403, "banned");
    admin.delete("/admin/users/ada/ban").done();
    ada.challenge(&bo, json!({}));
    assert!(bo.games("status=challenged").is_empty());
}

fn a_deletion_during_a_move_leaves_one_history(store: &Store) {
    let (_servers, clients) = store.serve_users(&[]);
    let (leaver, bo) = (User::signed_in(&clients[0], ID), User::signed_in(&clients[1], "bo"));
    for round in 0..30 {
        let game = leaver.meet(&bo, json!({"name": NAME}));
        leaver.play(&game, 0, 0);
        bo.play(&game, 1, 0);
        // The move is the opponent's, or their own from another device.
        let mover = if round % 2 == 0 { leaver.on(&clients[1]) } else { bo.clone() };
        let before = if round % 2 == 0 {
            2
        } else {
            leaver.play(&game, 0, 1).json["move_count"].as_u64().unwrap()
        };
        let (moved, deleted) = at_once(
            || mover.act(&game, "move", json!({"row": 2, "col": 2})),
            || leaver.delete("/me"),
        );
        deleted.done();
        let moves = before + u64::from(moved.status == 200);
        for client in &clients {
            let shown = client.get(&game).has(json!({"winner": 2, "move_count": moves}));
            assert!(!shown.text.contains(ID) && !shown.text.contains(NAME));
        }
    }
    assert!(store.dump().iter().all(|row| !row.contains(ID) && !row.contains(NAME)));
}

/// Kills the server while `request` works through a guest's 1,200 games, and gives the guest.
fn kill_during(
    store: &Store,
    request: impl Fn(&Client, &User) -> Result<Reply, ureq::Error> + Sync,
) -> User {
    let mut server = store.serve_with(&SECRET_FLAGS);
    let (client, guest) = (Client::clone(&server), User::guest(&server));
    let host = || (0..150).for_each(|_| _ = guest.create(json!({"access": "seats", "name": NAME})));
    thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(host)));
    let left = || {
        store
            .query(&format!("SELECT user_id FROM {{seats}} WHERE user_id = '{}'", guest.user))
            .len()
    };
    let kill = || {
        eventually(|| left() < 1200);
        server.kill();
    };
    let (answer, ()) = at_once(|| request(&client, &guest), kill);
    assert!(answer.is_err() && left() > 0);
    guest
}

fn assert_is_erased(store: &Store, guest: &User) {
    assert!(store.dump().iter().all(|row| !row.contains(&guest.user) && !row.contains(NAME)));
    assert_eq!(store.query("SELECT origin FROM {games}").len(), 1200);
}

fn a_deletion_is_finished_after_a_kill(store: &Store) {
    let guest = kill_during(store, |_, guest| guest.try_send("DELETE", "/me", b""));
    let _server = store.serve();
    eventually(|| store.query("SELECT body FROM {jobs}").is_empty());
    assert_is_erased(store, &guest);
}

fn a_deletion_takes_in_a_link_that_a_kill_cut_short(store: &Store) {
    let guest = kill_during(store, |server, guest| {
        let body = json!({"guest": guest.token}).to_string();
        User::signed_in(server, ID).try_send("POST", "/me/link", body.as_bytes())
    });
    let server = store.serve_with(&SECRET_FLAGS);
    User::signed_in(&server, ID).delete("/me").done();
    assert_is_erased(store, &guest);
}
