//! Join codes.

use std::thread;

use serde_json::json;

use crate::harness::{Server, Store, User, on_stores};

on_stores!([memory, sqlite, postgres]: a_code_is_read_as_people_type_it);
on_stores!([sqlite, postgres]: a_code_is_good_for_an_hour);

fn a_code_is_read_as_people_type_it(store: &Store) {
    let server = store.serve();
    let host =
        || server.post("/games", json!({"access": "seats", "code": true, "rules": {"players": 3}}));
    let has_lookalikes = |code: &str| code.contains('0') && code.contains('1');
    let created = std::iter::repeat_with(host)
        .find(|game| has_lookalikes(game.json["join_code"].as_str().unwrap()))
        .unwrap();
    let code = created.json["join_code"].as_str().unwrap();
    assert_eq!(code.len(), 6);
    assert!(server.get(&created.path()).json.get("join_code").is_none());

    let (guest, token) = (User::guest(&server), "a-random-token-of-your-own");
    for typed in [
        code,
        &format!(" {}-{} ", &code[..3], &code[3..]).to_lowercase(),
        &code.replace('0', "o").replace('1', "l"),
        &code.replace('1', " I"),
    ] {
        let seat = json!({"player": 2, "token": token});
        server
            .post("/join", json!({"code": typed, "token": token}))
            .has(json!({"id": created.json["id"], "seat": seat}));
        guest
            .post("/join", json!({"code": typed, "name": "Cy"}))
            .has(json!({"seat": {"player": 3, "token": null}}));
    }
    server.post("/join", json!({"code": code})).refused(409, "game_full");
}

fn a_code_is_good_for_an_hour(store: &Store) {
    let server = store.serve();
    let code = json!({"code": server.post("/games", json!({"access": "seats", "code": true})).json["join_code"]});
    store.execute("UPDATE {codes} SET expires_at = expires_at - 3500000");
    server.post("/join", code.clone()).has(json!({}));
    store.execute("UPDATE {codes} SET expires_at = expires_at - 100000");
    server.post("/join", code).refused(404, "not_found");
}

#[test]
fn ten_wrong_codes_shut_an_address_out() {
    let server = Server::with(&["--trusted-proxy", "127.0.0.1"]);
    let code = json!({"code": server.post("/games", json!({"access": "seats", "code": true})).json["join_code"]});
    let from = |address: &str| server.header("x-forwarded-for", address);
    let guess = |host: usize| {
        from(&format!("2001:db8::{host}")).post("/join", json!({"code": "ZZZZZZ"})).status
    };
    let statuses = thread::scope(|scope| {
        std::array::from_fn::<_, 30, _>(|host| scope.spawn(move || guess(host)))
            .map(|guess| guess.join().unwrap())
    });
    assert_eq!(
        [404, 429].map(|wanted| statuses.iter().filter(|&&status| status == wanted).count()),
        [10, 20]
    );
    let refusal = from("2001:db8::ffff").post("/join", code.clone()).refused(429, "rate_limited");
    assert!(refusal.header("retry-after").parse::<u32>().unwrap() > 1);
    from("2001:db8:0:1::1").post("/join", code).has(json!({"open_seats": 0}));
}
