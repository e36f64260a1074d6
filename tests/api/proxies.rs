//! What proxies and HTTP libraries add to a request.

use serde_json::json;

use crate::harness::{Server, User};

#[test]
fn a_tag_that_a_compressing_proxy_has_rewritten_still_counts() {
    let server = Server::start();
    let game = server.create(json!({}));
    assert_eq!(server.header("if-none-match", "\"0-zstd\"").get(&game).status, 304);
    let tagged = server.header("if-match", "\"0-gzip\"");
    tagged.play(&game, 0, 0);
    tagged.act(&game, "undo", json!({})).refused(412, "precondition_failed");
}

#[test]
fn a_parameter_that_defeats_caches_is_ignored() {
    let server = Server::start();
    let (game, guest) = (server.create(json!({"moves": "a1"})), User::guest(&server));
    for query in ["?_=1", "?after=0&_=1", "/moves?_=1&limit=1", "/record?format=text&_"] {
        guest.get(&format!("{game}{query}")).has(json!({}));
    }
    guest.get("/me/games?_=1").has(json!({}));
    guest.get(&format!("{game}?__=1")).refused(422, "invalid_request");
}
