//! Opening stores, and what stays in them.

use std::{collections::BTreeSet, env, fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{ADMIN_KEY, Server, Store, User, eventually, inarow, on_stores};

on_stores!([memory, sqlite, postgres]: ten_thousand_expired_games_leave_nothing_behind, a_game_in_play_outlives_the_retention);
on_stores!([sqlite, postgres]: a_newer_schema_is_refused, idle_games_are_evicted_and_load_again, a_long_journal_loads_whole);
on_stores!([sqlite, postgres]: the_first_format_still_opens, the_second_format_still_opens, the_third_format_still_opens, the_fourth_format_still_opens);
on_stores!([sqlite, postgres]: what_the_release_stored_of_clocks_replays_as_it_did, a_game_that_uses_nothing_new_is_stored_as_the_release_stored_it);
on_stores!([postgres]: tls_is_used_and_checked_as_the_url_asks);

/// The one line with which the server refuses to start on a store.
fn complaint(url: &str) -> String {
    let output = inarow().args(["--listen", "127.0.0.1:0", "--store", url]).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), complaint.lines().count()), (Some(1), 1), "{complaint}");
    complaint
}

fn serve_fixture(store: &Store, schema: u32) -> Server {
    let fixture = format!("tests/fixtures/schema-{schema}");
    match store {
        Store::Sqlite(_) => _ = fs::copy(fixture + ".db", store.file()).unwrap(),
        _ => _ = store.execute(&fs::read_to_string(fixture + ".sql").unwrap()),
    }
    store.serve_with(&["--retention", "1000years", "--admin-key", ADMIN_KEY])
}

#[test]
fn the_default_store_is_a_file_that_one_server_uses_at_a_time() {
    let folder = TempDir::new().unwrap();
    let start = || Server::spawn(inarow().current_dir(&folder).args(["--listen", "127.0.0.1:0"]));
    let server = start();
    let game = server.create(json!({"moves": "b2"}));
    let file = folder.path().join("inarow.db");
    assert!(
        complaint(&format!("sqlite:{}", file.display())).contains("another inarow is using it")
    );
    drop(server);
    start().get(&game).has(json!({"version": 1}));
    let mode =
        rusqlite::Connection::open(file)
            .unwrap()
            .pragma_query_value(None, "journal_mode", |row| row.get(0));
    assert_eq!(mode, Ok("wal".to_owned()));
}

#[test]
fn a_store_that_cannot_be_ours_is_refused_untouched() {
    let store = Store::sqlite();
    store.execute("CREATE TABLE accounts (name)");
    let before = fs::read(store.file()).unwrap();
    assert!(complaint(&store.url()).contains("another program's database"));
    assert!(fs::read(store.file()).unwrap() == before);
    assert!(complaint(&format!("{}/no/folder.db", store.url())).contains("unable to open"));
    for url in ["mysql://me:secret@localhost", "postgres://me:secret@localhost:port"] {
        assert!(!complaint(url).contains("secret"));
    }
}

fn a_newer_schema_is_refused(store: &Store) {
    store.serve();
    store.execute(if let Store::Sqlite(_) = store {
        "PRAGMA user_version = 99"
    } else {
        "UPDATE inarow_schema SET version = 99"
    });
    assert!(complaint(&store.url()).contains("version 99"));
}

/// The fixtures are never rewritten. They hold the same two games, made by the first release of the stores.
fn the_first_format_still_opens(store: &Store) {
    let server = serve_fixture(store, 1);
    let [won, open] = ["/games/AQEBAQEBAQEBAQEBAQEBAQ", "/games/AgICAgICAgICAgICAgICAg"];
    assert_takes_users(&server);
    server
        .get(won)
        .has(json!({"version": 7, "winner": 1, "board": [[1, 2, 0], [1, 2, 0], [1, 0, 0]]}));
    let retry = server
        .header("idempotency-key", "last")
        .post(&format!("{won}/move"), json!({"row": 0, "col": 0, "player": 1, "version": 6}));
    assert_eq!(retry.header("idempotent-replayed"), "true");
    let far = -9_007_199_254_740_991_i64;
    let reply =
        server.post(&format!("{open}/move"), json!({"row": far + 1, "col": 5, "player": 3}));
    reply
        .has(json!({"version": 2, "winner": 3, "lines": [{"from": [far, 5], "to": [far + 1, 5]}]}));
}

