use std::{
    ops::Deref,
    time::{SystemTime, UNIX_EPOCH},
};

use serde_json::{Value, json};

use super::Client;

/// A client with a guest's credential.
#[derive(Clone)]
pub struct Guest {
    pub user: String,
    pub token: String,
    client: Client,
}

impl Guest {
    pub fn new(server: &Client) -> Self {
        let guest = server.post("/guests", json!({})).has(json!({})).json;
        let [user, token] =
            ["user", "token"].map(|field| guest[field].as_str().unwrap().to_owned());
        Self { client: server.bearer(&token), user, token }
    }

    /// The same guest, on another server.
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

impl Deref for Guest {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

/// Starts a seated game with a new guest in each seat, and gives its path.
#[track_caller]
pub fn seated<const N: usize>(server: &Client, mut body: Value) -> (String, [Guest; N]) {
    let guests = [(); N].map(|()| Guest::new(server));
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
