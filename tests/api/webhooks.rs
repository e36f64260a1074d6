//! Webhooks.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    sync::Mutex,
    thread,
    time::{Duration, SystemTime},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use ring::hmac;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{
    Client, Mock, Received, Server, Store, User, eventually, inarow, now, on_stores, seated,
};

on_stores!([memory, sqlite, postgres]: each_milestone_is_sent_once_and_signed, a_failed_send_is_repeated_under_one_id);
on_stores!([sqlite, postgres]: a_webhook_is_given_up_after_three_days, a_change_whose_webhook_cannot_be_stored_is_not_made);

pub const SECRET: &str = "whsec_MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIzNDU2Nzg5MDE=";

fn serve(store: &Store, url: &str, flags: &[&str]) -> Server {
    store.serve_with(&[&["--webhook-url", url, "--webhook-secret", SECRET], flags].concat())
}

fn drain(server: &Server) {
    eventually(|| server.metric("inarow_webhook_outbox ") == 0.0);
}

fn resigned_game(server: &Client) -> String {
    let (game, [x, _]) = seated(server, json!({}));
    x.act(&game, "resign", json!({})).has(json!({}));
    game
}

fn each_milestone_is_sent_once_and_signed(store: &Store) {
    let receiver = Mock::answering(204, "");
    let server =
        serve(store, &receiver.url, &["--webhook-events", "game.started, Game.Turn,game.ended"]);
    server.act(&server.create(json!({})), "resign", json!({})).has(json!({}));
    let (pairs, [x, o]) = seated(&server, json!({"rules": "connect6"}));
    x.play(&pairs, 0, 0);
    o.play(&pairs, 0, 1);
    o.act(&pairs, "draw", json!({}));
    let end = x.act(&pairs, "draw", json!({})).json;
    x.act(&pairs, "rematch", json!({}));
    let rematch =
        format!("/games/{}", o.act(&pairs, "rematch", json!({})).json["rematch"].as_str().unwrap());
    let (swap2, [x, o]) = seated(&server, json!({"rules": "gomoku", "opening": "swap2"}));
    (0..3).for_each(|col| _ = x.play(&swap2, 0, col));
    o.act(&swap2, "choose", json!({"choice": "place_two"}));
    let (late, _) = seated::<2>(&server, json!({"first_move_ms": 1}));

    eventually(|| receiver.received().len() >= 13);
    drain(&server);
    let (received, mut told) = (receiver.received(), BTreeMap::<_, Vec<_>>::new());
    for Received { headers, body, json, .. } in &received {
        let key = hmac::Key::new(hmac::HMAC_SHA256, b"01234567890123456789012345678901");
        let signed = format!("{}.{}.{body}", headers["webhook-id"], headers["webhook-timestamp"]);
        assert_eq!(
            headers["webhook-signature"],
            format!("v1,{}", BASE64_STANDARD.encode(hmac::sign(&key, signed.as_bytes())))
        );
        assert_eq!(json["timestamp"], json["data"]["updated_at"]);
        let events =
            told.entry(format!("/games/{}", json["data"]["id"].as_str().unwrap())).or_default();
        events.push(format!(
            "{} {}",
            json["data"]["version"],
            &json["type"].as_str().unwrap()["game.".len()..]
        ));
        events.sort();
    }
    let expected = [
        (pairs, "1 started, 1 turn, 2 turn, 5 ended"),
        (rematch, "0 started, 0 turn"),
        (swap2, "1 started, 1 turn, 4 turn, 5 turn"),
        (late, "1 started, 1 turn, 2 ended"),
    ];
    assert_eq!(
        told,
        expected
            .map(|(game, events)| (game, events.split(", ").map(String::from).collect()))
            .into()
    );
    assert!(received.iter().any(|webhook| webhook.json["data"] == end));
}

