//! The page, and the client module.

use std::process::Command;

use crate::harness::Server;

#[test]
fn the_page_is_served_under_a_strict_policy() {
    let server = Server::start();
    let policy = server.get("/").header("content-security-policy").to_owned();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    for (path, file) in [("/", "index.html"), ("/page/screens/play.js", "screens/play.js")] {
        assert!(
            server.get(path).text == std::fs::read_to_string(format!("web/{file}")).unwrap(),
            "{path}"
        );
    }
    let module = server.get("/client.js").text;
    assert!(module.contains("\nclass Client ") && !module.contains("\nimport "));
    assert_eq!(module.lines().rfind(|line| line.starts_with("export ")), module.lines().last());
    server.get("/page/screens/../../mod.rs").refused(404, "not_found");
}

/// Runs these files of `tests/browser`, one after the other.
fn run(browser: &str, files: &[&str]) {
    let mut npm = Command::new("npm");
    npm.args(["test", "--"]).args(files).current_dir("tests/browser");
    npm.env("INAROW_BINARY", env!("CARGO_BIN_EXE_inarow")).env("INAROW_BROWSER", browser);
    assert!(npm.status().unwrap().success());
}

#[test]
#[ignore = "needs Node.js: see docs/internals/development.md"]
fn the_client_survives_a_bad_network() {
    run(
        "",
        &[
            "client.test.js",
            "users.test.js",
            "official.test.js",
            "competition.test.js",
            "react-native.test.js",
        ],
    );
}

#[test]
#[ignore = "needs Node.js: see docs/internals/development.md"]
fn an_app_lives_its_whole_life_through_the_client() {
    run("", &["life.test.js"]);
}

#[test]
#[ignore = "needs Chromium, Firefox and `npm ci` in tests/browser: see docs/internals/development.md"]
fn people_play_in_a_browser() {
    for browser in ["chromium", "firefox"] {
        run(browser, &["handling.test.js", "network.test.js", "people.test.js"]);
    }
    // These are all on phones, and only Chromium can be sent touches.
    run("chromium", &["taps.test.js", "clarity.test.js", "history.test.js", "club.test.js"]);
}
