//! JWTs, and the keys that check them.

use std::{fs, thread};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use rand::{SeedableRng, rngs::StdRng};
use ring::{digest, signature as schemes};
use rsa::{Pkcs1v15Sign, PrivateKey, traits::PublicKeyParts};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{
    Client, Mock, Reply, SECRET_FLAGS, Server, Signer, User, eventually, now, signed_in,
};

const PSS: Signer = Signer::RsaBy(&schemes::RSA_PSS_SHA256, "PS256");

fn claims(changes: Value) -> Value {
    let mut claims = json!({"sub": "ada", "iss": "us", "aud": "app", "exp": now() / 1000 + 3600});
    let fields = claims.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    claims
}

fn set(keys: &[(&str, &Signer)]) -> String {
    json!({"keys": Vec::from_iter(keys.iter().map(|(kid, signer)| signer.jwk(json!({"kid": kid}))))}).to_string()
}

fn trusting(keys: &str) -> Server {
    Server::with(&["--jwt-keys", keys, "--jwt-issuer", "us", "--jwt-audience", "app"])
}

fn host(server: &Client, token: &str) -> Reply {
    server.bearer(token).post("/games", json!({"access": "seats"}))
}

#[test]
fn tokens_like_each_providers_name_their_users() {
    let (ec, ed, time) = (Signer::ec(), Signer::ed(), now() / 1000);
    let uuid = "123e4567-e89b-12d3-a456-426614174000";
    let certificate =
        json!({"kid": "k", "alg": "RS256", "use": "sig", "x5t": "dGh1bWI", "x5c": ["MIIDAA=="]});
    let firebase = json!({
        "iss": "https://securetoken.google.com/my-project", "aud": "my-project", "sub": "Zq3XbT0aN9gH2kLm4PvR8sW1yUc2",
        "auth_time": time, "iat": time, "provider_id": "anonymous", "firebase": {"identities": {}, "sign_in_provider": "anonymous"},
    });
    let auth0 = json!({
        "iss": "https://tenant.auth0.com/", "aud": ["https://games.example", "https://tenant.auth0.com/userinfo"],
        "sub": "google-oauth2|10769150350006150715", "azp": "client", "scope": "openid profile",
    });
    let supabase = json!({
        "iss": "https://ref.supabase.co/auth/v1", "aud": "authenticated", "sub": uuid,
        "role": "authenticated", "aal": "aal1", "is_anonymous": false, "amr": [{"method": "password", "timestamp": time}],
    });
    let keycloak = json!({
        "iss": "https://id.example/realms/games", "aud": ["inarow", "account"], "sub": uuid,
        "typ": "Bearer", "azp": "app", "nbf": 0, "realm_access": {"roles": ["offline_access"]},
    });
    let for_encryption = Signer::Rsa.jwk(json!({"kid": "e", "alg": "RSA-OAEP", "use": "enc"}));
    for (signer, keys, shape) in [
        (
            &Signer::Rsa,
            json!([Signer::Rsa.jwk(json!({"kid": "k", "alg": "RS256", "use": "sig"}))]),
            firebase,
        ),
        (&Signer::Rsa, json!([Signer::Rsa.jwk(certificate.clone())]), auth0),
        (
            &ec,
            json!(
                [ec.jwk(json!({"kid": "k", "alg": "ES256", "key_ops": ["verify"], "ext": true}))]
            ),
            supabase,
        ),
        (
            &Signer::Rsa,
            json!([for_encryption, {"kty": "new"}, Signer::Rsa.jwk(certificate)]),
            keycloak.clone(),
        ),
        (&ed, json!([ed.jwk(json!({"kid": "k", "alg": "EdDSA", "use": "sig"}))]), keycloak),
    ] {
        let provider = Mock::answering(200, &json!({"keys": keys}).to_string());
        let [issuer, audience] = [&shape["iss"], shape["aud"].get(0).unwrap_or(&shape["aud"])]
            .map(|claim| claim.as_str().unwrap());
        let server = Server::with(&[
            "--jwt-keys",
            &provider.url,
            "--jwt-issuer",
            issuer,
            "--jwt-audience",
            audience,
        ]);
        let game = host(&server, &signer.sign(Some("k"), &claims(shape.clone())))
            .has(json!({"seat": {"player": 1, "token": null}}));
        assert_eq!(game.json["players"][0]["user"], shape["sub"]);
    }
}

