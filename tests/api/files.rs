//! What happens to the SQLite file and the system's clock under a running server.

use std::{fs, path::Path, process::Command, thread, time::Duration};

use serde_json::json;
use tempfile::NamedTempFile;

use crate::harness::{Server, Store, eventually, inarow, millis, now, seated};

#[cfg(unix)]
#[test]
fn no_move_is_acknowledged_into_a_file_that_is_gone() {
    let mishaps: [fn(&Path) -> std::io::Result<()>; 5] = [
        |file| fs::remove_file(file),
        |file| fs::remove_file(file.with_extension("db-wal")),
        |file| {
            fs::copy(file, file.with_extension("new"))
                .and_then(|_| fs::rename(file.with_extension("new"), file))
        },
        |file| fs::write(file, ""),
        |file| fs::write(file, fs::read(file)?.repeat(2)),
    ];
    for mishap in mishaps {
        let store = Store::sqlite();
        let server = store.serve();
        let game = server.create(json!({}));
        server.get("/ready").has(json!({}));
        // A file's times are only as fine as the kernel's tick.
        thread::sleep(Duration::from_millis(20));
        mishap(&store.file()).unwrap();
        server.act(&game, "move", json!({"row": 0, "col": 0})).refused(503, "store_unavailable");
        server.get("/ready").refused(503, "store_unavailable");
        server.log_through("deleted or replaced");
    }
}

#[test]
fn another_programs_upkeep_is_no_mishap() {
    let store = Store::sqlite();
    let server = store.serve();
    for upkeep in [
        "PRAGMA wal_checkpoint(PASSIVE)",
        "DELETE FROM games; VACUUM; PRAGMA wal_checkpoint(PASSIVE)",
        "PRAGMA wal_checkpoint(TRUNCATE)",
    ] {
        thread::scope(|scope| {
            let playing = scope.spawn(|| (0..300).for_each(|_| _ = server.create(json!({}))));
            while !playing.is_finished() {
                store.execute(upkeep);
                thread::sleep(Duration::from_millis(20));
            }
        });
    }
}

#[test]
fn a_nearly_full_disk_is_kept_for_the_games_in_play() {
    let store = Store::sqlite();
    let (game, [x, o]) = seated(&store.serve(), json!({}));
    let server = store.serve_with(&["--disk-reserve", &u32::MAX.to_string()]);
    let [x, o] = [x.on(&server), o.on(&server)];
    for route in ["/games", "/match"] {
        x.post(route, json!({})).refused(503, "overloaded").saying("disk");
    }
    x.play(&game, 0, 0);
    o.act(&game, "resign", json!({})).has(json!({"winner": 1}));
    server.get("/ready").has(json!({}));
    server.log_through("nearly full");
}

#[test]
fn the_log_shrinks_when_a_long_reader_has_left() {
    let store = Store::sqlite();
    let server = store.serve();
    let length = || fs::metadata(store.file().with_extension("db-wal")).unwrap().len() >> 20;
    let reader = store.execute("BEGIN; CREATE TEMP TABLE seen AS SELECT * FROM games");
    let long = json!({"rules": {"unbounded": true, "k": 9}, "moves": Vec::from_iter((0..10_000).map(|col| [1 << 30, col]))});
    eventually(|| server.post("/games", long.clone()).status == 201 && length() > 45);
    drop(reader);
    eventually(|| length() < 5);
}

#[test]
#[ignore = "needs faketime: see docs/internals/development.md"]
fn a_jump_of_the_system_clock_changes_no_game() {
    let (store, offset) = (Store::sqlite(), NamedTempFile::new().unwrap());
    fs::write(&offset, "+0").unwrap();
    let library = Command::new("faketime")
        .args(["-m", "-f", "+0", "printenv", "LD_PRELOAD"])
        .output()
        .unwrap()
        .stdout;
    let server = Server::spawn(
        inarow()
            .env("LD_PRELOAD", String::from_utf8(library).unwrap().trim())
            .env("FAKETIME_TIMESTAMP_FILE", offset.path())
            .envs([("FAKETIME_NO_CACHE", "1"), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")])
            .args(["--listen", "127.0.0.1:0", "--store", &store.url()]),
    );
    let timed = server.create(json!({"clock": {"initial_ms": 3_600_000}}));
    server.play(&timed, 0, 0);
    let remaining = || {
        server.get(&timed).has(json!({"game_over": false})).json["clock"]["remaining_ms"][1]
            .as_i64()
    };
    for (jump, warning) in [("+400d", "jumped by 3"), ("-400d", "jumped by -3")] {
        fs::write(&offset, jump).unwrap();
        server.log_through(warning);
        let before = remaining();
        eventually(|| remaining() < before);
        assert!(
            (millis(&server.post("/games", json!({})).json["created_at"]) - now()).abs() < 60_000
        );
    }
}
