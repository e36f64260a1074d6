//! HTTP/2, on which one connection may carry many clients.

use axum::{body::Bytes, http::Request};
use h2::{
    RecvStream,
    client::{Builder, ResponseFuture, SendRequest},
};
use serde_json::json;
use tokio::net::TcpStream;

use crate::harness::Server;

/// Each stream takes `window` bytes, and more only as it is read.
async fn connect(server: &Server, window: u32) -> SendRequest<Bytes> {
    let socket = TcpStream::connect(&server.address).await.unwrap();
    socket.set_nodelay(true).unwrap();
    let mut builder = Builder::new();
    builder.initial_window_size(window).initial_connection_window_size(1 << 30);
    let (client, connection) = builder.handshake(socket).await.unwrap();
    tokio::spawn(connection);
    client
}

fn get(client: &mut SendRequest<Bytes>, path: &str) -> ResponseFuture {
    client.send_request(Request::get(format!("http://x{path}")).body(()).unwrap(), true).unwrap().0
}

async fn read(mut body: RecvStream) -> Result<Vec<u8>, h2::Error> {
    let mut bytes = Vec::new();
    while let Some(data) = body.data().await.transpose()? {
        body.flow_control().release_capacity(data.len())?;
        bytes.extend(data);
    }
    Ok(bytes)
}

async fn fetch(client: &mut SendRequest<Bytes>, path: &str) -> Vec<u8> {
    read(get(client, path).await.unwrap().into_body()).await.unwrap()
}

#[tokio::test]
async fn an_unread_answer_costs_only_its_own_stream() {
    let server = Server::with(&["--idle-timeout", "1s"]);
    let game = server.create(json!({"rules": {"size": 100}}));
    let mut client = connect(&server, 100).await;
    let paths = [game.clone(), format!("{game}/legal-moves"), format!("{game}/events")];
    let unread = paths.map(|path| get(&mut client, &path));
    for _ in 0..30 {
        assert_eq!(fetch(&mut client, "/health").await, b"{\"status\":\"ok\"}\n");
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
    for answer in unread {
        let outcome = async { read(answer.await?.into_body()).await }.await;
        assert!(outcome.unwrap_err().is_reset());
    }
    let path = format!("{game}/legal-moves");
    assert_eq!(fetch(&mut client, &path).await, server.get(&path).text.as_bytes());
}

#[tokio::test]
async fn a_hoarder_of_small_answers_and_bodies_gives_way() {
    let server = Server::with(&["--idle-timeout", "1h", "--request-timeout", "1h"]);
    let moves = Vec::from_iter((0..480).map(|col| [0, col]));
    let path =
        server.create(json!({"rules": {"unbounded": true, "k": 9}, "moves": moves})) + "/moves";
    let upload = || Request::post("http://x/games").body(()).unwrap();
    let mut first = connect(&server, 1).await;
    let (unfinished, _sender) = first.send_request(upload(), false).unwrap();
    let oldest = get(&mut first, &path).await.unwrap().into_body();

    let mut hoard = Vec::new();
    for _ in 0..15 {
        let mut client = connect(&server, 1).await;
        for _ in 0..190 {
            hoard.push(get(&mut client, &path).await.unwrap());
        }
    }
    assert!(read(oldest).await.unwrap_err().is_reset());
    assert_eq!(unfinished.await.unwrap().status(), 408);
    let newest = read(hoard.pop().unwrap().into_body()).await.unwrap();
    assert_eq!(newest, fetch(&mut connect(&server, 1 << 16).await, &path).await);
}

#[cfg(unix)]
#[tokio::test]
async fn clients_that_give_up_during_a_pause_cut_nobody_else_off() {
    let server = Server::start();
    let game = server.create(json!({}));
    let mut client = connect(&server, 1 << 16).await;
    let stream = get(&mut client, &format!("{game}/events")).await.unwrap().into_body();
    let pause = || tokio::time::sleep(std::time::Duration::from_millis(300));
    server.signal("STOP");
    let impatient = Vec::from_iter((0..70).map(|_| get(&mut client, "/health")));
    pause().await;
    drop(impatient);
    pause().await;
    server.signal("CONT");
    fetch(&mut client, "/health").await;
    server.act(&game, "resign", json!({})).has(json!({}));
    assert!(String::from_utf8(read(stream).await.unwrap()).unwrap().contains("resignation"));
}
