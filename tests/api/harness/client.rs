use std::{
    io::{BufReader, Write},
    net::TcpStream,
    sync::LazyLock,
    time::Duration,
};

use serde_json::{Value, json};
use ureq::{Agent, http};

use super::events::Events;

pub static SPEC: LazyLock<Value> =
    LazyLock::new(|| yaml_serde::from_str(include_str!("../../../openapi.yaml")).unwrap());

pub const ADMIN_KEY: &str = "the-servers-admin-key";

/// Sends requests, and holds every answer to what the spec lists for its route.
#[derive(Clone)]
pub struct Client {
    pub address: String,
    agent: Agent,
    headers: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: http::HeaderMap,
    pub text: String,
    pub json: Value,
}

impl Client {
    pub fn new(address: String) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .max_idle_connections(32)
            .max_idle_connections_per_host(32);
        Self {
            address,
            agent: config.timeout_global(Some(Duration::from_secs(120))).build().into(),
            headers: Vec::new(),
        }
    }

    /// A client that also sends this header.
    pub fn header(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    pub fn bearer(&self, token: &str) -> Self {
        self.header("authorization", &format!("Bearer {token}"))
    }

    pub fn admin(&self) -> Self {
        self.header("x-admin-key", ADMIN_KEY)
    }

    /// Posts to one of a game's routes.
    #[track_caller]
    pub fn act(&self, game: &str, route: &str, body: Value) -> Reply {
        self.post(&format!("{game}/{route}"), body)
    }

    /// Makes a move that must be accepted.
    #[track_caller]
    pub fn play(&self, game: &str, row: i64, col: i64) -> Reply {
        self.act(game, "move", json!({"row": row, "col": col})).has(json!({}))
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, b"")
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string().as_bytes())
    }

    #[track_caller]
    pub fn put(&self, path: &str) -> Reply {
        self.send("PUT", path, b"")
    }

    #[track_caller]
    pub fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, b"")
    }

    /// The value of one series in `/metrics`.
    #[track_caller]
    pub fn metric(&self, series: &str) -> f64 {
        let page = self.get("/metrics").text;
        page.lines().find_map(|line| line.strip_prefix(series)?.trim().parse().ok()).expect(&page)
    }

    #[track_caller]
    pub fn events(&self, game: &str) -> Events {
        self.events_with(game, "")
    }

    #[track_caller]
    pub fn events_with(&self, game: &str, query: &str) -> Events {
        let request = self.request("GET", &format!("{game}/events?{query}")).body(()).unwrap();
        let response = self.agent.run(request).unwrap();
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Events(BufReader::new(Box::new(response.into_body().into_reader())))
    }

    /// Hangs up without reading the body.
    pub fn status_of_stream(&self, path: &str) -> u16 {
        self.agent.run(self.request("GET", path).body(()).unwrap()).unwrap().status().as_u16()
    }

    fn request(&self, method: &str, path: &str) -> http::request::Builder {
        let request =
            http::Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        self.headers.iter().fold(request, |request, (name, value)| request.header(name, value))
    }

    /// A new connection on which these bytes have been sent.
    pub fn raw(&self, sent: &str) -> TcpStream {
        let mut connection = TcpStream::connect(&self.address).unwrap();
        connection.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        connection.write_all(sent.as_bytes()).unwrap();
        connection
    }

    /// Starts a game, and gives its path.
    #[track_caller]
    pub fn create(&self, body: Value) -> String {
        let reply = self.post("/games", body);
        assert_eq!(reply.status, 201, "{}", reply.text);
        reply.header("location").to_owned()
    }

    #[track_caller]
    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Reply {
        self.try_send(method, path, body).unwrap()
    }

    pub fn try_send(&self, method: &str, path: &str, body: &[u8]) -> Result<Reply, ureq::Error> {
        let request = self.request(method, path);
        let response = match method {
            "POST" | "PUT" => self.agent.run(request.body(body)?),
            _ => self.agent.run(request.body(())?),
        };
        let (head, mut body) = response?.into_parts();
        let text = body.with_config().limit(u64::MAX).lossy_utf8(true).read_to_string()?;
        let json = serde_json::from_str(&text).unwrap_or_default();
        let reply = Reply { status: head.status.as_u16(), headers: head.headers, text, json };
        reply.assert_listed(method, path);
        Ok(reply)
    }
}

impl Reply {
    /// The path of the game that it holds.
    #[track_caller]
    pub fn path(&self) -> String {
        format!("/games/{}", self.json["id"].as_str().expect(&self.text))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Asserts success with nothing to tell.
    #[track_caller]
    pub fn done(self) {
        assert_eq!(self.status, 204, "{}", self.text);
    }

    /// Asserts success, and that the answer has at least these fields. A name such as `opening/step` looks inside one.
    #[track_caller]
    pub fn has(self, fields: Value) -> Self {
        assert!(self.status < 300, "{}", self.text);
        self.with(fields)
    }

    #[track_caller]
    pub fn with(self, fields: Value) -> Self {
        for (name, value) in fields.as_object().unwrap() {
            assert_eq!(
                self.json.pointer(&format!("/{name}")),
                Some(value),
                "`{name}` in {}",
                self.text
            );
        }
        self
    }

    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Self {
        assert_eq!(
            (self.status, self.json["code"].as_str()),
            (status, Some(code)),
            "{}",
            self.text
        );
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_eq!(self.json["status"], status);
        assert!(["type", "title", "detail"].iter().all(|name| self.json[name].is_string()));
        let is_of_a_game = code != "already_linked" && !code.starts_with("tournament");
        assert!(status != 409 || !is_of_a_game || self.json["version"].is_u64());
        self
    }

    #[track_caller]
    pub fn saying(self, words: &str) -> Self {
        assert!(
            self.json["detail"].as_str().unwrap().contains(words),
            "{words:?} is not in {}",
            self.text
        );
        self
    }

    fn assert_listed(&self, method: &str, path: &str) {
        let mut segments: Vec<_> = path.split('?').next().unwrap().split('/').collect();
        match &mut segments[..] {
            [_, "tournaments", id, "rounds", round] => (*id, *round) = ("{id}", "{round}"),
            [_, "games" | "tournaments", id, ..] | [_, "admin", "games", id, ..] => *id = "{id}",
            [_, "admin", "users", user, ..] | [_, "me", "blocks", user] | [_, "users", user] => {
                *user = "{user}"
            }
            [_, "leaderboards", preset] => *preset = "{preset}",
            _ => {}
        }
        let Some(operation) = SPEC["paths"][segments.join("/")].get(method.to_lowercase()) else {
            return;
        };
        let listed = operation["responses"][self.status.to_string()]["description"].as_str();
        let code = self.json["code"].as_str().unwrap_or_default();
        assert!(
            listed.is_some_and(|codes| codes.contains(code)),
            "not in the spec of {path}: {self:?}"
        );
    }
}
