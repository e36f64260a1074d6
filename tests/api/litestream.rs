//! The real Litestream, used as the manual says.

use std::{
    fs,
    os::unix::fs::symlink,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Server, eventually, procedure};

fn shell(folder: &TempDir, script: &str) -> Command {
    let mut command = Command::new("sh");
    let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
    command.args(["-ec", script]).current_dir(folder).env_clear().env("PATH", path);
    command.env("INAROW_LISTEN", "127.0.0.1:0");
    command.env("REPLICA", format!("file://{}/replica", folder.path().display()));
    command
}

#[test]
#[ignore = "needs Litestream: see docs/internals/development.md"]
fn litestream_copies_a_store_in_use_and_restores_it() {
    let folder = TempDir::new().unwrap();
    symlink(env!("CARGO_BIN_EXE_inarow"), folder.path().join("inarow")).unwrap();
    // With `exec`, a signal reaches Litestream and not the shell.
    let script = procedure("operations/deployment.md", "Litestream")
        .replace("litestream replicate", "exec litestream replicate");
    let mut server = Server::spawn(shell(&folder, &script).stderr(Stdio::null()));
    let long = json!({"rules": {"unbounded": true, "k": 9}, "moves": Vec::from_iter((0..2000).map(|col| [0, col]))});
    // Enough for Litestream to run many checkpoints.
    let games = Vec::from_iter((0..400).map(|_| {
        let game = server.create(long.clone());
        server.play(&game, 1, 0);
        server.get("/ready").has(json!({}));
        thread::sleep(Duration::from_millis(20));
        game
    }));
    server.terminate();
    server.wait();

    assert!(shell(&folder, "rm -r inarow.db* .inarow.db*").status().unwrap().success());
    let mut server = Server::spawn(shell(&folder, &script).stderr(Stdio::null()));
    for game in games.iter().rev().step_by(40) {
        server.get(game).has(json!({"move_count": 2001}));
    }
    // A copy over the file is still caught. One that coincides with a checkpoint is not, and is made again.
    let file = folder.path().join("inarow.db");
    eventually(|| {
        fs::write(&file, fs::read(&file).unwrap()).unwrap();
        server.post("/games", json!({})).status == 503
    });
    server.log_through("deleted or replaced");
    server.terminate();
    server.wait();
}