fn a_failed_send_is_repeated_under_one_id(store: &Store) {
    let receiver = Mock::answering(307, "");
    let server =
        serve(store, &receiver.url, &["--webhook-events", "game.ended", "--retention", "1s"]);
    let game = resigned_game(&server);
    eventually(|| server.metric("inarow_webhook_failures_total") == 2.0);
    assert!(
        server.metric("inarow_webhook_outbox ") == 1.0
            && server.metric("inarow_webhook_outbox_age_seconds") >= 1.0
    );
    receiver.answer(200, &"a long answer ".repeat(100_000));
    drain(&server);
    let received = receiver.received();
    assert_eq!(Vec::from_iter(received.iter().map(|sent| sent.status.unwrap())), [307, 307, 200]);
    assert_eq!(
        BTreeSet::from_iter(received.iter().map(|sent| (&sent.headers["webhook-id"], &sent.body)))
            .len(),
        1
    );
    // Retention has waited for it.
    eventually(|| server.get(&game).status == 404);
    assert!(!server.log_through("307").contains("secret-path"));
}

fn a_webhook_is_given_up_after_three_days(store: &Store) {
    let receiver = Mock::answering(500, "");
    let server = serve(store, &receiver.url, &[]);
    server.create(json!({}));
    let id = format!("{:012x}{:020x}", now() - 3 * 24 * 3_600_000, 0);
    let id = if let Store::Sqlite(_) = store { format!("x'{id}'") } else { format!("'\\x{id}'") };
    store.execute(&format!(
        "INSERT INTO {{jobs}} (id, game, due_at, body) SELECT {id}, id, 0, '' FROM {{games}}"
    ));
    server.log_through("gave up on webhook");
    drain(&server);
}

fn a_change_whose_webhook_cannot_be_stored_is_not_made(store: &Store) {
    let server = serve(store, &Mock::answering(200, "").url, &["--webhook-events", "game.ended"]);
    let (game, [x, _]) = seated(&server, json!({}));
    store.execute(match store {
        Store::Sqlite(_) => {
            "CREATE TRIGGER picky BEFORE INSERT ON {jobs} BEGIN SELECT RAISE(ABORT, 'no'); END"
        }
        _ => "ALTER TABLE {jobs} ADD CHECK (false)",
    });
    x.act(&game, "resign", json!({})).refused(503, "store_unavailable");
    assert_eq!(x.games("status=playing"), [game]);
}

#[test]
fn a_receiver_that_hangs_holds_few_sends_and_a_bounded_queue() {
    let receiver = Mock::answering(200, "");
    receiver.behave(|| None);
    let server = serve(&Store::Memory, &receiver.url, &[]);
    // A game against a bot starts at once, and one with these moves has ended too.
    for _ in 0..5050 {
        server.create(json!({"access": "seats", "bot": {"level": 1}, "moves": "a1b1a2b2a3"}));
    }
    assert_eq!(server.metric("inarow_webhook_outbox "), 10_000.0);
    server.log_through("gave up on webhook");
    let arrived = receiver.received().len() as f64;
    assert!(arrived <= 64.0 + server.metric("inarow_webhook_failures_total"));
}

#[test]
#[ignore = "needs Python's standardwebhooks: see docs/internals/development.md"]
fn every_end_arrives_through_kills_on_sqlite() {
    every_end_arrives_through_kills::<1>(&Store::sqlite());
}

#[test]
#[ignore = "needs PostgreSQL and Python's standardwebhooks: see docs/internals/development.md"]
fn every_end_arrives_through_kills_on_two_replicas() {
    every_end_arrives_through_kills::<2>(&Store::postgres());
}

/// Half of the games end by resignation, and half by a deadline. It stops when the server is gone.
fn end_games(server: &Client, [x, o]: &[User; 2], started: &Mutex<Vec<String>>) -> Option<()> {
    let post = |guest: &User, path: &str, body: Value| {
        guest.on(server).try_send("POST", path, body.to_string().as_bytes()).ok()
    };
    for count in 0.. {
        let created = post(
            x,
            "/games",
            json!({"access": "seats", "first_move_ms": if count % 2 == 0 { 2000 } else { 20 }}),
        )?;
        post(o, &(created.path() + "/join"), json!({"invite": created.json["invite"]}))?
            .has(json!({}));
        started.lock().unwrap().push(created.path());
        if count % 2 == 0 {
            post(x, &(created.path() + "/resign"), json!({}))?;
        }
    }
    None
}

