//! The page, and the client guide's example.

use std::process::Command;

use crate::harness::Server;

#[test]
fn the_page_is_served_under_a_strict_policy() {
    let server = Server::start();
    let policy = server.get("/").header("content-security-policy").to_owned();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    for file in std::fs::read_dir("src/http/page").unwrap().map(|entry| entry.unwrap()) {
        let name = file.file_name().into_string().unwrap();
        let path = if name == "index.html" { "/".into() } else { format!("/page/{name}") };
        assert!(server.get(&path).text == std::fs::read_to_string(file.path()).unwrap(), "{name}");
    }
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser: see docs/development.md"]
fn people_play_in_a_browser() {
    let mut node = Command::new("npm");
    node.arg("test")
        .current_dir("tests/browser")
        .env("INAROW_BINARY", env!("CARGO_BIN_EXE_inarow"));
    assert!(node.status().unwrap().success());
}