/// This fixture has every kind of event, and beside it is how each game read when it was made.
fn the_second_format_still_opens(store: &Store) {
    let server = serve_fixture(store, 2);
    let games: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/schema-2.json")).unwrap();
    let path = |game: &Value| format!("/games/{}", game["id"].as_str().unwrap());
    for game in &games {
        let mut expected = game.clone();
        expected["offers"]["rematch"] = json!([]);
        server.get(&path(game)).has(expected);
    }
    assert_lists_the_seated(&server, &games);
    assert_takes_users(&server);
    let seat = server.header("authorization", "Bearer the-second-players-token");
    let retry = seat
        .header("idempotency-key", "no")
        .post(&(path(&games[0]) + "/draw"), json!({"accept": false}));
    assert_eq!(retry.header("idempotent-replayed"), "true");
}

/// These have users, limits, Swap2, a rematch and a bot's whole turns. Each store has its own games.
fn the_third_format_still_opens(store: &Store) {
    let server = serve_fixture(store, 3);
    let games = recorded_answers(store, 3);
    for game in &games {
        // An opening shows more than it did.
        let mut expected = game.clone();
        if let Value::Object(opening) = &game["opening"] {
            expected.as_object_mut().unwrap().remove("opening");
            opening
                .iter()
                .for_each(|(name, value)| expected[format!("opening/{name}")] = value.clone());
        }
        server.get(&format!("/games/{}", game["id"].as_str().unwrap())).has(expected);
    }
    assert_lists_the_seated(&server, &games);
    let list = server.bearer(&format!("inarow_guest_{}", "A".repeat(43))).get("/me/games");
    assert_eq!(list.json["games"].as_array().unwrap().len(), 4);
    assert_takes_users(&server);
}

/// These have ratings, challenges, a block, a deleted user, Renju's steps, a pass and a tournament between rounds.
fn the_fourth_format_still_opens(store: &Store) {
    let server = serve_fixture(store, 4);
    for read in recorded_answers(store, 4) {
        let [path, bearer] = ["path", "bearer"].map(|field| read[field].as_str().unwrap());
        let answer = server.bearer(bearer).get(path).json;
        assert!(includes(&answer, &read["answer"]), "{answer} lacks some of {read}");
    }
    assert_takes_users(&server);
}

fn recorded_answers(store: &Store, schema: u32) -> Vec<Value> {
    let kind = if let Store::Sqlite(_) = store { "db" } else { "sql" };
    let text = fs::read_to_string(format!("tests/fixtures/schema-{schema}.{kind}.json")).unwrap();
    serde_json::from_str(&text).unwrap()
}

/// Equality, but for the fields that later versions have added.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| includes(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| includes(now, then))
        }
        _ => now == then,
    }
}

/// The list of every seated game is newer than these games.
fn assert_lists_the_seated(server: &Server, games: &[Value]) {
    for (status, is_over) in [("playing", false), ("over", true)] {
        let ids = |games: &[Value]| {
            let wanted = games
                .iter()
                .filter(|game| game["access"] == "seats" && game["game_over"] == is_over);
            BTreeSet::from_iter(wanted.map(|game| game["id"].to_string()))
        };
        let page = || server.admin().get(&format!("/admin/games?status={status}")).json;
        eventually(|| ids(page()["games"].as_array().unwrap()) == ids(games));
    }
}

/// Uses each table that the third schema added.
fn assert_takes_users(server: &Server) {
    let guest = User::guest(server);
    let matched = guest.post("/match", json!({})).path();
    let hosted = guest.create(json!({"access": "seats", "code": true}));
    assert_eq!(guest.games(""), [hosted, matched]);
}

