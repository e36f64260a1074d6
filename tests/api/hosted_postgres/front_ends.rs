//! The real PgBouncer between the replicas and PostgreSQL, and the real Caddy before them.

use std::{
    fs,
    net::{TcpListener, TcpStream},
    os::unix::fs::{MetadataExt, PermissionsExt},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Client, Proxy, Server, Store, User, eventually, on_stores};

on_stores!([postgres]: replicas_work_through_a_transaction_pooler, the_compose_files_proxy_avoids_a_replica_without_a_database);

/// A program that listens on loopback, and is killed when dropped.
struct Daemon(Child);

impl Daemon {
    fn start(command: &mut Command, port: u16) -> Self {
        let daemon = Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        eventually(|| TcpStream::connect(("127.0.0.1", port)).is_ok());
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn replicas_work_through_a_transaction_pooler(store: &Store) {
    let (folder, port, url) = (TempDir::new().unwrap(), free_port(), store.url());
    let real_port = url.rsplit([':', '/']).nth(1).unwrap();
    let settings = format!(
        "[databases]\n* = host=127.0.0.1 port={real_port} user=inarow\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n"
    );
    fs::write(folder.path().join("pgbouncer.ini"), settings).unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new("/usr/sbin/pgbouncer");
    // It refuses to run as root.
    command.args((fs::metadata(&folder).unwrap().uid() == 0).then_some("--user=postgres"));
    let _pooler = Daemon::start(command.arg(folder.path().join("pgbouncer.ini")), port);

    let pooled = url.replace(&format!(":{real_port}/"), &format!(":{port}/"));
    let servers = [(); 2].map(|()| Server::with(&["--store", &pooled, "--postgres-listen", "off"]));
    thread::scope(|scope| {
        for size in 20..28 {
            let servers = &servers;
            scope.spawn(move || {
                let mut users = servers.each_ref().map(|server| User::guest(server));
                let [first, _] = users
                    .each_ref()
                    .map(|user| user.post("/match", json!({"rules": {"size": size}})));
                users.rotate_left(usize::from(first.json["seat"]["player"] == 2));
                let mut stream = users[0].events(&first.path());
                (0..20).for_each(|col| _ = users[col as usize % 2].play(&first.path(), 0, col));
                assert_eq!(stream.reach(21)["move_count"], 20);
            });
        }
    });
    let listeners = "SELECT pg_listening_channels()";
    assert!((0..10).all(|_| Store::Postgres { url: pooled.clone() }.query(listeners).is_empty()));
}

fn the_compose_files_proxy_avoids_a_replica_without_a_database(store: &Store) {
    let (folder, port) = (TempDir::new().unwrap(), free_port());
    let databases = [(); 2].map(|()| Proxy::to(store));
    let mut replicas =
        databases.each_ref().map(|database| Server::with(&["--store", &database.url]));
    let compose: yaml_serde::Value =
        yaml_serde::from_str(&fs::read_to_string("compose.yaml").unwrap()).unwrap();
    let site = compose["configs"]["proxy"]["content"].as_str().unwrap();
    let site = site
        .replace("replica-1:8080", &replicas[0].address)
        .replace("replica-2:8080", &replicas[1].address);
    let site = site.replace(":8080 {", &format!(":{port} {{\nbind 127.0.0.1"));
    fs::write(folder.path().join("Caddyfile"), format!("{{\nadmin off\n}}\n{site}")).unwrap();
    let mut command = Command::new("caddy");
    let _caddy = Daemon::start(
        command.arg("run").env_clear().env("HOME", folder.path()).current_dir(&folder),
        port,
    );

    let proxy = Client::new(format!("127.0.0.1:{port}"));
    let game = proxy.create(json!({}));
    proxy.header("cookie", &"a".repeat(17_000)).get(&game).has(json!({}));
    databases[0].set_down(true);
    eventually(|| (0..40).all(|_| proxy.get(&game).status == 200));
    let mut stream = proxy.events(&game);
    proxy.play(&game, 0, 0);
    assert_eq!(stream.reach(1)["move_count"], 1);
    assert!(replicas[0].get(&game).status == 503);

    // With the whole database down, for longer than the proxy takes to notice, the rest goes on.
    databases[1].set_down(true);
    for _ in 0..50 {
        proxy.get("/health").has(json!({"status": "ok"}));
        proxy.post("/winner", json!({"moves": "a1b1a2b2a3"})).has(json!({"result": "A"}));
        proxy.get(&game).refused(503, "store_unavailable");
        thread::sleep(Duration::from_millis(100));
    }
    databases.iter().for_each(|database| database.set_down(false));
    eventually(|| replicas.iter().all(|replica| replica.get("/ready").status == 200));
    replicas[1].kill();
    (0..10).for_each(|_| _ = proxy.create(json!({})));
}
