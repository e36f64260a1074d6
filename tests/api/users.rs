//! Guests, their names and their lists of games.

use serde_json::json;

use crate::harness::{Server, Store, User, eventually, millis, now, on_stores, seated};

on_stores!([memory, sqlite, postgres]:
    a_list_pages_through_a_users_games_newest_first,
    secrets_are_in_no_answer_log_or_row,
    a_deleted_or_expired_game_leaves_nothing_that_points_to_it,
);

#[test]
fn a_guest_holds_one_seat_from_any_device() {
    let server = Server::start();
    let [ada, bo] = [(); 2].map(|()| User::guest(&server));
    assert!(ada.user.starts_with("guest:") && ada.user != bo.user);
    assert_eq!(ada.token.strip_prefix("inarow_guest_").unwrap().len(), 43);

    let before = now();
    let created = ada.post(
        "/games",
        json!({"access": "seats", "play_as": 2, "name": "Ada", "metadata": {"room": [7]}}),
    );
    let created =
        created.has(json!({"seat": {"player": 2, "token": null}, "metadata": {"room": [7]}}));
    assert!((before..=now()).contains(&millis(&created.json["created_at"])));
    assert_eq!(created.header("cache-control"), "no-store");
    let (game, invite) = (created.path(), json!({"invite": created.json["invite"]}));
    ada.act(&game, "join", invite.clone())
        .has(json!({"seat": {"player": 2, "token": null}, "open_seats": 1}));
    let players = json!([{"player": 1, "user": bo.user, "name": null}, {"player": 2, "user": ada.user, "name": "Ada"}]);
    bo.act(&game, "join", invite).has(json!({"players": players}));
    bo.play(&game, 0, 0);
    let moved = server.bearer(&ada.token).play(&game, 1, 1).json;
    assert!(millis(&moved["updated_at"]) >= millis(&moved["created_at"]));
    ada.post("/games", json!({})).has(json!({"players": [], "metadata": null}));
    assert_eq!(ada.games(""), [game]);
}

#[test]
fn a_strangers_credential_changes_nothing() {
    let server = Server::start();
    let (game, _) = seated::<2>(&server, json!({"rules": "gomoku", "opening": "swap2"}));
    let (_, [stranger, _]) = seated(&server, json!({}));
    let before = server.get(&game).json;
    let as_its_user = server.bearer(before["players"][0]["user"].as_str().unwrap());
    for client in [&stranger, &as_its_user, &*server] {
        for route in ["move", "choose", "undo", "draw", "resign", "abort", "rematch"] {
            client.act(&game, route, json!({})).refused(401, "unauthorized");
        }
        client.act(&game, "join", json!({"invite": "a guess"})).refused(403, "invalid_invite");
        client.send("DELETE", &game, b"").refused(401, "unauthorized");
    }
    assert_eq!(server.get(&game).json, before);
}

#[test]
fn a_credential_that_fails_takes_no_seat() {
    let (server, closed) = (Server::start(), Server::with(&["--guests", "off"]));
    let guest = User::guest(&server);
    closed.post("/guests", json!({})).refused(401, "unauthorized");
    for (client, cause) in [
        (server.bearer(&guest.token[..40]), "cut short"),
        (closed.bearer(&guest.token), "no guests"),
    ] {
        client
            .post("/games", json!({"access": "seats"}))
            .refused(401, "unauthorized")
            .saying(cause);
        client.post("/match", json!({})).refused(401, "unauthorized").saying(cause);
        client.get("/me/games").refused(401, "unauthorized").saying(cause);
    }
    server
        .header("authorization", &guest.token)
        .post("/games", json!({"access": "seats"}))
        .refused(401, "unauthorized");
    server.get("/me/games").refused(401, "unauthorized").saying("POST /guests");
    server
        .post("/guests", json!({"name": "Ada"}))
        .refused(422, "invalid_request")
        .saying("no fields");
    let anonymous = server.bearer("a-proxys-own-token").post("/games", json!({"access": "seats"}));
    assert!(anonymous.json["seat"]["token"].is_string());
}

#[test]
fn the_api_key_guards_all_that_makes_a_game_or_a_guest() {
    let server = Server::with(&["--api-key", "the-key"]);
    let keyed = server.header("x-api-key", "the-key");
    let (game, [x, _]) = seated(&keyed, json!({}));
    let keyless = x.on(&server);
    keyless.act(&game, "resign", json!({})).has(json!({}));
    for path in ["/guests", "/match", &format!("{game}/rematch")] {
        keyless.post(path, json!({})).refused(401, "unauthorized").saying("X-API-Key");
        x.post(path, json!({})).has(json!({}));
    }
    let code =
        keyed.post("/games", json!({"access": "seats", "code": true})).json["join_code"].take();
    keyless.post("/join", json!({"code": code})).has(json!({}));
    assert_eq!(keyless.games("").len(), 3);
}