#[test]
fn a_token_that_fails_takes_no_seat_and_makes_no_move() {
    let (folder, ec, time) = (TempDir::new().unwrap(), Signer::ec(), now() / 1000);
    let file = folder.path().join("keys.json");
    fs::write(&file, format!("\u{feff}{}\r\n", set(&[("r", &Signer::Rsa), ("e", &ec)]))).unwrap();
    let server = trusting(file.to_str().unwrap());
    let good = |changes| ec.sign(Some("e"), &claims(changes));
    let created = host(&server, &good(json!({})));
    let plain = claims(json!({}));
    for (token, cause) in [
        (good(json!({"exp": null})), "`exp`"),
        (good(json!({"exp": "never"})), "`exp`"),
        (good(json!({"exp": time - 61})), "expired"),
        (good(json!({"nbf": time + 300})), "not valid yet"),
        (good(json!({"aud": "other"})), "`aud`"),
        (good(json!({"aud": []})), "`aud`"),
        (good(json!({"aud": null})), "`aud`"),
        (good(json!({"iss": "them"})), "`iss`"),
        (good(json!({"iss": null})), "`iss`"),
        (good(json!({"sub": null})), "`sub`"),
        (good(json!({"sub": ""})), "`sub`"),
        (good(json!({"sub": "a\0b"})), "`sub`"),
        (good(json!({"sub": "x".repeat(129)})), "`sub`"),
        (good(json!({"sub": "guest:0123"})), "`sub`"),
        (Signer::None.sign(Some("e"), &plain), "unsigned"),
        (Signer::Hmac(Signer::Rsa.public_key()).sign(Some("r"), &plain), "signature"),
        (Signer::Hmac(ec.public_key()).sign(None, &plain), "signature"),
        (Signer::ec().sign(Some("e"), &plain), "signature"),
        (ec.sign(Some("r"), &plain), "signature"),
        (ec.sign(Some("unknown"), &plain), "does not list"),
        ("not-a-jwt".into(), "damaged"),
    ] {
        host(&server, &token).refused(401, "unauthorized").saying(cause);
        for (route, body) in
            [("join", json!({"invite": created.json["invite"]})), ("abort", json!({}))]
        {
            server
                .bearer(&token)
                .act(&created.path(), route, body)
                .refused(401, "unauthorized")
                .saying(cause);
        }
    }

    for line in ["Bearer ", &good(json!({})), &format!("JWT {}", good(json!({})))] {
        server
            .header("authorization", line)
            .post("/games", json!({"access": "seats"}))
            .refused(401, "unauthorized");
    }
    server.header("authorization", "Basic YTpi").post("/games", json!({})).has(json!({}));
    server.get(&created.path()).has(json!({"version": 0}));
    for token in [
        good(json!({"sub": "é".repeat(128), "nbf": time + 10, "exp": time as f64 + 99.5})),
        ec.sign(None, &plain),
    ] {
        host(&server, &token).has(json!({}));
    }
}

#[test]
fn a_token_that_was_accepted_still_expires() {
    let secret = Signer::Hmac(SECRET_FLAGS[1].into());
    let server = Server::with(&SECRET_FLAGS);
    let token = secret.sign(None, &claims(json!({"exp": now() / 1000 - 26})));
    host(&server, &token).has(json!({}));
    eventually(|| server.bearer(&token).get("/me/games").status == 401);
}

#[test]
fn a_seats_token_still_works_beside_sign_in() {
    let server = Server::with(&SECRET_FLAGS);
    let created =
        signed_in(&server, "ada").post("/games", json!({"access": "seats", "code": true}));
    let (game, token) = (created.path(), "a.token.of-my-very-own-making");
    let join = json!({"invite": created.json["invite"], "token": token});
    for client in [&*server, &server.bearer(token)] {
        client.act(&game, "join", join.clone()).has(json!({"seat": {"player": 2, "token": token}}));
    }
    server
        .bearer(token)
        .post("/join", json!({"code": created.json["join_code"], "token": token}))
        .has(json!({}));
    signed_in(&server, "ada").play(&game, 0, 0);
    server.bearer(token).play(&game, 1, 1);
}