fn what_the_release_stored_of_clocks_replays_as_it_did(store: &Store) {
    let server = store.serve();
    let clock = json!({"initial_ms": 500, "increment_ms": 2000});
    let dead = server.create(json!({"moves": "a3b3c3b2a2a1b1", "clock": clock}));
    drop(server);
    // A move, its undo with the whole increment, another move, and a flag when nobody can win.
    let stone = r#"{"move":{"row":1,"col":2,"player":2}}"#;
    let events = [stone, r#"{"undo":{}}"#, stone, r#"{"timeout":{"player":1}}"#];
    for (seq, event) in events.into_iter().enumerate() {
        let body = format!(r#"'{{"at":1,"events":[{event}]}}'"#);
        store.execute(&match store {
            Store::Sqlite(_) => format!("INSERT INTO changes VALUES (1, {seq}, 1, {body})"),
            _ => format!("INSERT INTO {{changes}} SELECT id, {seq}, {body} FROM {{games}}"),
        });
    }
    let game = store.serve_with(&["--retention", "1000years"]).get(&dead);
    let game = game.has(json!({"draw_inevitable": true, "winner": 2, "end": "timeout"})).json;
    assert_eq!(game["clock"]["remaining_ms"], json!([500, 2500]));
}

fn a_game_that_uses_nothing_new_is_stored_as_the_release_stored_it(store: &Store) {
    let server = store.serve();
    let created = server.post("/games", json!({"access": "seats", "moves": "a1"}));
    server.act(&created.path(), "join", json!({"invite": created.json["invite"]})).has(json!({}));
    let fields = |value: &Value| Vec::from_iter(value.as_object().unwrap().keys().cloned());
    let [origin, join] = ["SELECT origin FROM {games}", "SELECT body FROM {changes}"]
        .map(|sql| serde_json::from_str::<Value>(&store.query(sql)[0]).unwrap());
    assert_eq!(fields(&origin), ["at", "opening", "rules", "seats"]);
    assert_eq!(fields(&origin["seats"]["taken"][0]), ["player", "token"]);
    assert_eq!(fields(&join["events"][0]["join"]), ["player", "token"]);
}

fn ten_thousand_expired_games_leave_nothing_behind(store: &Store) {
    let server = store.serve_with(&["--retention", "3s"]);
    let play = || {
        let game = server.create(json!({}));
        server
            .header("idempotency-key", "k")
            .post(&format!("{game}/move"), json!({"row": 0, "col": 0}));
        game
    };
    let games = thread::scope(|scope| {
        [(); 20]
            .map(|()| scope.spawn(|| (0..500).map(|_| play()).max()))
            .map(|player| player.join().unwrap())
    });
    eventually(|| server.metric("inarow_live_games") == 0.0);
    if !matches!(store, Store::Memory) {
        eventually(|| store.query("SELECT origin FROM {games}").is_empty());
        assert_eq!(store.query("SELECT body FROM {changes}"), [""; 0]);
    }
    for game in games {
        server.get(&game.unwrap()).refused(404, "not_found");
    }
    assert_eq!(
        server.metric(r#"inarow_requests_total{method="POST",route="/games",status="201"}"#),
        10_000.0
    );
    assert_eq!(server.metric("inarow_live_games"), 0.0);
}

fn a_game_in_play_outlives_the_retention(store: &Store) {
    let server = store.serve_with(&["--retention", "3s"]);
    let [played, abandoned] = [(); 2].map(|()| server.create(json!({})));
    eventually(|| {
        server.post(&format!("{played}/move"), json!({"row": 0, "col": 0})).has(json!({}));
        server.post(&format!("{played}/undo"), json!({})).has(json!({}));
        server.get(&abandoned).status == 404
    });
    server
        .post(&format!("{played}/move"), json!({"row": 0, "col": 0}))
        .has(json!({"move_count": 1}));
}

fn idle_games_are_evicted_and_load_again(store: &Store) {
    let server = store.serve_with(&["--max-games", "4"]);
    let games = [(); 20].map(|()| server.create(json!({"rules": "connect-four"})));
    for version in 1..4 {
        for game in &games {
            server
                .post(&format!("{game}/move"), json!({"col": 0}))
                .has(json!({"version": version}));
            assert!(server.metric("inarow_live_games") <= 4.0);
        }
    }
}

fn a_long_journal_loads_whole(store: &Store) {
    let server = store.serve();
    let game = server.create(json!({"rules": {"unbounded": true, "k": 5}}));
    thread::scope(|scope| {
        for row in 0..10 {
            let (server, path) = (&server, format!("{game}/move"));
            scope.spawn(move || {
                (0..205)
                    .for_each(|col| _ = server.post(&path, json!({"row": 2 * row, "col": 2 * col})))
            });
        }
    });
    let moves = format!("{game}/moves?limit=10000");
    let before = server.get(&moves).has(json!({"total": 2050})).json;
    drop(server);
    let server = store.serve();
    assert_eq!(server.metric("inarow_live_games"), 0.0);
    assert_eq!(server.get(&moves).json, before);
}

fn tls_is_used_and_checked_as_the_url_asks(store: &Store) {
    let (url, certificate) = (store.url(), env::var("INAROW_TEST_POSTGRES_CERT").unwrap());
    let verified = format!("?sslmode=verify-full&sslrootcert={certificate}");
    let by_name = url.replace("127.0.0.1", "localhost");
    for (index, (url, is_encrypted)) in [
        (format!("{url}?sslmode=disable"), "false"),
        (format!("{url}?sslmode=prefer"), "true"),
        (format!("{url}?sslmode=require"), "true"),
        (format!("{by_name}{verified}"), "true"),
    ]
    .into_iter()
    .enumerate()
    {
        let _server = Server::with(&["--store", &format!("{url}&application_name=tls{index}")]);
        let sql = format!(
            "SELECT DISTINCT ssl::text FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'tls{index}'"
        );
        assert_eq!(store.query(&sql), [is_encrypted]);
    }
    for untrusted in [format!("{url}{verified}"), format!("{by_name}?sslmode=verify-full")] {
        assert!(complaint(&untrusted).contains("certificate"));
    }
}
