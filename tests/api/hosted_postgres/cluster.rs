use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use crate::harness::{Store, eventually};

/// A PostgreSQL server of one test's own, whose settings it may change.
pub struct Cluster {
    pub store: Store,
    pub port: String,
    pub data: PathBuf,
    script: Child,
}

impl Cluster {
    pub fn start() -> Self {
        let wait = r#"echo "$INAROW_TEST_POSTGRES $INAROW_TEST_POSTGRES_CERT"; read -r _"#;
        let mut command = Command::new("scripts/with-postgres");
        let mut script = command
            .args(["sh", "-c", wait])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(script.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (url, certificate) = line.split_once(' ').unwrap();
        let port = url.rsplit([':', '/']).nth(1).unwrap().into();
        Self {
            store: Store::Postgres { url: url.into() },
            port,
            data: PathBuf::from(certificate).parent().unwrap().into(),
            script,
        }
    }

    /// Changes settings, and lets the role `app` in by these lines of `pg_hba.conf`.
    pub fn configure(&self, settings: &[(&str, &str)], access: &str) {
        fs::write(
            self.data.join("pg_hba.conf"),
            format!("host all inarow 127.0.0.1/32 trust\n{access}\n"),
        )
        .unwrap();
        for (name, value) in settings {
            self.store.execute(&format!("ALTER SYSTEM SET {name} = '{value}'"));
        }
        let loaded = || self.store.query("SELECT pg_conf_load_time()::text");
        let before = loaded();
        self.store.execute("SELECT pg_reload_conf()");
        eventually(|| loaded() != before);
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Waiting closes its input, at which it stops the server.
        self.script.wait().unwrap();
    }
}