#[test]
fn a_name_stays_text_in_a_record() {
    let server = Server::start();
    let name = r"Zoë];B[aa]CA[gbk]\";
    let (game, [x, _]) = seated(&server, json!({"rules": "gomoku", "name": name}));
    x.play(&game, 7, 7);
    x.act(&game, "abort", json!({})).has(json!({}));
    let record = server.get(&format!("{game}/record?format=sgf")).text;
    assert!(record.contains(r"PB[Zoë\];B[aa\]CA[gbk\]\\]"), "{record}");
    let imported = server.send("POST", "/import", record.as_bytes());
    imported.has(json!({"moves": [[7, 7]], "recorded": {"winner": null, "end": "aborted"}}));
}

fn a_list_pages_through_a_users_games_newest_first(store: &Store) {
    let server = store.serve();
    let [ada, bo] = [(); 2].map(|()| User::guest(&server));
    let mut games = Vec::from_iter((0..25).map(|_| ada.create(json!({"access": "seats"}))));
    games.reverse();
    let (over, playing): (Vec<_>, Vec<_>) =
        games.iter().cloned().partition(|game| game.ends_with('A') || *game == games[3]);
    over.iter().for_each(|game| _ = ada.act(game, "abort", json!({})).has(json!({})));
    assert_eq!(ada.games(""), games[..20]);
    assert_eq!(ada.games("status=over&limit=100"), over);
    assert_eq!(ada.games("status=Playing&limit=100"), playing);
    bo.get("/me/games").has(json!({"games": [], "cursor": null}));

    let mut cursor = String::new();
    for (index, page) in games.chunks(5).enumerate() {
        let query = format!("limit=5&cursor={cursor}");
        assert_eq!(ada.games(&query), page);
        let next = ada.get(&format!("/me/games?{query}")).json["cursor"].take();
        assert_eq!(next.is_null(), index == 4);
        cursor = next.as_str().unwrap_or(&cursor).to_owned();
        // A new game does not shift the later pages.
        ada.create(json!({"access": "seats"}));
    }
    bo.get(&format!("/me/games?cursor={cursor}")).refused(422, "invalid_request").saying("cursor");
    for query in
        [&format!("cursor=B{}", &cursor[1..]), "cursor=x", "limit=0", "limit=101", "status=won"]
    {
        ada.get(&format!("/me/games?{query}")).refused(422, "invalid_request");
    }
}

fn secrets_are_in_no_answer_log_or_row(store: &Store) {
    let server = store.serve_with(&["--log-level", "debug"]);
    let ada = User::guest(&server);
    let created = ada.post("/games", json!({"access": "seats", "code": true}));
    let joined = server.post("/join", json!({"code": created.json["join_code"]}));
    ada.act(&created.path(), "resign", json!({})).has(json!({}));
    let shown = [
        server.get(&created.path()).text,
        server.events(&created.path()).last().unwrap().to_string(),
        ada.get("/me/games").text,
        server.log_through("/me/games"),
        store.dump().concat(),
    ];
    for secret in [
        &json!(ada.token),
        &created.json["invite"],
        &created.json["join_code"],
        &joined.json["seat"]["token"],
    ] {
        // A code of only digits could be found in any number.
        let secret = secret.as_str().unwrap();
        let is_number = secret.bytes().all(|byte| byte.is_ascii_hexdigit());
        assert!(is_number || !shown.concat().contains(secret), "{secret}");
    }
}

fn a_deleted_or_expired_game_leaves_nothing_that_points_to_it(store: &Store) {
    let server = store.serve_with(&["--retention", "2s"]);
    let ada = User::guest(&server);
    let waiting = ada.post("/match", json!({})).path();
    assert_eq!(ada.send("DELETE", &waiting, b"").status, 204);
    let again = ada.post("/match", json!({})).has(json!({"open_seats": 1})).path();
    assert_ne!(again, waiting);
    let coded = ada.post("/games", json!({"access": "seats", "code": true}));
    ada.act(&again, "abort", json!({})).has(json!({}));

    eventually(|| store.dump().is_empty() && server.metric("inarow_live_games") == 0.0);
    ada.get("/me/games?limit=1").has(json!({"games": [], "cursor": null}));
    server
        .post("/join", json!({"code": coded.json["join_code"]}))
        .refused(404, "not_found")
        .saying("code");
}

#[test]
fn a_name_loses_its_direction_overrides_and_nothing_else() {
    let server = Server::start();
    let kept = "שרה\u{200f} مريم 👩\u{200d}💻";
    for (sent, shown) in [
        ("Ada\u{202e}gpj.\u{2066}x", json!("Adagpj.x")),
        ("\u{202d}", json!(null)),
        (kept, json!(kept)),
    ] {
        let game = server.post("/games", json!({"access": "seats", "name": sent})).json;
        assert_eq!(game["players"][0]["name"], shown);
    }
}
