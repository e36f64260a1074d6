//! The players of `benches/players.py`, who play rated Connect Four over HTTP/2.
//!
//! `players ADDRESS JWT_SECRET` adds as many players as each line of its input says. It prints a line
//! for each move, with the milliseconds until the opponent heard of it, and one for each failure.

use std::{
    env,
    error::Error,
    io,
    sync::LazyLock,
    thread,
    time::{Duration, Instant},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use dashmap::DashMap;
use http_body_util::BodyExt;
use hyper::{
    Method, Request,
    body::Incoming,
    client::conn::http2::{SendRequest, handshake},
};
use hyper_util::rt::{TokioExecutor, TokioIo};
use rand::seq::IteratorRandom;
use ring::hmac;
use serde::Deserialize;
use serde_json::json;
use tokio::{net::TcpStream, sync::mpsc, time::sleep};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Each has up to three streams open, and the server allows a connection 200.
const PLAYERS_PER_CONNECTION: usize = 60;
const MATCH: &str =
    r#"{"rules":"connect-four","rated":true,"clock":{"initial_ms":300000,"increment_ms":2000}}"#;

/// By game, when the move was sent that the opponent has yet to hear of.
static SENT_AT: LazyLock<DashMap<String, Instant>> = LazyLock::new(DashMap::new);

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Deserialize)]
struct Game {
    id: String,
    board: [[u8; 7]; 6],
    game_over: bool,
    next: Option<u8>,
    open_seats: u8,
    last_move: Option<OfPlayer>,
    seat: Option<OfPlayer>,
}

#[derive(Deserialize)]
struct OfPlayer {
    player: u8,
}

struct Player {
    connection: SendRequest<String>,
    bearer: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<()> {
    let [address, secret] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("give the server's address and its --jwt-secret".into());
    };
    let (lines, mut input) = mpsc::unbounded_channel();
    thread::spawn(move || io::stdin().lines().try_for_each(|line| lines.send(line)));
    let (mut connection, mut count) = (connect(address).await?, 0);
    while let Some(line) = input.recv().await {
        for _ in 0..line?.parse()? {
            count += 1;
            if count % PLAYERS_PER_CONNECTION == 0 {
                connection = connect(address).await?;
            }
            let player = Player { connection: connection.clone(), bearer: bearer(count, secret) };
            tokio::spawn(async {
                player.stay().await.inspect_err(|why| println!("failed: {why}"))
            });
        }
    }
    Ok(())
}

async fn connect(address: &str) -> Fallible<SendRequest<String>> {
    let socket = TcpStream::connect(address).await?;
    socket.set_nodelay(true)?;
    let (sender, connection) = handshake(TokioExecutor::new(), TokioIo::new(socket)).await?;
    tokio::spawn(connection);
    Ok(sender)
}

fn bearer(user: usize, secret: &str) -> String {
    let claims = json!({"sub": format!("{user:028}"), "iss": "us", "aud": "app", "exp": u32::MAX});
    let parts = [json!({"alg": "HS256"}), claims].map(|part| BASE64.encode(part.to_string()));
    let (message, key) = (parts.join("."), hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()));
    format!("Bearer {message}.{}", BASE64.encode(hmac::sign(&key, message.as_bytes())))
}

impl Player {
    /// Follows their own stream, and plays one game after another.
    async fn stay(self) -> Fallible<()> {
        let mut own = self.send(Method::GET, "/me/events", "").await?;
        tokio::spawn(async move { while let Some(Ok(_)) = own.frame().await {} });
        loop {
            let found = self.send(Method::POST, "/match", MATCH).await?.collect().await?;
            let Game { id, seat, .. } = serde_json::from_slice(&found.to_bytes())?;
            self.play(&id, seat.ok_or("a match has no seat")?.player).await?;
        }
    }

    async fn play(&self, id: &str, me: u8) -> Fallible<()> {
        let mut events = self.send(Method::GET, &format!("/games/{id}/events"), "").await?;
        let mut unread = String::new();
        loop {
            let game = next_game(&mut events, &mut unread).await?;
            if game.last_move.is_some_and(|last| last.player != me)
                && let Some((_, sent_at)) = SENT_AT.remove(id)
            {
                println!("{:.1}", sent_at.elapsed().as_secs_f64() * 1000.0);
            }
            if game.game_over {
                return Ok(());
            }
            if game.next == Some(me) && game.open_seats == 0 {
                sleep(Duration::from_millis(rand::random_range(2000..=4000))).await;
                let col = (0..7).filter(|&col| game.board[0][col] == 0).choose(&mut rand::rng());
                let (path, body) = (format!("/games/{id}/move"), json!({"col": col}).to_string());
                SENT_AT.insert(game.id, Instant::now());
                self.send(Method::POST, &path, &body).await?.collect().await?;
            }
        }
    }

    async fn send(&self, method: Method, path: &str, body: &str) -> Fallible<Incoming> {
        let request = Request::builder().method(method).uri(format!("http://inarow{path}"));
        let request = request.header("authorization", &self.bearer).body(body.into())?;
        let response = self.connection.clone().send_request(request).await?;
        if response.status().is_success() {
            return Ok(response.into_body());
        }
        Err(String::from_utf8_lossy(&response.collect().await?.to_bytes()).trim().into())
    }
}

async fn next_game(events: &mut Incoming, unread: &mut String) -> Fallible<Game> {
    loop {
        while let Some(end) = unread.find('\n') {
            let game = unread[..end].strip_prefix("data:").map(serde_json::from_str).transpose()?;
            unread.drain(..=end);
            if let Some(game) = game {
                return Ok(game);
            }
        }
        let frame = events.frame().await.ok_or("a game's stream ended before the game")??;
        unread.push_str(str::from_utf8(&frame.into_data().unwrap_or_default())?);
    }
}