#[test]
fn keys_rotate_and_unknown_ones_cause_one_fetch_a_minute() {
    let (old, new) = (Signer::ec(), Signer::ed());
    let provider = Mock::answering(200, &set(&[("old", &old)]));
    let server = trusting(&provider.url);
    let before = old.sign(Some("old"), &claims(json!({})));
    host(&server, &before).has(json!({}));
    provider.answer(200, &set(&[("new", &new)]));
    host(&server, &new.sign(Some("new"), &claims(json!({})))).has(json!({}));
    // Whether such a key has just been listed cannot be known before the next fetch.
    host(&server, &before).refused(503, "keys_unavailable");
    for kid in 0..20 {
        host(&server, &new.sign(Some(&kid.to_string()), &claims(json!({}))))
            .refused(503, "keys_unavailable");
    }
    assert_eq!(provider.received().len(), 2);
}

#[test]
fn a_key_server_that_hangs_delays_nobody_whose_key_is_known() {
    let key = Signer::ec();
    let provider = Mock::answering(200, &set(&[("known", &key)]));
    let server = trusting(&provider.url);
    let token = |kid, user: &str| key.sign(Some(kid), &claims(json!({"sub": user})));
    host(&server, &token("known", "ada")).has(json!({}));
    provider.behave(|| None);
    thread::scope(|scope| {
        let waiting = scope.spawn(|| host(&server, &token("unknown", "bo")));
        eventually(|| provider.received().len() == 2);
        host(&server, &token("known", "cy")).has(json!({}));
        assert!(!waiting.is_finished());
        waiting.join().unwrap().refused(503, "keys_unavailable");
    });
    host(&server, &token("known", "di")).has(json!({}));
    assert!(!server.log_through("--jwt-keys").contains("secret-path"));
}

#[test]
fn with_no_keys_to_be_had_only_jwts_wait() {
    let key = Signer::ec();
    let token = key.sign(Some("k"), &claims(json!({})));
    let failures = [
        (500, set(&[("k", &key)])),
        (302, String::new()),
        (200, "<html>".into()),
        (200, " ".repeat(2 << 20) + &set(&[("k", &key)])),
    ];
    let servers = failures.map(|(status, body)| {
        let provider = Mock::answering(status, &body);
        let server = trusting(&provider.url);
        assert_eq!(
            host(&server, &token).refused(503, "keys_unavailable").header("retry-after"),
            "1"
        );
        server.post("/games", json!({"access": "seats"})).has(json!({}));
        provider.answer(200, &set(&[("k", &key)]));
        server
    });
    servers.iter().for_each(|server| eventually(|| host(server, &token).status == 201));
}

#[test]
fn a_key_without_an_id_does_not_hide_a_new_one() {
    let (old, new) = (Signer::ec(), Signer::ec());
    let provider = Mock::answering(200, &json!({"keys": [old.jwk(json!({}))]}).to_string());
    let server = trusting(&provider.url);
    host(&server, &old.sign(None, &claims(json!({})))).has(json!({}));
    provider.answer(200, &set(&[("new", &new)]));
    host(&server, &new.sign(Some("new"), &claims(json!({})))).has(json!({}));
}

#[test]
fn a_secret_may_end_in_a_line_end() {
    let secret = format!("{}\r\n", SECRET_FLAGS[1]);
    let server = Server::with(&[&["--jwt-secret", &secret], &SECRET_FLAGS[2..]].concat());
    signed_in(&server, "ada").get("/me/games").has(json!({}));
}

