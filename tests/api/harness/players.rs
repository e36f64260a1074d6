use std::{
    ops::Deref,
    time::{SystemTime, UNIX_EPOCH},
};

use serde_json::{Value, json};

use super::{Client, Events, Reply, jwt};

/// A client with a user's credential.
#[derive(Clone)]
pub struct User {
    pub user: String,
    pub token: String,
    client: Client,
}

impl User {
    pub fn guest(server: &Client) -> Self {
        let guest = server.post("/guests", json!({})).has(json!({})).json;
        let [user, token] =
            ["user", "token"].map(|field| guest[field].as_str().unwrap().to_owned());
        Self { client: server.bearer(&token), user, token }
    }

    /// On a server that has [`super::SECRET_FLAGS`].
    pub fn signed_in(server: &Client, user: &str) -> Self {
        let token = jwt(user, 3600);
        Self { client: server.bearer(&token), user: user.into(), token }
    }

    /// Their stream.
    pub fn feed(&self) -> Events {
        self.events("/me")
    }

    /// Challenges someone to a game with these settings, and gives its path.
    #[track_caller]
    pub fn challenge(&self, other: &Self, mut body: Value) -> String {
        body["challenge"] = other.user.clone().into();
        self.create(body)
    }

    /// Starts a game against someone, who moves second, and gives its path.
    #[track_caller]
    pub fn meet(&self, other: &Self, body: Value) -> String {
        let game = self.challenge(other, body);
        other.act(&game, "join", json!({})).has(json!({"open_seats": 0}));
        game
    }

    #[track_caller]
    pub fn link(&self, guest: &Self) -> Reply {
        self.post("/me/link", json!({"guest": guest.token}))
    }

    #[track_caller]
    pub fn block(&self, other: &Self) {
        self.put(&format!("/me/blocks/{}", other.user)).done();
    }

    /// The same user, on another server.
    pub fn on(&self, server: &Client) -> Self {
        Self { client: server.bearer(&self.token), ..self.clone() }
    }

    /// The paths of the games on one page of their list.
    pub fn games(&self, query: &str) -> Vec<String> {
        let page = self.get(&format!("/me/games?{query}")).has(json!({})).json;
        page["games"]
            .as_array()
            .unwrap()
            .iter()
            .map(|game| format!("/games/{}", game["id"].as_str().unwrap()))
            .collect()
    }
}

impl Deref for User {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

/// Starts a seated game with a new guest in each seat, and gives its path.
#[track_caller]
pub fn seated<const N: usize>(server: &Client, mut body: Value) -> (String, [User; N]) {
    let guests = [(); N].map(|()| User::guest(server));
    body["access"] = "seats".into();
    let created = guests[0].post("/games", body).has(json!({}));
    for guest in &guests[1..] {
        guest
            .post(&(created.path() + "/join"), json!({"invite": created.json["invite"]}))
            .has(json!({}));
    }
    (created.path(), guests)
}

/// An answer's time, in milliseconds since the Unix epoch.
#[track_caller]
pub fn millis(time: &Value) -> i64 {
    since_epoch(humantime::parse_rfc3339(time.as_str().unwrap()).unwrap())
}

pub fn now() -> i64 {
    since_epoch(SystemTime::now())
}

fn since_epoch(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap().as_millis() as i64
}