fn every_end_arrives_through_kills<const REPLICAS: usize>(store: &Store) {
    let (receiver, mut random) = (Mock::answering(200, ""), StdRng::seed_from_u64(1));
    receiver.behave(move || match random.random_range(0..100) {
        0 => None,
        1..35 => Some((500, String::new())),
        _ => Some((200, String::new())),
    });
    let start = || serve(store, &receiver.url, &[]);
    let (mut servers, started) = ([(); REPLICAS].map(|()| start()), Mutex::new(Vec::new()));
    let players = [(); 2].map(|()| User::guest(&servers[0]));
    for round in 1..=20 {
        let server = &mut servers[round % REPLICAS];
        let client = server.clone();
        thread::scope(|scope| {
            (0..4).for_each(|_| _ = scope.spawn(|| end_games(&client, &players, &started)));
            eventually(|| started.lock().unwrap().len() >= 40 * round);
            server.kill();
        });
        *server = start();
    }
    receiver.answer(200, "");
    eventually(|| store.query("SELECT origin FROM {games} WHERE alarm IS NOT NULL").is_empty());
    drain(&servers[0]);

    let (received, mut ends) = (receiver.received(), BTreeMap::<_, (BTreeSet<_>, bool)>::new());
    for sent in received.iter().filter(|sent| sent.json["type"] == "game.ended") {
        let (ids, has_arrived) = ends
            .entry(format!("/games/{}", sent.json["data"]["id"].as_str().unwrap()))
            .or_default();
        ids.insert(&sent.headers["webhook-id"]);
        *has_arrived |= sent.status == Some(200);
    }
    assert!(started.lock().unwrap().iter().all(|game| ends.contains_key(game)));
    for (game, (ids, has_arrived)) in &ends {
        assert!(ids.len() == 1 && *has_arrived, "{game}");
        servers[0].get(game).has(json!({"game_over": true}));
    }

    let script = "import json, sys, standardwebhooks as s; print(len([s.Webhook(sys.argv[1]).verify(*each) for each in json.load(sys.stdin)]))";
    let mut python = Command::new("python3")
        .args(["-c", script, SECRET])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let all = json!(Vec::from_iter(received.iter().map(|sent| (&sent.body, &sent.headers))));
    python.stdin.take().unwrap().write_all(all.to_string().as_bytes()).unwrap();
    assert_eq!(
        python.wait_with_output().unwrap().stdout,
        format!("{}\n", received.len()).as_bytes()
    );
}