#[test]
fn a_signed_in_stranger_is_told_that_the_token_is_good() {
    let server = Server::with(&SECRET_FLAGS);
    let game = signed_in(&server, "ada").create(json!({"access": "seats"}));
    let refusal = |client: &Client| {
        client.act(&game, "abort", json!({})).refused(401, "unauthorized").json["signed_in"].take()
    };
    assert_eq!(refusal(&signed_in(&server, "bo")), true);
    for other in [&*server, &server.bearer("a-guess"), &User::guest(&server)] {
        assert_eq!(refusal(other), Value::Null);
    }
}

#[test]
fn there_may_be_several_issuers_and_audiences() {
    let more = ["--jwt-issuer", "https://us", "--jwt-audience", "ios, web"];
    let server = Server::with(&[&SECRET_FLAGS[..], &more].concat());
    let token = |iss, aud| {
        Signer::Hmac(SECRET_FLAGS[1].into()).sign(None, &claims(json!({"iss": iss, "aud": aud})))
    };
    for (issuer, audience, status) in [
        ("us", "ios", 201),
        ("https://us", "app", 201),
        ("us", "web", 201),
        ("them", "app", 401),
        ("us", "tv", 401),
    ] {
        assert_eq!(host(&server, &token(issuer, audience)).status, status);
    }
}

#[test]
fn es384_and_ps256_are_accepted_and_a_key_of_no_use_is_named() {
    let logto = Signer::ec384();
    let odd = json!({"kid": "odd-one", "kty": "EC", "crv": "P-521", "x": "AA", "y": "AA"});
    let keys = [
        logto.jwk(json!({"kid": "e", "alg": "ES384"})),
        PSS.jwk(json!({"kid": "p", "alg": "PS256"})),
        odd,
    ];
    let server = trusting(&Mock::answering(200, &json!({"keys": keys}).to_string()).url);
    for (kid, signer, status) in [("e", logto, 201), ("p", PSS, 201), ("p", Signer::Rsa, 401)] {
        assert_eq!(host(&server, &signer.sign(Some(kid), &claims(json!({})))).status, status);
    }
    server.log_through("odd-one");
}

#[test]
fn an_rsa_key_may_name_any_of_its_schemes() {
    let signers = [
        ("RS384", &schemes::RSA_PKCS1_SHA384 as &dyn schemes::RsaEncoding),
        ("RS512", &schemes::RSA_PKCS1_SHA512),
        ("PS384", &schemes::RSA_PSS_SHA384),
        ("PS512", &schemes::RSA_PSS_SHA512),
    ];
    let keys = signers.map(|(name, _)| Signer::Rsa.jwk(json!({"kid": name, "alg": name})));
    let server = trusting(&Mock::answering(200, &json!({"keys": keys}).to_string()).url);
    for (name, scheme) in signers {
        let signed_by = |scheme| Signer::RsaBy(scheme, name).sign(Some(name), &claims(json!({})));
        assert_eq!(host(&server, &signed_by(scheme)).status, 201, "{name}");
        assert_eq!(host(&server, &signed_by(&schemes::RSA_PKCS1_SHA256)).status, 401, "{name}");
    }
}

/// It is signed by another library than the one that the server checks with.
#[test]
fn a_short_rsa_key_with_a_leading_zero_is_trusted() {
    // As RFC 8017 gives it.
    const SHA256_PREFIX: &[u8] =
        b"\x30\x31\x30\x0d\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02\x01\x05\x00\x04\x20";
    let key = PrivateKey::new(&mut StdRng::seed_from_u64(1), 1024).unwrap();
    let modulus = BASE64.encode([&[0], &*key.n_bytes()].concat());
    let keys = json!({"keys": [{"kty": "RSA", "n": modulus, "e": "AQAB"}]});
    let server = trusting(&Mock::answering(200, &keys.to_string()).url);

    let parts = [json!({"alg": "RS256"}), claims(json!({}))];
    let message = parts.map(|part| BASE64.encode(part.to_string())).join(".");
    let hash = digest::digest(&digest::SHA256, message.as_bytes());
    let signature =
        key.sign(Pkcs1v15Sign::new_unprefixed(), &[SHA256_PREFIX, hash.as_ref()].concat());
    let token = format!("{message}.{}", BASE64.encode(signature.unwrap()));
    assert_eq!(host(&server, &token).status, 201);
}
