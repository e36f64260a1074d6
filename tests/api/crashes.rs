//! No acknowledged move is lost, whatever fails.

use std::{
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::harness::{Client, Proxy, Server, Store, eventually, on_stores};

on_stores!([sqlite, postgres]:
    twenty_kills_lose_no_move_and_repeat_none,
    a_client_that_disconnects_during_a_commit_leaves_one_truth,
    a_store_that_hangs_is_refused_and_recovers,
    a_write_that_fails_leaves_the_rest_of_its_batch_be,
);
#[cfg(target_os = "linux")]
on_stores!([sqlite]: a_full_disk_is_refused_and_recovers);
on_stores!([postgres]: a_database_that_is_down_is_refused_and_recovers, a_commit_whose_answer_is_lost_is_not_guessed_at);

/// Drops stone number `count`, under its own key. Played twice, it would show as a second stone.
fn drop_stone(client: &Client, game: &str, count: usize) -> Option<u16> {
    let body = json!({"col": count % 1000}).to_string();
    let reply = client.header("idempotency-key", &count.to_string()).try_send(
        "POST",
        &format!("{game}/move"),
        body.as_bytes(),
    );
    reply.ok().map(|reply| reply.status)
}

fn long_game(client: &Client) -> String {
    client.create(json!({"rules": {"size": 1000, "k": 2000, "gravity": true}}))
}

fn columns(client: &Client, game: &str) -> Vec<usize> {
    let page = client.get(&format!("{game}/moves?limit=10000")).has(json!({})).json;
    page["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|stone| stone["col"].as_u64().unwrap() as usize)
        .collect()
}

fn twenty_kills_lose_no_move_and_repeat_none(store: &Store) {
    let mut server = store.serve();
    let games = Vec::from_iter((0..8).map(|_| (long_game(&server), AtomicUsize::new(0))));
    let acknowledged = || games.iter().map(|(_, count)| count.load(SeqCst)).sum::<usize>();
    for round in 0..20 {
        let (client, before) = (server.clone(), acknowledged());
        thread::scope(|scope| {
            for (game, count) in &games {
                let client = &client;
                // Each round begins by retrying the move that the kill left unanswered.
                scope.spawn(move || {
                    while let Some(status) = drop_stone(client, game, count.load(SeqCst)) {
                        assert_eq!(status, 200);
                        count.fetch_add(1, SeqCst);
                    }
                });
            }
            eventually(|| acknowledged() > before + 20 + 3 * round);
            server.kill();
        });
        server = store.serve();
        for (game, count) in &games {
            let (columns, count) = (columns(&server, game), count.load(SeqCst));
            assert!(
                (count..=count + 1).contains(&columns.len()),
                "{count} acknowledged, {} stored",
                columns.len()
            );
            assert_eq!(columns, Vec::from_iter((0..columns.len()).map(|count| count % 1000)));
        }
    }
}

fn a_client_that_disconnects_during_a_commit_leaves_one_truth(store: &Store) {
    let server = store.serve();
    let game = long_game(&server);
    assert_eq!(drop_stone(&server, &game, 0), Some(200));
    let blocker = store.block_writes();
    let request = format!(
        "POST {game}/move HTTP/1.1\r\nhost: x\r\nidempotency-key: 1\r\ncontent-length: 9\r\n\r\n{{\"col\":1}}"
    );
    let connection = server.raw(&request);
    thread::sleep(Duration::from_millis(400));
    drop(connection);
    thread::sleep(Duration::from_millis(200));
    drop(blocker);

    // The commit was under way, so it lands, and the game in memory must learn of it.
    eventually(|| columns(&server, &game) == [0, 1]);
    assert_eq!([1, 2].map(|count| drop_stone(&server, &game, count)), [Some(200); 2]);
    drop(server);
    assert_eq!(columns(&store.serve(), &game), [0, 1, 2]);
}

fn a_write_that_fails_leaves_the_rest_of_its_batch_be(store: &Store) {
    let server = store.serve();
    store.execute(match store {
        Store::Sqlite(_) => {
            "CREATE TRIGGER picky BEFORE INSERT ON {changes} WHEN NEW.body LIKE '%:777,%' BEGIN SELECT RAISE(ABORT, 'no'); END"
        }
        _ => "ALTER TABLE {changes} ADD CHECK (body NOT LIKE '%:777,%')",
    });
    let counts = [0, 1, 2, 777, 4, 5, 6, 7];
    let games = counts.map(|count| (long_game(&server), count));
    // The moves queue up behind the first, and so share a batch.
    let blocker = store.block_writes();
    let statuses = thread::scope(|scope| {
        let moves =
            games.each_ref().map(|(game, count)| scope.spawn(|| drop_stone(&server, game, *count)));
        thread::sleep(Duration::from_millis(400));
        drop(blocker);
        moves.map(|sent| sent.join().unwrap())
    });
    assert_eq!(statuses, counts.map(|count| Some(if count == 777 { 503 } else { 200 })));
}

/// During an outage, writes are refused and judging goes on. After `mend`, all recovers.
fn weathers(server: &Server, game: &str, mend: impl FnOnce()) {
    let refusal =
        server.header("idempotency-key", "0").post(&format!("{game}/move"), json!({"col": 0}));
    assert_eq!(refusal.refused(503, "store_unavailable").header("retry-after"), "1");
    server.post("/games", json!({})).refused(503, "store_unavailable");
    server.get("/ready").refused(503, "store_unavailable");
    server.get("/health").has(json!({"status": "ok"}));
    server.post("/winner", json!({"moves": "a1b1a2b2a3"})).has(json!({"result": "A"}));

    mend();
    eventually(|| server.get("/ready").status == 200);
    eventually(|| drop_stone(server, game, 0) == Some(200));
    assert_eq!(columns(server, game), [0]);
}

fn a_store_that_hangs_is_refused_and_recovers(store: &Store) {
    let server = store.serve();
    let game = long_game(&server);
    let blocker = store.block_writes();
    let waiting = "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    weathers(&server, &game, || {
        // Abandoned statements must not pile up in the database.
        eventually(|| matches!(store, Store::Sqlite(_)) || store.query(waiting).is_empty());
        drop(blocker);
    });
}

