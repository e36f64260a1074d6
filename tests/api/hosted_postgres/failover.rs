//! Servers that fall silent.

use std::{net::TcpListener, thread, time::Duration};

use serde_json::json;

use crate::harness::{Proxy, Server, Store, eventually, inarow, on_stores};

on_stores!([postgres]: a_silent_spare_is_not_tried_while_the_first_host_answers, a_silent_host_is_passed_over, frozen_connections_are_all_dropped_after_one_timeout, a_start_waits_for_a_database_to_wake);

fn a_silent_host_is_passed_over(store: &Store) {
    let (silent, proxy) = (TcpListener::bind("127.0.0.1:0").unwrap(), Proxy::to(store));
    let [first, second] =
        [&proxy.url, &store.url()].map(|url| url.split(['@', '/']).nth(3).unwrap().to_owned());
    let url =
        store.url().replace(&second, &format!("{},{first},{second}", silent.local_addr().unwrap()));
    let server = Server::with(&["--store", &url]);
    let game = server.create(json!({}));
    proxy.set_losing_answers(true);
    eventually(|| server.get(&game).status == 200 && server.get("/ready").status == 200);
    server.play(&game, 0, 0);
}

fn frozen_connections_are_all_dropped_after_one_timeout(store: &Store) {
    let proxy = Proxy::to(store);
    let server = Server::with(&["--store", &proxy.url]);
    // These wait together, and so fill the pool.
    let blocker = store.block_writes();
    let games = thread::scope(|scope| {
        let games = [(); 16].map(|()| scope.spawn(|| server.create(json!({}))));
        thread::sleep(Duration::from_millis(1000));
        drop(blocker);
        games.map(|game| game.join().unwrap())
    });
    proxy.freeze();
    eventually(|| server.get(&games[0]).status == 200);
    let timeouts =
        server.log_through("did not answer in time").matches("did not answer in time").count();
    // The request and each background task may meet one, but not one for each of the 16 connections.
    assert!(timeouts <= 10, "{timeouts}");
    games.iter().for_each(|game| eventually(|| server.get(game).status == 200));
}

fn a_silent_spare_is_not_tried_while_the_first_host_answers(store: &Store) {
    let (spare, url) = (TcpListener::bind("127.0.0.1:0").unwrap(), store.url());
    let (server, database) = url.rsplit_once('/').unwrap();
    let url = format!("{server},{}/{database}?connect_timeout=30", spare.local_addr().unwrap());
    let server = Server::with(&["--store", &url]);
    thread::scope(|scope| (0..16).for_each(|_| _ = scope.spawn(|| server.create(json!({})))));
    spare.set_nonblocking(true).unwrap();
    assert!(spare.accept().is_err());
}

fn a_start_waits_for_a_database_to_wake(store: &Store) {
    let proxy = Proxy::to(store);
    let migrate = |query: &str| {
        inarow()
            .args(["migrate", "--store", &(proxy.url.clone() + query)])
            .output()
            .unwrap()
            .status
            .success()
    };
    proxy.set_losing_answers(true);
    thread::scope(|scope| {
        let migrations = ["?connect_timeout=0", "", "?connect_timeout=1"]
            .map(|query| scope.spawn(move || migrate(query)));
        let server =
            scope.spawn(|| Server::with(&["--store", &format!("{}?connect_timeout=0", proxy.url)]));
        thread::sleep(Duration::from_secs(6));
        proxy.set_losing_answers(false);
        assert_eq!(migrations.map(|migration| migration.join().unwrap()), [true, true, false]);
        server.join().unwrap().create(json!({}));
    });
}
