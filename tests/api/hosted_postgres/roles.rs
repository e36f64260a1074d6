//! Grants, publications, isolation and locks.

use std::{
    fs,
    process::{Command, Stdio},
    thread,
};

use serde_json::json;

use super::cluster::Cluster;
use crate::{
    harness::{Server, Store, User, eventually, inarow, on_stores},
    replicas::replicas,
};

on_stores!([postgres]: a_publication_of_all_tables_stops_nothing, a_strict_default_isolation_fails_no_change, a_start_waits_for_a_backup_without_holding_others_up, a_listener_learns_no_games_id);

fn load_release(store: &Store) {
    store.execute(&fs::read_to_string("tests/fixtures/schema-2.sql").unwrap());
}

/// Writes to, updates and deletes from each table but the webhooks'.
fn use_everything(server: &Server) {
    server.get("/ready").has(json!({}));
    let [ada, bo] = [(); 2].map(|()| User::guest(server));
    let game = ada.post("/match", json!({})).path();
    bo.post("/match", json!({})).has(json!({"open_seats": 0}));
    ada.act(&game, "resign", json!({})).has(json!({}));
    assert_eq!(
        ada.send("DELETE", &ada.create(json!({"access": "seats", "code": true})), b"").status,
        204
    );
}

#[test]
#[ignore = "needs PostgreSQL: see docs/internals/development.md"]
fn an_upgrade_shuts_out_supabases_api_and_keeps_the_operators_grants() {
    let Cluster { store, .. } = &Cluster::start();
    store.execute(
        "CREATE ROLE anon; CREATE ROLE authenticated; CREATE ROLE backup LOGIN; CREATE ROLE app LOGIN;
         REVOKE CREATE ON SCHEMA public FROM PUBLIC;
         ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO anon, authenticated;
         ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON SEQUENCES TO anon, authenticated;",
    );
    load_release(store);
    store.execute(
        "GRANT SELECT ON ALL TABLES IN SCHEMA public TO backup;
         GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO app;",
    );
    let open = "SELECT relname::text FROM pg_class, aclexplode(relacl)
                WHERE relname LIKE 'inarow%' AND grantee::regrole::text IN ('anon', 'authenticated')";
    assert!(!store.query(open).is_empty());

    let as_role = |role: &str| store.url().replace("inarow@", &format!("{role}@"));
    let early =
        inarow().args(["--listen", "127.0.0.1:0", "--store", &as_role("app")]).output().unwrap();
    assert!(String::from_utf8(early.stderr).unwrap().contains("inarow migrate"));
    assert!(inarow().args(["migrate", "--store", &store.url()]).output().unwrap().status.success());
    assert_eq!(store.query(open), [""; 0]);
    use_everything(&Server::with(&["--store", &as_role("app")]));
    // A restore opens the tables again.
    store.execute("GRANT ALL ON {games} TO anon");
    Server::with(&["--store", &as_role("app")]).log_through("inarow migrate");
    store.serve();
    assert_eq!(store.query(open), [""; 0]);
    assert!(
        Command::new("pg_dump")
            .arg(as_role("backup"))
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
}

fn a_publication_of_all_tables_stops_nothing(store: &Store) {
    store.execute("CREATE PUBLICATION everything FOR ALL TABLES");
    use_everything(&store.serve());
    let unidentified = "SELECT relname::text FROM pg_class WHERE relname LIKE 'inarow%' AND relkind = 'r' AND relreplident = 'd'
                        AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = pg_class.oid AND indisprimary)";
    assert_eq!(store.query(unidentified), [""; 0]);
}

fn a_strict_default_isolation_fails_no_change(store: &Store) {
    let name = store.query("SELECT current_database()::text").concat();
    store.execute(&format!(
        "ALTER DATABASE {name} SET default_transaction_isolation = serializable"
    ));
    let servers: [Server; 2] = replicas(&store.url());
    // A change in any other isolation would be refused.
    for table in ["games", "seats"] {
        store.execute(&format!("ALTER TABLE {{{table}}} ADD CHECK (current_setting('transaction_isolation') = 'read committed')"));
    }
    use_everything(&servers[0]);
    thread::scope(|scope| {
        for server in servers.iter().cycle().take(16) {
            scope.spawn(|| {
                let game = server.create(json!({"rules": {"size": 100}}));
                (0..50).for_each(|col| _ = server.play(&game, 0, col));
            });
        }
    });
}

fn a_start_waits_for_a_backup_without_holding_others_up(store: &Store) {
    let lock_as_a_backup_does =
        || store.execute("BEGIN; LOCK inarow_schema, {games}, {changes} IN ACCESS SHARE MODE");
    load_release(store);
    let backup = lock_as_a_backup_does();
    thread::scope(|scope| {
        let starting = scope.spawn(|| store.serve());
        let has_given_up_once = "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND query = 'ROLLBACK'";
        eventually(|| !store.query(has_given_up_once).is_empty());
        assert_eq!(store.query("SELECT version::text FROM inarow_schema"), ["2"]);
        drop(backup);
        starting.join().unwrap().log_through("waits for another session's locks");
    });
    let _backup = lock_as_a_backup_does();
    use_everything(&store.serve());
}

fn a_listener_learns_no_games_id(store: &Store) {
    use postgres::fallible_iterator::FallibleIterator;
    let server = store.serve();
    let mut listener = postgres::Client::connect(&store.url(), postgres::NoTls).unwrap();
    listener.batch_execute("LISTEN inarow").unwrap();
    let id = server.play(&server.create(json!({})), 0, 0).json["id"].take();
    let hex = store.query("SELECT encode(id, 'hex') FROM {games}").remove(0);
    let heard = listener.notifications().blocking_iter().next().unwrap().unwrap();
    assert!(!heard.payload().contains(id.as_str().unwrap()) && !heard.payload().contains(&hex));
}