/// A limit on file size fails SQLite's writes as a full disk does.
#[cfg(target_os = "linux")]
fn a_full_disk_is_refused_and_recovers(store: &Store) {
    let script =
        format!("trap '' XFSZ; exec \"$0\" --listen 127.0.0.1:0 --store '{}'", store.url());
    let server = Server::spawn(std::process::Command::new("sh").args([
        "-c",
        &script,
        env!("CARGO_BIN_EXE_inarow"),
    ]));
    let game = long_game(&server);
    let limit = |size| {
        rlimit::prlimit(
            server.id() as i32,
            rlimit::Resource::FSIZE,
            Some((size, rlimit::INFINITY)),
            None,
        )
        .unwrap()
    };
    limit(std::fs::metadata(store.file().with_extension("db-wal")).unwrap().len());
    weathers(&server, &game, || limit(rlimit::INFINITY));
}

fn a_database_that_is_down_is_refused_and_recovers(store: &Store) {
    let proxy = Proxy::to(store);
    let server = Server::with(&["--store", &proxy.url]);
    let game = long_game(&server);
    proxy.set_down(true);
    server.get(&game).refused(503, "store_unavailable");
    weathers(&server, &game, || proxy.set_down(false));
}

fn a_commit_whose_answer_is_lost_is_not_guessed_at(store: &Store) {
    let proxy = Proxy::to(store);
    let server = Server::with(&["--store", &proxy.url]);
    // Several connections are open and idle, so the move need not wait for a new one.
    let game = thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| long_game(&server))).map(|game| game.join().unwrap())
    })[0]
        .clone();
    proxy.set_losing_answers(true);
    assert_eq!(drop_stone(&server, &game, 0), Some(503));
    proxy.set_losing_answers(false);

    let stored: Value =
        serde_json::from_str(&store.query("SELECT body FROM {changes}")[0]).unwrap();
    assert_eq!(stored["events"][0]["move"]["col"], 0);
    eventually(|| drop_stone(&server, &game, 0) == Some(200));
    assert_eq!(columns(&server, &game), [0]);
}
