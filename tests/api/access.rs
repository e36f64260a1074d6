//! Who may call each route.

use serde_json::{Value, json};

use crate::harness::{ADMIN_KEY, Client, SECRET_FLAGS, SPEC, Server, User, signed_in};

const API_KEY: &str = "the-servers-api-key";

/// Those with `+` hold a seat in the game, and the rest are strangers to it.
const CALLERS: [&str; 13] = [
    "nobody",
    "wrong",
    "swapped-keys",
    "other-token",
    "guest",
    "jwt",
    "api-key",
    "admin-key",
    "guest,api-key",
    "+token",
    "+guest",
    "+jwt",
    "+token,api-key",
];
const ANYONE: &str = "nobody wrong swapped-keys other-token guest jwt api-key admin-key guest,api-key +token +guest +jwt +token,api-key";
const KEYS: &str = "api-key admin-key guest,api-key +token,api-key";
const SEATS: &str = "+token +guest +jwt +token,api-key";

/// Whom each route does not answer with 401.
fn admitted(route: &str) -> &'static str {
    match route {
        "GET /health" | "GET /ready" => ANYONE,
        "GET /games/{id}"
        | "GET /games/{id}/events"
        | "GET /games/{id}/moves"
        | "GET /games/{id}/legal-moves"
        | "GET /games/{id}/presence"
        | "GET /games/{id}/record" => ANYONE,
        "GET /users/{user}" | "GET /leaderboards/{preset}" | "GET /live" => ANYONE,
        "GET /tournaments" | "GET /tournaments/{id}" | "GET /tournaments/{id}/rounds/{round}" => {
            ANYONE
        }
        "POST /tournaments" => "jwt admin-key guest,api-key +jwt",
        "POST /tournaments/{id}/start" | "DELETE /tournaments/{id}" => {
            "guest jwt admin-key guest,api-key +guest +jwt"
        }
        "GET /metrics" | "POST /guests" => KEYS,
        "POST /validate" | "POST /winner" | "POST /winning-move" | "POST /import"
        | "POST /analyze" | "POST /review" => {
            "jwt api-key admin-key guest,api-key +jwt +token,api-key"
        }
        // On these, a bearer that is no credential is refused, and never seated as nobody.
        "POST /games" => "jwt api-key admin-key guest,api-key +jwt",
        "POST /join" => "nobody swapped-keys guest jwt api-key admin-key guest,api-key +guest +jwt",
        "POST /games/{id}/join" => {
            "nobody swapped-keys guest jwt api-key admin-key guest,api-key +token +guest +jwt +token,api-key"
        }
        "POST /match" => "jwt guest,api-key +jwt",
        "GET /me"
        | "POST /tournaments/{id}/join"
        | "POST /tournaments/{id}/leave"
        | "GET /me/games"
        | "GET /me/tournaments"
        | "GET /me/events"
        | "DELETE /me"
        | "GET /me/blocks"
        | "PUT /me/blocks/{user}"
        | "DELETE /me/blocks/{user}" => "guest jwt guest,api-key +guest +jwt",
        "POST /games/{id}/move"
        | "POST /games/{id}/undo"
        | "POST /games/{id}/draw"
        | "POST /games/{id}/resign" => SEATS,
        "POST /games/{id}/choose" | "POST /games/{id}/abort" | "DELETE /games/{id}" => SEATS,
        "POST /games/{id}/pass" | "POST /games/{id}/claim" | "POST /games/{id}/say" => SEATS,
        "POST /me/link" => "jwt +jwt",
        "GET /admin/games" | "PUT /admin/users/{user}/ban" | "DELETE /admin/users/{user}/ban" => {
            "admin-key"
        }
        "POST /games/{id}/rematch" => "+jwt +token,api-key",
        "POST /admin/games/{id}/end" | "DELETE /admin/games/{id}" => "admin-key",
        "GET /admin/users/{user}/games" | "DELETE /admin/users/{user}" => "admin-key",
        _ => panic!("say here who may call {route}"),
    }
}

/// The client of a caller, and a finished game.
fn meet(server: &Client, caller: &str) -> (Client, Value) {
    let keyed = server.header("x-api-key", API_KEY);
    let (guest, settings) = (User::guest(&keyed), json!({"access": "seats", "code": true}));
    let host = match caller {
        "+guest" => Client::clone(&guest),
        "+jwt" => signed_in(server, "ada"),
        _ => keyed.clone(),
    };
    let [game, other] =
        [&host, &keyed].map(|host| host.post("/games", settings.clone()).has(json!({})));
    server
        .header("x-admin-key", ADMIN_KEY)
        .post(&format!("/admin{}/end", game.path()), json!({"abort": true}))
        .has(json!({}));
    let token = |game: &Value| game["seat"]["token"].as_str().unwrap().to_owned();
    let client = caller.split(',').fold(server.clone(), |client, part| match part {
        "nobody" => client,
        "wrong" => {
            client.bearer("a-guess").header("x-api-key", "a-guess").header("x-admin-key", "a-guess")
        }
        "swapped-keys" => client.header("x-api-key", ADMIN_KEY).header("x-admin-key", API_KEY),
        "other-token" => client.bearer(&token(&other.json)),
        "+token" => client.bearer(&token(&game.json)),
        "guest" | "+guest" => client.bearer(&guest.token),
        "jwt" | "+jwt" => signed_in(&client, "ada"),
        "api-key" => client.header("x-api-key", API_KEY),
        _ => client.header("x-admin-key", ADMIN_KEY),
    });
    (client, game.json)
}

/// The spec is written from the table of routes, and another test holds it to the server's.
#[test]
fn every_route_admits_those_it_should_and_no_others() {
    let server = Server::with(
        &[&SECRET_FLAGS[..], &["--api-key", API_KEY, "--admin-key", ADMIN_KEY]].concat(),
    );
    for (template, item) in SPEC["paths"].as_object().unwrap() {
        for method in item.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            let is_admitted = |caller: &&str| {
                let (client, game) = meet(&server, caller);
                let path = template
                    .replace("{id}", game["id"].as_str().unwrap())
                    .replace("{user}", "bo")
                    .replace("{round}", "1")
                    .replace("{preset}", "renju");
                let body = match template.as_str() {
                    "/join" => json!({"code": game["join_code"]}),
                    "/games/{id}/join" => json!({"invite": game["invite"]}),
                    "/games/{id}/say" => json!({"phrase": "oops"}),
                    "/me/link" => json!({"guest": User::guest(&server.admin()).token}),
                    "/me/events" => return client.status_of_stream(&path) != 401,
                    _ => json!({}),
                };
                client.send(&method, &path, body.to_string().as_bytes()).status != 401
            };
            let route = format!("{method} {template}");
            assert_eq!(
                Vec::from_iter(CALLERS.into_iter().filter(is_admitted)).join(" "),
                admitted(&route),
                "{route}"
            );
        }
    }
}

#[test]
fn without_the_flag_no_key_is_the_admins() {
    let server = Server::start();
    let game = server.create(json!({}));
    for client in
        [&*server, &server.header("x-admin-key", ""), &server.header("x-admin-key", ADMIN_KEY)]
    {
        client.send("DELETE", &format!("/admin{game}"), b"").refused(401, "unauthorized");
        client
            .post("/games", json!({"users": [{"user": "a"}, {"user": "b"}]}))
            .refused(401, "unauthorized");
    }
}
