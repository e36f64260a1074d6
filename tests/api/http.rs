//! HTTP/1.1 as clients and proxies expect it.

use std::io::{BufRead, BufReader, Read, Write};

use flate2::read::GzDecoder;
use serde_json::json;

use crate::{harness::Server, limits::rest};

#[test]
fn an_answer_that_ends_its_connection_says_so() {
    let server = Server::with(&["--request-timeout", "300ms", "--api-key", "sesame"]);
    for (path, headers, status) in [
        ("/join", "content-length: 9", 408),
        ("/join", "content-length: 99999", 413),
        ("/join", "content-length: 99999\r\nexpect: 100-continue", 413),
        ("/games", "content-length: 9", 401),
        ("/nowhere", "transfer-encoding: chunked", 404),
    ] {
        let answer =
            rest(server.raw(&format!("POST {path} HTTP/1.1\r\nhost: x\r\n{headers}\r\n\r\n")));
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status}"))
                && answer.contains("connection: close\r\n"),
            "{answer}"
        );
    }
}

#[test]
fn a_refusal_of_a_body_that_was_read_keeps_the_connection() {
    let server = Server::start();
    let mut connection = server.raw("");
    let mut lines = BufReader::new(connection.try_clone().unwrap()).lines().map(Result::unwrap);
    for body in [
        "content-length: 2\r\n\r\n{}",
        "transfer-encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n",
        "\r\n",
    ] {
        write!(connection, "POST /winner HTTP/1.1\r\nhost: x\r\n{body}").unwrap();
        let head = Vec::from_iter(lines.by_ref().take_while(|line| !line.starts_with('{')));
        assert!(head[0].contains("422") && !head.concat().contains("close"), "{head:?}");
    }
}

#[test]
fn an_origin_may_have_a_wildcard_or_its_schemes_port() {
    let server = Server::with(&[
        "--cors-origin",
        "https://*.example.com,https://example.org:443,capacitor://localhost",
    ]);
    for (origin, is_allowed) in [
        ("https://a.example.com", true),
        ("https://a.b.example.com", true),
        ("https://example.org", true),
        ("capacitor://localhost", true),
        ("https://example.com", false),
        ("https://badexample.com", false),
        ("http://a.example.com", false),
        ("https://a.example.com:8443", false),
        ("https://a.example.com.test", false),
    ] {
        let reply = server.header("origin", origin).get("/health");
        assert_eq!(reply.header("access-control-allow-origin") == origin, is_allowed, "{origin}");
    }
    let preflight = server
        .header("origin", "https://example.org")
        .header("access-control-request-method", "POST")
        .send("OPTIONS", "/games", b"");
    let allowed = Vec::from_iter(preflight.header("access-control-allow-headers").split(','));
    assert!(
        ["*", "traceparent", "sentry-trace", "if-match"].iter().all(|name| allowed.contains(name))
    );
}

#[test]
fn an_origin_that_can_never_match_draws_a_warning() {
    for origin in [
        "https://app-*.example.com",
        "https://me@example.com",
        "wss://example.com",
        "https://example.com:*",
    ] {
        let server = Server::with(&["--cors-origin", origin]);
        server.log_through("can never match");
        assert_eq!(
            server.header("origin", origin).get("/health").header("access-control-allow-origin"),
            ""
        );
    }
}

#[test]
fn a_compressed_body_is_refused_by_name() {
    let server = Server::start();
    server
        .header("content-encoding", "GZIP")
        .send("POST", "/winner", b"\x1f\x8b")
        .refused(415, "unsupported_encoding");
    for harmless in ["identity", "UTF-8"] {
        server.header("content-encoding", harmless).post("/games", json!({})).has(json!({}));
    }
}

#[test]
fn files_and_large_answers_are_compressed_when_asked() {
    let server = Server::start();
    let wide = server.create(json!({"rules": {"size": 100}})) + "/legal-moves";
    for path in ["/", "/page/board.js", "/docs/swagger-ui-bundle.js", "/openapi.yaml", &wide] {
        let plain = server.header("accept-encoding", "gzip;q=0, *").get(path);
        assert_eq!(plain.header("content-encoding"), "");
        let mut answer = Vec::new();
        let request = format!(
            "GET {path} HTTP/1.1\r\nhost: x\r\naccept-encoding: br, gzip\r\nconnection: close\r\n\r\n"
        );
        server.raw(&request).read_to_end(&mut answer).unwrap();
        let (head, body) = answer
            .split_at(answer.windows(4).position(|window| window == b"\r\n\r\n").unwrap() + 4);
        let (head, mut text) = (String::from_utf8_lossy(head), String::new());
        GzDecoder::new(body).read_to_string(&mut text).unwrap();
        assert!(text == plain.text && body.len() < text.len() / 2, "{path}");
        assert!(
            head.contains("vary: accept-encoding")
                && head.contains(&format!("content-length: {}", body.len())),
            "{head}"
        );
    }
}

#[test]
fn the_most_exact_range_in_accept_gives_the_weight() {
    let server = Server::start();
    let game = server.create(json!({}));
    for (accept, wanted) in [
        ("text/*", "text/plain"),
        ("text/*, */*", "text/plain"),
        ("application/json;q=0, */*", "text/plain"),
        ("text/plain;q=0.1, application/*", "application/json"),
        ("text/*, text/plain;Q=0", "application/json"),
        ("text/html,application/xml;q=0.9,*/*;q=0.8", "application/json"),
    ] {
        assert!(
            server.header("accept", accept).get(&game).header("content-type").starts_with(wanted),
            "{accept}"
        );
    }
}
