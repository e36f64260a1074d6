//! Running the server: its flags, logs and CORS.

use serde_json::{Value, json};

use crate::{
    harness::{SECRET_FLAGS, Server, inarow},
    webhooks::SECRET,
};

#[test]
fn a_port_in_use_is_one_plain_line() {
    let server = Server::start();
    let second =
        inarow().args(["--store", "memory", "--listen", &server.address]).output().unwrap();
    let complaint = String::from_utf8(second.stderr).unwrap();
    assert_eq!(
        (second.status.code(), complaint.lines().count(), second.stdout.len()),
        (Some(1), 1, 0)
    );
    assert!(complaint.starts_with(&format!("inarow: cannot listen on {}", server.address)));
}

#[test]
fn port_alone_means_every_interface() {
    let server = Server::spawn(inarow().args(["--store", "memory"]).env("PORT", "0"));
    assert!(server.address.starts_with("0.0.0.0:"));
}

#[test]
fn the_health_command_follows_the_server() {
    let server = Server::start();
    server.get("/health").has(json!({"status": "ok"}));
    let mut probe = inarow();
    probe.arg("health").env("INAROW_LISTEN", &server.address);
    assert!(probe.output().unwrap().status.success());
    drop(server);
    assert!(!probe.output().unwrap().status.success());
}

#[test]
fn a_log_line_has_the_request_id_and_never_the_game_id() {
    let server = Server::with(&["--log-format", "JSON", "--log-level", "debug"]);
    let game = server.create(json!({}));
    server.get(&format!("{game}/nowhere"));
    let reply = server.header("x-request-id", "mine").post(&format!("{game}/undo"), json!({}));
    let log = server.log_through(reply.header("x-request-id"));
    let line: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    assert_eq!(
        json!([line["route"], line["status"], line["code"], line["request_id"]]),
        json!(["/games/{id}/undo", 409, "nothing_to_undo", reply.header("x-request-id")]),
    );
    assert!(!log.contains(&game["/games/".len()..]) && !log.contains("mine"));
}

#[test]
fn another_origin_may_send_every_header_and_read_refusals() {
    let server = Server::start();
    let page = server.header("origin", "https://page.example");
    let preflight =
        page.header("access-control-request-method", "DELETE").send("OPTIONS", "/games/any", b"");
    assert!(
        preflight.status < 300
            && preflight.header("access-control-allow-methods").contains("DELETE")
    );
    for name in [
        "authorization",
        "content-type",
        "idempotency-key",
        "if-none-match",
        "last-event-id",
        "x-api-key",
    ] {
        assert!(preflight.header("access-control-allow-headers").contains(name), "{name}");
    }
    for reply in [
        page.get("/nowhere"),
        page.get("/winner"),
        page.post("/games", json!({})),
        page.post("/winner", json!(1)),
    ] {
        assert_eq!(reply.header("access-control-allow-origin"), "*");
        for name in ["location", "etag", "retry-after", "idempotent-replayed", "x-request-id"] {
            assert!(reply.header("access-control-expose-headers").contains(name), "{name}");
        }
    }
}

#[test]
fn a_preflight_is_logged_and_counted_under_its_route() {
    let server = Server::start();
    let page = server.header("origin", "https://page.example");
    let [_, reply] = [(); 2].map(|()| page.send("OPTIONS", "/games/any/move", b""));
    let log = server.log_through(reply.header("x-request-id"));
    assert!(log.lines().last().unwrap().contains("/games/{id}/move"), "{log}");
    let series = r#"inarow_requests_total{method="OPTIONS",route="/games/{id}/move",status="200"}"#;
    assert_eq!(server.metric(series), 2.0);
}

#[test]
fn named_origins_shut_out_the_rest() {
    let server = Server::with(&[
        "--cors-origin",
        "https://A.example/",
        "--cors-origin",
        "http://localhost:3000",
    ]);
    for (origin, allowed) in
        [("https://a.example", true), ("http://localhost:3000", true), ("https://b.example", false)]
    {
        let reply = server.header("origin", origin).get("/health");
        assert_eq!(reply.header("access-control-allow-origin"), if allowed { origin } else { "" });
        assert_eq!(reply.header("vary"), "origin");
    }
    let open = Server::with(&["--cors-origin", "Any"]);
    assert_eq!(
        open.header("origin", "https://b.example")
            .get("/health")
            .header("access-control-allow-origin"),
        "*"
    );
    assert_eq!(
        inarow().args(["--cors-origin", "a.example", "health"]).output().unwrap().status.code(),
        Some(2)
    );
}

#[test]
fn an_accepted_move_has_the_headers_of_every_other_answer() {
    let server = Server::start();
    let reply = server.post(&(server.create(json!({})) + "/move"), json!({"row": 0, "col": 0}));
    assert_eq!(
        (reply.header("x-content-type-options"), reply.header("x-request-id").len()),
        ("nosniff", 16)
    );
}

#[test]
fn flags_that_cannot_work_stop_the_server_and_show_no_secret() {
    let jwt = "--jwt-issuer us --jwt-audience app";
    let long = "hush".repeat(10);
    for (flags, remedy) in [
        (format!("--jwt-secret hush {jwt}"), "32 bytes"),
        (format!("--jwt-secret {long}"), "--jwt-issuer"),
        (format!("--jwt-secret {long} --jwt-issuer us"), "--jwt-audience"),
        (format!("--jwt-secret {long} --jwt-issuer= --jwt-audience app"), "empty"),
        (format!("--jwt-secret {long} --jwt-keys keys.json {jwt}"), "cannot be used with"),
        (format!("--jwt-keys hush.json {jwt}"), "URL or a file"),
        (format!("--jwt-keys Cargo.toml {jwt}"), "not a JWKS"),
        (jwt.into(), "--jwt-keys"),
        ("--admin-key hush".into(), "16 characters"),
        (format!("--admin-key {long} --api-key {long}"), "of its own"),
        ("--webhook-url http://127.0.0.1:1/hush".into(), "--webhook-secret"),
        (format!("--webhook-secret {SECRET}"), "--webhook-url"),
        ("--webhook-events game.turn".into(), "--webhook-url"),
        ("--webhook-url http://127.0.0.1:1 --webhook-secret whsec_hush".into(), "24 bytes"),
        (format!("--webhook-url http://127.0.0.1:1 --webhook-secret {long}"), "whsec_"),
        (format!("--webhook-url hush --webhook-secret {SECRET}"), "https://"),
        (
            format!(
                "--webhook-url http://127.0.0.1:1 --webhook-secret {SECRET} --webhook-events game.won"
            ),
            "game.ended",
        ),
    ] {
        let output = inarow()
            .args(["--store", "memory", "--listen", "127.0.0.1:0"])
            .args(flags.split(' '))
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!output.status.success() && said.contains(remedy), "{flags}: {said}");
        assert!(!said.contains("hush") && !said.contains(SECRET), "{flags}: {said}");
    }
    Server::with(&[&SECRET_FLAGS[..], &["--api-key", "short"]].concat())
        .log_through("--api-key is short");
}

#[test]
fn help_shows_no_secret() {
    let names = [
        "STORE",
        "API_KEY",
        "ADMIN_KEY",
        "JWT_KEYS",
        "JWT_SECRET",
        "WEBHOOK_URL",
        "WEBHOOK_SECRET",
    ];
    let help = inarow()
        .arg("--help")
        .envs(names.map(|name| (format!("INAROW_{name}"), "hush")))
        .output()
        .unwrap();
    let help = String::from_utf8(help.stdout).unwrap();
    assert!(names.iter().all(|name| help.contains(name)) && !help.contains("hush"));
}