#[test]
#[ignore = "needs Python's standardwebhooks: see docs/internals/development.md"]
fn the_manuals_receiver_stores_each_game_once() {
    let (folder, copies) = (TempDir::new().unwrap(), Mock::answering(200, ""));
    let mut command = Command::new("python3");
    command
        .arg(std::path::absolute("docs/operations/receiver.py").unwrap())
        .arg("0")
        .current_dir(&folder);
    let mut python =
        command.env("INAROW_WEBHOOK_SECRET", SECRET).stdout(Stdio::piped()).spawn().unwrap();
    let url = BufReader::new(python.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let receiver = Client::new(url.rsplit('/').next().unwrap().into());

    let server = serve(&Store::Memory, &format!("http://{}", receiver.address), &[]);
    let first = resigned_game(&server);
    drain(&server);

    // Another game's end is delivered twice, and once more with a change.
    let other = serve(&Store::Memory, &copies.url, &["--webhook-events", "game.ended"]);
    let second = resigned_game(&other);
    drain(&other);
    let Received { headers, body, .. } = copies.received().remove(0);
    let signed = headers
        .iter()
        .filter(|(name, _)| name.starts_with("webhook-"))
        .fold(receiver.clone(), |client, (name, value)| client.header(name, value));
    let statuses = [&body, &body, &body.replace("resignation", "line")]
        .map(|body| signed.send("POST", "/", body.as_bytes()).status);
    python.kill().and_then(|()| python.wait()).unwrap();

    let script = "import json, sqlite3; print(*['/games/' + json.loads(game)['id'] for game, in sqlite3.connect('games.db').execute('SELECT game FROM games ORDER BY rowid')])";
    let stored =
        Command::new("python3").args(["-c", script]).current_dir(&folder).output().unwrap();
    assert_eq!(statuses, [204, 204, 401]);
    assert_eq!(String::from_utf8(stored.stdout).unwrap(), format!("{first} {second}\n"));
}

#[test]
fn a_410_gives_up_on_that_webhook_alone() {
    let receiver = Mock::answering(410, "");
    let server = serve(&Store::Memory, &receiver.url, &["--webhook-events", "game.ended"]);
    resigned_game(&server);
    server.log_through("gave up on webhook");
    receiver.answer(200, "");
    resigned_game(&server);
    drain(&server);
    assert_eq!(
        Vec::from_iter(receiver.received().iter().map(|sent| sent.status.unwrap())),
        [410, 200]
    );
}

#[test]
fn a_retry_waits_for_as_long_as_the_receiver_asks() {
    let in_an_hour = httpdate::fmt_http_date(SystemTime::now() + Duration::from_hours(1));
    for wait in ["3600", &in_an_hour] {
        let (store, receiver) = (Store::sqlite(), Mock::answering(429, ""));
        receiver.add_header(&format!("retry-after: {wait}"));
        let server = serve(&store, &receiver.url, &["--webhook-events", "game.ended"]);
        resigned_game(&server);
        let sql =
            format!("SELECT body FROM {{jobs}} WHERE abs(due_at - {}) < 100000", now() + 3_600_000);
        eventually(|| store.query(&sql).len() == 1);
        assert_eq!(receiver.received().len(), 1);
    }
}

#[test]
fn a_receiver_may_take_twelve_seconds() {
    let receiver = Mock::answering(200, "");
    receiver.behave(|| {
        thread::sleep(Duration::from_secs(12));
        Some((200, String::new()))
    });
    let server = serve(&Store::Memory, &receiver.url, &["--webhook-events", "game.ended"]);
    resigned_game(&server);
    drain(&server);
    assert_eq!(server.metric("inarow_webhook_failures_total"), 0.0);
}

#[test]
fn each_secret_signs() {
    let (receiver, keys) =
        (Mock::answering(200, ""), [b"01234567890123456789012345678901", &[7; 32]]);
    let new = format!("whsec_{}", BASE64_STANDARD.encode(keys[1]));
    let server = serve(&Store::Memory, &receiver.url, &["--webhook-secret", &new]);
    resigned_game(&server);
    drain(&server);
    let Received { headers, body, .. } = receiver.received().remove(0);
    let signed = format!("{}.{}.{body}", headers["webhook-id"], headers["webhook-timestamp"]);
    let signatures = keys.map(|key| {
        let signature = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), signed.as_bytes());
        format!("v1,{}", BASE64_STANDARD.encode(signature))
    });
    assert_eq!(headers["webhook-signature"], signatures.join(" "));
}

#[test]
fn webhooks_go_through_http_proxy_unless_no_proxy_names_the_receiver() {
    for (no_proxy, counts) in [("", [2, 0]), ("127.0.0.1", [0, 2])] {
        let [proxy, receiver] = [(); 2].map(|()| Mock::answering(200, ""));
        let server = Server::spawn(
            inarow()
                .envs([("HTTP_PROXY", &*proxy.url), ("NO_PROXY", no_proxy)])
                .args(["--listen", "127.0.0.1:0", "--store", "memory"])
                .args(["--webhook-url", &receiver.url, "--webhook-secret", SECRET]),
        );
        resigned_game(&server);
        drain(&server);
        assert_eq!([proxy, receiver].map(|mock| mock.received().len()), counts);
    }
}
